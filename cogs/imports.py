"""/league import."""

import time
from contextlib import suppress
from typing import Annotated, Any, Literal

import discord
from discord.app_commands import Choice, Range

from bot.files.names import name_key
from bot.league.base.context import LeagueContext
from bot.league.competitions.finding import find_started
from bot.league.imports import publishing, undoing
from bot.league.imports.plan import Request
from bot.league.imports.publishing import Imported
from bot.rules.errors import Refusal
from bot.views import imports
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import bare_command
from cogs.base.common import Context, Interaction, begin, can_draw, context_of, reply
from cogs.base.evidence import UNREACHABLE, download
from cogs.base.groups import league_group
from cogs.base.options import LeagueName, Name, Option, Reason, Short
from cogs.competitions.options import competition_option
from cogs.exports import moving_in

LONG_IMPORT = 2000  # rows
PROGRESS_SECONDS = 2


async def _complete_import(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    context = await context_of(interaction, interaction.namespace.league)
    labels = {e.id: imports.choice(context.league, e) for e in await undoing.past_imports(context)}
    return [
        Choice(name=label, value=str(import_id))
        for import_id, label in labels.items()
        if name_key(typed) in name_key(label)
    ]


@bare_command("Bring in results or ratings from a file", league_group, name="import")
async def import_(
    interaction: Interaction,
    file: Annotated[
        discord.Attachment | None, "CSV, TSV, xlsx, PGN or a league's JSON export"
    ] = None,
    undo: Annotated[Name | None, Option("An earlier import to take out", _complete_import)] = None,
    competition: Annotated[
        str | None,
        competition_option(
            lambda state: state.is_running, "What they count for", only_if_given=True
        ),
    ] = None,
    as_of: Annotated[Short | None, "For ratings: the day they were published"] = None,
    add_repeats: Annotated[bool, "Also add rows the league seems to have"] = False,
    editions: Annotated[bool, "False ignores the edition column"] = True,
    date_order: Annotated[Literal["dmy", "mdy"] | None, "Day or month first in 01/02/2024"] = None,
    year: Annotated[
        Range[int, 1800, 2199] | None, "The year of the first date that has none"
    ] = None,
    columns: Annotated[Reason | None, "In order, like date,-,winner,loser"] = None,
    sheet: Annotated[Short | None, "Which sheet of a workbook"] = None,
    score_dates: Annotated[
        Literal["dmy", "mdy"] | None, "A score shown as 3 Jan was 3-1 (dmy) or 1-3"
    ] = None,
    decimal: Annotated[Literal["point", "comma"] | None, "The decimal mark"] = None,
    encoding: Annotated[Short | None, "The code page, like cp1253"] = None,
    league: LeagueName = None,
) -> Message:
    if undo and not file:
        context = await begin(interaction, league)
        return await _ask_undo(context, await _import_id(context, undo))
    if not file:
        raise Refusal("Attach a file in the file option. Columns like date, winner, loser will do.")
    if undo:
        raise Refusal("Attach a file to import, or pick an earlier import in undo, but not both.")
    publishing.check_size(file.size)
    await interaction.response.defer(ephemeral=True, thinking=True)
    data = await download(file)
    if moving_in.is_archive(data):
        return await moving_in.offer_archive(interaction, data, league)
    context = await context_of(interaction, league)
    context.require_organizer()
    reading = {
        "date_order": date_order,
        "year": year,
        "columns": columns,
        "sheet": sheet,
        "score_dates": score_dates,
        "decimal": decimal,
        "encoding": encoding,
    }
    edition = competition and find_started(await context.snapshot(), competition).edition.name
    request = Request(
        file.filename[:100], context.now(), reading, as_of, editions, add_repeats, edition
    )
    if publishing.is_heavy(data):
        await reply(interaction, imports.reading())
    offer = await publishing.preview(context, request, data)
    return imports.preview(context.league, offer, can_draw(context))


async def _import_id(context: LeagueContext, typed: str) -> str:
    """On a phone, a choice can arrive as its label or as a typed file name."""
    for made in await undoing.past_imports(context):
        if typed in (str(made.id), made.filename, imports.choice(context.league, made)):
            return str(made.id)
    raise Refusal(f'{context.league.name} has no import "{typed}" to undo. Pick one from the list.')


@button("import")
async def _confirm(context: Context, draft_id: str) -> Message:
    shown_at = time.monotonic()

    async def progress(done: int, total: int) -> None:
        nonlocal shown_at
        if total >= LONG_IMPORT and (not done or time.monotonic() > shown_at + PROGRESS_SECONDS):
            with suppress(*UNREACHABLE):
                await reply(context.interaction, imports.progress(done, total))
            shown_at = time.monotonic()

    outcome = await publishing.confirm(context, int(draft_id), progress)
    if isinstance(outcome, Imported):
        return imports.imported(context.league, outcome)
    return imports.preview(context.league, outcome, can_draw(context))


@button("no-import")
async def _cancel(context: Context, draft_id: str) -> Message:
    await publishing.cancel(context, int(draft_id))
    return imports.cancelled()


@button("ask-undo")
async def _ask_undo(context: Context, import_id: str) -> Message:
    return imports.undoing(context.league, await undoing.preview_undo(context, int(import_id)))


@button("undo-import")
async def _undo(context: Context, import_id: str, digest: str) -> Message:
    plan = await undoing.undo(context, int(import_id), digest)
    return imports.undoing(context.league, plan, is_renewed=not plan.is_done)


@button("keep-import")
async def _keep(context: Context) -> Message:
    context.require_organizer()
    return imports.cancelled()
