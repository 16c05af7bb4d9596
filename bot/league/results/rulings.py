"""What organizers do to results: add, edit, void, restore, resolve."""

from dataclasses import replace

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.times import parse_played
from bot.league.base.workers import compute
from bot.league.competitions.games import is_backfill, place_again, place_by_ruling, place_report
from bot.league.competitions.naming import INDEPENDENT
from bot.league.results.confirmation import accept
from bot.league.results.edits import Edit, edited
from bot.league.results.entries import Entry, as_stored, game_of
from bot.league.results.evidence import attach
from bot.league.results.lifecycle import (
    amend,
    ask_despite,
    ask_if_closed,
    check_game,
    closed_season_warning,
    fetch,
    move,
    record,
    require_state,
)
from bot.league.results.parties import same_line_up
from bot.league.results.repeats import open_report_warning, sides_in_order_of
from bot.rules.competitions.edition import Status
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store.results import OPEN, Result, State

_ADVICE = {
    State.CANCELLED: "If the game was played, enter it with /result add.",
    State.VOID: "To make it count again, use /result restore.",
}


async def add(context: LeagueContext, entry: Entry) -> Result:
    context.require_organizer()
    played_at = parse_played(entry.played, context.typed_at or context.now(), context.league.zone)
    is_past = is_backfill(await context.snapshot(), played_at, entry.competition)
    async with context.ruling("result add", silent=is_past) as change:
        game = await game_of(change, entry, played_at)
        check_game(change.snapshot, game, change.now)
        if entry.competition:
            game = await compute(place_by_ruling, change.snapshot, game, entry.competition)
        else:
            game = await compute(place_report, change.snapshot, game, None)
        repeat = await open_report_warning(change, game)
        ask_despite(context, repeat, closed_season_warning(change.snapshot, game))
        with_card = not (is_past and game.fixture_id)
        added = await record(change, game, State.CONFIRMED, "organizer", with_card)
        return await attach(change, added, entry.evidence)


async def edit(context: LeagueContext, number: int, wanted: Edit, reason: str) -> Result:
    """Corrects a result. An open report is also confirmed."""
    async with context.ruling("result edit", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        require_state(result, State.CONFIRMED, *OPEN, advice=_ADVICE.get(result.state, ""))
        new = await edited(change, result.game, wanted, context.typed_at)
        result = await attach(change, result, wanted.evidence)
        if wanted.evidence.given and new == result.game and not wanted.competition:
            return await amend(change, result, new)
        return await _correct(context, change, result, new, wanted.competition)


async def take_version(context: LeagueContext, number: int, player: int) -> Result:
    """Settles a dispute the way that one of its players reported the game."""
    async with context.ruling("result edit", "the other version was right") as change:
        result = await fetch(change.db, change.snapshot, number)
        versions = (s.version_of(result.game) for s in result.statements if s.player_id == player)
        if not (version := next(versions, None)):
            raise Refusal(f"Match #{number} has changed since. Look at it again in /league review.")
        new = result.game._replace(sides=sides_in_order_of(result.game, version))
        # As with confirming a report, the players' own result goes into its season unasked.
        return await _correct(replace(context, is_sure=True), change, result, new, None)


async def void(context: LeagueContext, number: int, reason: str) -> Result:
    async with context.ruling("result void", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        advice = "Use /result resolve to cancel it."
        require_state(result, State.CONFIRMED, advice=_ADVICE.get(result.state, advice))
        ask_if_closed(context, change.snapshot, result.game)
        await _tell_players(change, "voided", result.game)
        return await move(change, result, State.VOID)


async def restore(context: LeagueContext, number: int, reason: str | None) -> Result:
    async with context.ruling("result restore", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        advice = "Only a void match can be restored."
        require_state(result, State.VOID, advice=_ADVICE.get(result.state, advice))
        game = as_stored(change, result.game)
        check_game(change.snapshot, game, change.now)
        ask_if_closed(context, change.snapshot, result.game)
        await _tell_players(change, "restored", result.game)
        game = await compute(place_again, change.snapshot, game)
        return await move(change, result, State.CONFIRMED, game)


async def resolve(
    context: LeagueContext, number: int, is_upheld: bool, reason: str | None
) -> Result:
    """Settles an open report, or lets a confirmed result stand against a complaint."""
    async with context.ruling("result resolve", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        if result.state is State.CONFIRMED and result.complaint and is_upheld:
            await _tell_players(change, "upheld", result.game)
            return await move(change, result, State.CONFIRMED)
        advice = "To change a result, use /result edit, void or restore."
        require_state(result, *OPEN, advice=_ADVICE.get(result.state, advice))
        state = State.CONFIRMED if is_upheld else State.CANCELLED
        await _tell_players(change, state.value, result.game)
        result = await (accept(change, result) if is_upheld else move(change, result, state))
        change.params["state"] = "confirmed" if is_upheld else "cancelled"
        return result


async def _tell_players(change: Change, verb: str, *games: Game) -> None:
    """Pings the players, other than the organizer who ruled: an edited card pings nobody."""
    snapshot, players = change.snapshot, {player for game in games for player in game.players}
    told = [
        player
        for player in sorted(players)
        # One who is not in the snapshot has been signed up by this ruling.
        if player not in snapshot.players
        or {*snapshot.accounts_of(player)} - {change.actor.user_id}
    ]
    if told:
        await change.send("ruling", [games[0].id, verb, change.revision, told])


async def _correct(
    context: LeagueContext, change: Change, result: Result, new: Game, competition: str | None
) -> Result:
    old, is_open = result.game, result.state in OPEN
    new = await compute(_placed, change, old, new, competition)
    if new == old:
        advice = "Confirm it with /result resolve." if is_open else "Give what should change."
        raise Refusal(f"That is what match #{old.id} already says. {advice}")
    check_game(change.snapshot, new, change.now)
    ask_if_closed(context, change.snapshot, new, *([] if is_open else [old]))
    if is_open and not competition:
        new = await compute(place_again, change.snapshot, new)
    await _tell_players(change, "corrected", old, new)
    result = await move(change, result, State.CONFIRMED, new)
    change.log_game(old, new)
    change.params["edited"] = len(old.players), old.played_at, new.played_at
    if new.fixture_id != old.fixture_id:
        if new.fixture_id:
            change.params["name"] = change.snapshot.facts.editions[new.fixture_id.edition].name
        else:
            change.params["independent"] = True
    return result


def _placed(change: Change, old: Game, new: Game, competition: str | None) -> Game:
    if competition is None and old.fixture_id and not same_line_up(old, new):
        edition = change.snapshot.facts.editions[old.fixture_id.edition]
        competition = INDEPENDENT if edition.status is Status.CANCELLED else edition.name
    return place_by_ruling(change.snapshot, new, competition) if competition else new
