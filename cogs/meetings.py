"""/schedule, and the buttons for times and no-shows."""

from contextlib import suppress
from typing import Annotated, Any

from discord.app_commands import Choice, Range

from bot.league.base.context import LeagueContext
from bot.league.base.workers import compute
from bot.league.meetings import no_shows, offers
from bot.league.meetings.matchups import Matchup
from bot.league.meetings.typed_times import EXAMPLE
from bot.league.meetings.zones import own_zone, set_zone, zone_label, zone_named
from bot.queries.base import LeagueInfo, league_info
from bot.queries.meetings import meeting_in, meeting_page, overdue, upcoming
from bot.queries.paging import Page
from bot.rules.errors import Refusal
from bot.views import meetings as views
from bot.views.forms import Form
from bot.views.message import Message
from cogs.base.buttons import button, form
from cogs.base.commands import command
from cogs.base.common import Context, Interaction, maybe_who, posting_warning
from cogs.base.options import Option, Short, complete_zone, player_option
from cogs.base.which_league import Options, leagues_where

DRAFT = "schedule"


async def _league_with_games(
    contexts: list[LeagueContext], options: Options, name: str
) -> list[LeagueContext] | None:
    """Those of a channel's leagues in which the member has something to play."""
    current = contexts[0]
    if isinstance(current, Context) and await meeting_in(current, current.interaction.channel_id):
        return [current]
    if "opponent" in options or ("timezone" in options and name not in options):
        return None
    return await leagues_where(contexts, _has_games) or None


async def _has_games(context: LeagueContext) -> bool:
    with suppress(Refusal):
        return bool(await offers.own_games(context))
    return False


