"""Getting into a competition and out of it: /join, /leave, /competition enter and checkin."""

from typing import Annotated, Any

from discord import app_commands
from discord.app_commands import Range

from bot.files.names import name_key
from bot.league.competitions import check_in, entering, leaving
from bot.league.competitions.finding import editions_that, is_meant, is_open
from bot.league.competitions.lists import UnknownNames
from bot.league.players import naming
from bot.queries.competitions.competition import get_competition
from bot.queries.competitions.rounds import Round
from bot.queries.competitions.seeds import get_entries
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.views.competitions import answers
from bot.views.competitions.calls import next_steps
from bot.views.competitions.rounds import entered_late
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, Interaction, context_of
from cogs.base.groups import competition_group
from cogs.base.options import Option, choices, player_option
from cogs.competitions.lookups import seeds_page
from cogs.competitions.options import competition_option, people_in


async def _complete_entered(interaction: Interaction, typed: str) -> list[app_commands.Choice[Any]]:
    snapshot = await (await context_of(interaction, interaction.namespace.league)).snapshot()
    player = snapshot.by_user.get(interaction.user.id)
    found = editions_that(snapshot, leaving.can_leave(snapshot, player.id)) if player else []
    return choices(state.edition.name for state in found if is_meant(state, name_key(typed)))


def _takes_entries(state: EditionState) -> bool:
    return is_open(state) or entering.takes_late_entries(state)


@command("Enter a competition")
async def join(
    context: Context,
    competition: Annotated[str | None, competition_option(entering.can_be_joined)] = None,
) -> Message:
    return await _joined(context, competition)


@command("Take back your entry, or drop from a competition")
async def leave(
    context: Context,
    competition: Annotated[
        str | None, Option("Which competition, if there are several", _complete_entered)
    ] = None,
) -> Message:
    return await _left(context, competition)


@command("Enter players, in a Swiss even late, or change the cap", competition_group)
async def enter(
    context: Context,
    players: Annotated[
        str | None, player_option("One or several: Ann, @Bo, Cy. Or: everyone")
    ] = None,
    competition: Annotated[str | None, competition_option(_takes_entries)] = None,
    cap: Annotated[Range[int, 0, 512] | None, "A new number of places; 0 for no cap"] = None,
) -> Message:
    try:
        return await _entered(context, competition, players, cap)
    except UnknownNames as unknown:
        draft = await context.save_draft("enter", [unknown.names, competition, players, cap])
        return answers.ask_to_add(context.league.id, unknown, draft, "enter")


@button("add-and-enter")
async def _add_and_enter(context: Context, draft: str) -> Message:
    context.require_organizer()
    names, competition, players, cap = await context.take_draft("enter", int(draft))
    await naming.add(context, names)
    return await _entered(context, competition, players, cap)


async def _entered(
    context: Context, competition: str | None, players: str | None, cap: int | None
) -> Message:
    mentioned = await people_in(context, names=players)
    if players is None and cap is None:
        raise Refusal("Say whom to enter, or give a new cap.")
    number, new = await entering.enter(context, competition, players, mentioned, cap)
    found = await get_competition(context, number)
    if new and (under_way := Round.of(found)):
        return entered_late(under_way, new)
    if new and found.state.is_running:
        return answers.entered_at_the_bottom(found, new)
    message = await seeds_page(context, str(number))
    message.buttons.insert(0, next_steps(await get_entries(context, number)))
    return message


@command("Ask the entrants to check in before the start", competition_group)
async def checkin(
    context: Context,
    players: Annotated[str | None, player_option("Check these in yourself. Or: everyone")] = None,
    competition: Annotated[str | None, competition_option(is_open)] = None,
    undo: Annotated[bool, "Check them out, or call the check-in off"] = False,
) -> Message:
    if players:
        mentioned = await people_in(context, names=players)
        number = await check_in.check_in_others(context, competition, players, mentioned, undo)
    else:
        number = await (check_in.call_off if undo else check_in.open_check_in)(context, competition)
    return answers.check_in_so_far(await get_entries(context, number))


@button("join")
async def _join(context: Context, edition: str) -> Message:
    return await _joined(context, int(edition))


@button("leave")
async def _leave(context: Context, edition: str) -> Message:
    return await _left(context, int(edition))


@button("drop")
async def _drop(context: Context, edition: str) -> Message:
    return await _left(context, int(edition), is_sure=True)


@button("open-check-in")
async def _open_check_in(context: Context, edition: str) -> Message:
    number = await check_in.open_check_in(context, int(edition))
    return answers.check_in_so_far(await get_entries(context, number))


@button("check-in")
async def _check_in(context: Context, edition: str) -> Message:
    player = await check_in.check_in(context, int(edition))
    return answers.joined(await get_entries(context, int(edition)), player)


async def _joined(context: Context, competition: str | int | None) -> Message:
    number, player = await entering.join(context, competition)
    return answers.joined(await get_entries(context, number), player)


async def _left(context: Context, competition: str | int | None, is_sure: bool = False) -> Message:
    number, player = await leaving.leave(context, competition, is_sure)
    return answers.left(await get_competition(context, number), player)
