"""What autocomplete offers. Discord allows it 3 s, so it never loads a league or rates a game."""

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.loading import load_outline
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.results.parties import acts_for, disputers, player_of, reporter_of
from bot.queries.results.match import find_result
from bot.rules.game import Game
from bot.store import results
from bot.store.results import OPEN, Result, State

MOST_OFFERED = 25


async def outline(context: LeagueContext, *, with_fixtures: bool = False) -> Snapshot:
    """The league's players, rules and editions. Don't read its ratings: it may have no games."""
    cached = context.services.cached(context.league.id)
    if cached and cached.league.revision == context.league.revision:
        return cached
    return await load_outline(context.store, context.league.id, with_fixtures)


async def matches_to_pick(
    context: LeagueContext, league: Snapshot, typed: str, states: tuple[State, ...], own: bool
) -> list[Game]:
    """The newest matches in these states, by number or by a player's name. Reports come first."""
    player = player_of(league, context.actor.user_id) if own else None
    if own and player is None:
        return []
    named = {each.id for each in await compute(enrolment.matching, league, typed)}
    number = typed.strip().lstrip("#")
    async with context.store.read() as db:
        reports = await results.unconfirmed(db, context.league.id, *states)
        if states == OPEN:
            reports += await results.complained(db, context.league.id)
        confirmed = (
            await results.newest(db, context.league.id, named, number, player, MOST_OFFERED)
            if State.CONFIRMED in states
            else []
        )
    picked = {
        each.game.id: each.game
        for each in reversed(reports)
        if (not own or acts_for(league, each, context.actor.user_id) in _owners(each, states))
        and (named.intersection(each.game.players) or str(each.game.id).startswith(number))
    }
    return [*picked.values(), *confirmed][:MOST_OFFERED]


async def can_pick(
    context: LeagueContext, number: int | None, states: tuple[State, ...], own: bool
) -> bool:
    """Whether `matches_to_pick` would offer this match or, without a number, any."""
    if number is None:
        return bool(await matches_to_pick(context, await outline(context), "", states, own))
    result = await find_result(context, number)
    if result is None or not (result.state in states or (states == OPEN and result.complaint)):
        return False
    player = acts_for(await outline(context), result, context.actor.user_id)
    return not own or player in _owners(result, states)


def _owners(result: Result, states: tuple[State, ...]) -> list[int]:
    """Who may use the command on it: /dispute, which takes confirmed results, or else /cancel."""
    return disputers(result) if State.CONFIRMED in states else [reporter_of(result.game)]
