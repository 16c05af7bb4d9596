"""What organizers do to results: add, edit, void, restore, resolve."""

from dataclasses import dataclass, replace

from bot.league.base import roster
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.roster import Who
from bot.league.base.times import parse_played
from bot.league.base.workers import compute
from bot.league.competitions.games import is_backfill, place_again, place_by_ruling, place_report
from bot.league.competitions.naming import INDEPENDENT
from bot.league.results.confirmation import accept
from bot.league.results.lifecycle import (
    UNNUMBERED,
    Entry,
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
from bot.league.results.repeats import open_report_warning
from bot.rules.competitions.edition import Status
from bot.rules.errors import Refusal
from bot.rules.game import WIN, Duel, Game, Score
from bot.rules.scores import parse_score
from bot.store.results import OPEN, Result, State

_ADVICE = {
    State.CANCELLED: "If the game was played, enter it with /result add.",
    State.VOID: "To make it count again, use /result restore.",
}


@dataclass(frozen=True)
class Edit:
    """`None` keeps what the result has. `outcome` is for `player`, or else the first named."""

    player: Who | None = None
    opponent: Who | None = None
    outcome: float | None = None
    score: str | None = None
    played: str | None = None
    competition: str | None = None


async def add(context: LeagueContext, player: Who, opponent: Who, entry: Entry) -> Result:
    context.require_organizer()
    played_at = parse_played(entry.played, context.typed_at or context.now(), context.league.zone)
    score = parse_score(entry.score, entry.outcome) if entry.score else None
    is_past = is_backfill(await context.snapshot(), played_at, entry.competition)
    async with context.ruling("result add", silent=is_past) as change:
        first, second = await roster.enrol(change, player), await roster.enrol(change, opponent)
        game = Game(played_at, UNNUMBERED, Duel(first.id, second.id, entry.outcome, score).sides)
        check_game(change.snapshot, game, change.now)
        if entry.competition:
            game = await compute(place_by_ruling, change.snapshot, game, entry.competition)
        else:
            game = await compute(place_report, change.snapshot, game, None)
        repeat = await open_report_warning(change, game)
        ask_despite(context, repeat, closed_season_warning(change.snapshot, game))
        return await record(
            change, game, State.CONFIRMED, "organizer", not (is_past and game.fixture_id)
        )


async def edit(context: LeagueContext, number: int, wanted: Edit, reason: str) -> Result:
    """An open report is confirmed as corrected."""
    async with context.ruling("result edit", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        require_state(result, State.CONFIRMED, *OPEN, advice=_ADVICE.get(result.state, ""))
        old, new = result.game, await _edited(change, result.game, wanted, context.typed_at)
        new = await compute(_placed, change, old, new, wanted.competition)
        is_open = result.state in OPEN
        if new == old:
            advice = "Confirm it with /result resolve." if is_open else "Give what should change."
            raise Refusal(f"That is what match #{number} already says. {advice}")
        check_game(change.snapshot, new, change.now)
        ask_if_closed(context, change.snapshot, new, *([] if is_open else [old]))
        if is_open and not wanted.competition:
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


async def take_version(context: LeagueContext, number: int, player: int) -> Result:
    """Settles a dispute the way that one of its players reported the game."""
    context.require_organizer()
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        result = await fetch(db, snapshot, number)
    versions = (s.version_of(result.game) for s in result.statements if s.player_id == player)
    if not (version := next(versions, None)):
        raise Refusal(f"Match #{number} has changed since. Look at it again in /league review.")
    told = version.duel
    score = f"{told.score[0]:g}-{told.score[1]:g}" if told.score else "none"
    wanted = Edit(snapshot.name(player), outcome=told.outcome, score=score)
    # As with confirming a report, the players' own result goes into its season unasked.
    return await edit(replace(context, is_sure=True), number, wanted, "the other version was right")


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
        check_game(change.snapshot, result.game, change.now)
        ask_if_closed(context, change.snapshot, result.game)
        await _tell_players(change, "restored", result.game)
        game = await compute(place_again, change.snapshot, result.game)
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
    players = [change.snapshot.players.get(p) for game in games for p in game.players]
    told = sorted({p.id for p in players if p and p.user_id not in (None, change.actor.user_id)})
    if told:
        await change.send("ruling", [games[0].id, verb, change.revision, told])


async def _edited(change: Change, old: Game, wanted: Edit, typed_at: int | None) -> Game:
    player = (await roster.enrol(change, wanted.player)).id if wanted.player else None
    opponent = (await roster.enrol(change, wanted.opponent)).id if wanted.opponent else None
    # Naming the second player as `player` looks at the game from their side; it replaces nobody.
    stored = old.duel
    is_turned = player == stored.second or opponent == stored.first
    seen = stored.seen_by(stored.second) if is_turned else stored
    outcome = seen.outcome if wanted.outcome is None else wanted.outcome
    duel = Duel(
        first=player or seen.first,
        second=opponent or seen.second,
        outcome=outcome,
        score=_score(seen.score, wanted.score, outcome),
    )
    played_at = old.played_at
    if wanted.played:
        played_at = parse_played(wanted.played, typed_at or change.now, change.snapshot.zone)
    return old._replace(played_at=played_at, sides=duel.sides[::-1] if is_turned else duel.sides)


def _placed(change: Change, old: Game, new: Game, competition: str | None) -> Game:
    if competition is None and old.fixture_id and not same_line_up(old, new):
        edition = change.snapshot.facts.editions[old.fixture_id.edition]
        competition = INDEPENDENT if edition.status is Status.CANCELLED else edition.name
    return place_by_ruling(change.snapshot, new, competition) if competition else new


def _score(old: Score | None, typed: str | None, outcome: float) -> Score | None:
    if typed:
        return None if typed.strip().lower() == "none" else parse_score(typed, outcome)
    if old is None:
        return None
    return (max(old), min(old)) if outcome == WIN else (min(old), max(old))