async def _complete_zone(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    """What was typed comes first: "est" alone would list only Budapest and the like."""
    found = await complete_zone(interaction, typed)
    with suppress(Refusal):
        zone = zone_named(typed)
        others = [each for each in found if each.value != zone.key]
        return [Choice(name=zone_label(zone), value=zone.key), *others[:24]]
    return found


Times = Annotated[
    Range[str, 1, 150] | None,
    Option(f"Up to three, in your own time: {EXAMPLE}", clue=_league_with_games),
]


@command("Agree a time for a fixture or a challenge")
async def schedule(
    context: Context,
    times: Times = None,
    opponent: Annotated[str | None, player_option("Against whom, if you have several")] = None,
    timezone: Annotated[
        Short | None, Option("Set or change your time zone: type a large city", _complete_zone)
    ] = None,
) -> Message:
    if timezone:
        zone = await set_zone(context, timezone)
        if not (times or opponent):
            return views.zone_set_message(zone, context.now())
    if not opponent and (here := await meeting_in(context, context.interaction.channel_id)):
        return await _offer_or_show(context, here, times)
    games = await offers.own_games(context, await maybe_who(context, opponent))
    if games[1:]:
        return await _which_game(context, games, times)
    return await _offer_or_show(context, await offers.meeting_for(context, games[0]), times)


@button("schedule")
async def _pick_game(context: Context, subject: str = "", draft: str = "0") -> Message:
    games = await offers.own_games(context)
    picked = [each for each in games if each.subject == subject] if subject else games
    if not picked:
        raise Refusal("That game is not yours, or is no longer to be played. Try /schedule.")
    if picked[1:]:
        return await _which_game(context, games, None)
    times = await context.take_draft(DRAFT, int(draft)) if int(draft) else None
    return await _offer_or_show(context, await offers.meeting_for(context, picked[0]), times)


@form("schedule-city")
async def _city_form(context: LeagueContext) -> Form:
    return views.ZONE_FORM


@button("schedule-zone")
@button("schedule-city")
async def _pick_zone(context: Context, draft: str, timezone: str) -> Message:
    number, times = await context.take_draft(DRAFT, int(draft))
    return await _offer(context, number, times, timezone)


@form("meeting-offer")
async def _times_form(context: LeagueContext) -> Form:
    return views.times_form(await own_zone(context))


@button("meeting-offer")
async def _offer(context: Context, number: str, times: str, timezone: str = "") -> Message:
    if timezone:
        try:
            await set_zone(context, timezone)
        except Refusal as unknown:  # keep the times, which are slow to type again
            return await _ask_zone(context, int(number), times, str(unknown))
    return await _offer_or_show(context, int(number), times)


@button("meeting-accept")
async def _accept(context: Context, number: str, time: str) -> Message:
    await offers.accept(context, int(number), int(time))
    return await _done(context, int(number), "Your opponent is told.")


@button("meeting-cancel")
async def _cancel(context: Context, number: str, time: str) -> Message:
    await offers.cancel(context, int(number), int(time))
    return await _done(context, int(number), "That time is off, and your opponent is told.")


@button("no-show")
async def _claim(context: Context, number: str, time: str) -> Message:
    await no_shows.claim(context, int(number), int(time))
    return await _done(context, int(number), "Your opponent and the organizers are told.")


@form("no-show-answer")
async def _answer_form(context: LeagueContext) -> Form:
    return views.ANSWER_FORM


@button("no-show-answer")
async def _answer(context: Context, number: str, words: str) -> Message:
    await no_shows.answer(context, int(number), words)
    return await _done(context, int(number), "The organizers will see your answer.")


@button("no-show-retract")
async def _retract(context: Context, number: str) -> Message:
    await no_shows.retract(context, int(number))
    return await _done(context, int(number), "You have taken the claim back.")


@button("no-show-dismiss")
async def _dismiss(context: Context, number: str, seen: str) -> Message:
    await no_shows.dismiss(context, int(number), int(seen))
    return Message("The claim is dismissed. The players are asked to agree a new time.")


@button("no-show-uphold")
async def _uphold(context: Context, number: str, seen: str) -> Message:
    await no_shows.uphold(context, int(number), int(seen))
    return Message("The claim is upheld, and the challenge is called off. No rating changes.")


@button("meeting-forfeit")
async def _forfeit(context: Context, number: str, seen: str, *sides: str) -> Message:
    await no_shows.forfeit(context, int(number), int(seen), list(map(int, sides)))
    fixture = (await meeting_page(context, int(number))).arrangement.matchup.fixture
    message = Message("The forfeit is recorded. /competition forfeit with undo:True takes it back.")
    if fixture and await _overdue_in(context, fixture.id.edition):
        return views.with_overdue_button(message, context.league.id, fixture.id.edition)
    return message


@button("overdue")
async def _overdue(context: Context, edition: str, number: str = "1") -> Message:
    context.require_organizer()
    page = Page(await _overdue_in(context, int(edition)), int(number), 1)
    if not page.items:
        return Message("Nothing is overdue any more: each game is settled or has a later deadline.")
    case = await meeting_page(context, await offers.meeting_for(context, page.items[0]))
    return views.overdue_message(case, page, int(edition))


async def _overdue_in(context: Context, edition: int) -> list[Matchup]:
    return await compute(overdue, await context.snapshot(), edition, context.now())


async def _which_game(context: Context, games: list[Matchup], times: str | None) -> Message:
    snapshot = await context.snapshot()
    player = snapshot.by_user[context.actor.user_id].id
    agreed = await compute(upcoming, snapshot, context.now())
    draft_id = await context.save_draft(DRAFT, times) if times else 0
    return views.games_message(LeagueInfo.of(snapshot), player, games, agreed, draft_id)


async def _offer_or_show(context: Context, number: int, times: str | None) -> Message:
    zone = await own_zone(context)
    if not times:
        return views.own_message(await meeting_page(context, number), zone)
    if not zone:
        return await _ask_zone(context, number, times)
    is_agreed = await offers.offer(context, number, times, zone)
    lead = "You both offered this time." if is_agreed else "Your offer is sent."
    message = views.own_message(await meeting_page(context, number), zone, lead)
    message.content += posting_warning(context, context.league.channel_id)
    message.buttons = message.buttons[1:]  # accepting is for the opponent
    return message


async def _ask_zone(context: Context, number: int, times: str, lead: str = "") -> Message:
    draft_id = await context.save_draft(DRAFT, [number, times])
    return views.zone_question(await league_info(context), context.now(), draft_id, lead)


async def _done(context: Context, number: int, words: str) -> Message:
    return views.own_message(await meeting_page(context, number), None, words)
