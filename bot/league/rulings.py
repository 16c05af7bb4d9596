"""What organizers do to results: add, edit, void, restore, resolve."""

from dataclasses import dataclass

from bot.league import roster
from bot.league.answers import accept
from bot.league.call import Call
from bot.league.change import Change
from bot.league.competitions.games import is_backfill, place_again, place_by_ruling, place_report
from bot.league.competitions.naming import INDEPENDENT
from bot.league.results import (
    UNNUMBERED,
    Entry,
    check_game,
    describe,
    fetch,
    move,
    record,
    require_state,
)
from bot.league.roster import Who
from bot.league.times import parse_played, show
from bot.rules.competitions.edition import Status
from bot.rules.errors import Refusal
from bot.rules.game import WIN, Game, Score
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


async def add(call: Call, player: Who, opponent: Who, entry: Entry) -> Result:
    call.require_organizer()
    played_at = parse_played(entry.played, call.core.now(), call.league.zone)
    score = parse_score(entry.score, entry.outcome) if entry.score else None
    is_old_news = is_backfill(await call.snapshot(), played_at, entry.competition)
    async with call.ruling("result add", silent=is_old_news) as change:
        first, second = await roster.enrol(change, player), await roster.enrol(change, opponent)
        game = Game(played_at, UNNUMBERED, first.id, second.id, entry.outcome, score)
        check_game(change.snapshot, game, change.now)
        if entry.competition:
            game = place_by_ruling(change.snapshot, game, entry.competition)
        else:
            game = place_report(change.snapshot, game, None)
        return await record(
            change, game, State.CONFIRMED, "organizer", not (is_old_news and game.slot)
        )


async def edit(call: Call, number: int, wanted: Edit, reason: str) -> Result:
    async with call.ruling("result edit", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        _require_counted(result)
        old, new = result.game, await _edited(change, result.game, wanted)
        new = _placed(change, old, new, wanted.competition)
        if new == old:
            raise Refusal(f"That is what match #{number} already says. Give what should change.")
        check_game(change.snapshot, new, change.now)
        result = await move(change, result, State.CONFIRMED, new)
        was, now = (
            f"{describe(g)} on {show(g.played_at, change.snapshot.zone)}" for g in (old, new)
        )
        change.detail = f"{was}, now {now}"
        if new.slot != old.slot:
            edition = new.slot and change.snapshot.facts.editions[new.slot.edition]
            change.detail += f", in {edition.name}" if edition else ", independent"
        return result


async def void(call: Call, number: int, reason: str) -> Result:
    async with call.ruling("result void", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        _require_counted(result)
        return await move(change, result, State.VOID)


async def restore(call: Call, number: int, reason: str | None) -> Result:
    async with call.ruling("result restore", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        advice = "Only a void match can be restored."
        require_state(result, State.VOID, advice=_ADVICE.get(result.state, advice))
        check_game(change.snapshot, result.game, change.now)
        return await move(
            change, result, State.CONFIRMED, place_again(change.snapshot, result.game)
        )


async def resolve(call: Call, number: int, is_upheld: bool, reason: str | None) -> Result:
    """Settles an open report, or lets a confirmed result stand against a complaint."""
    async with call.ruling("result resolve", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        if result.state is State.CONFIRMED and result.complaint and is_upheld:
            return await move(change, result, State.CONFIRMED)
        advice = "To change a result, use /result edit, void or restore."
        require_state(result, *OPEN, advice=_ADVICE.get(result.state, advice))
        result = await (
            accept(change, result) if is_upheld else move(change, result, State.CANCELLED)
        )
        change.detail += f": {result.state}"
        return result


def _require_counted(result: Result) -> None:
    advice = "Use /result resolve to cancel it, or to confirm it: then it can be edited."
    require_state(result, State.CONFIRMED, advice=_ADVICE.get(result.state, advice))


async def _edited(change: Change, old: Game, wanted: Edit) -> Game:
    player = (await roster.enrol(change, wanted.player)).id if wanted.player else None
    opponent = (await roster.enrol(change, wanted.opponent)).id if wanted.opponent else None
    # Naming the second player as `player` looks at the game from their side; it replaces nobody.
    is_turned = player == old.second or opponent == old.first
    seen = _turned(old) if is_turned else old
    outcome = seen.outcome if wanted.outcome is None else wanted.outcome
    new = seen._replace(
        first=player or seen.first,
        second=opponent or seen.second,
        outcome=outcome,
        score=_score(seen.score, wanted.score, outcome),
    )
    if wanted.played:
        new = new._replace(played_at=parse_played(wanted.played, change.now, change.snapshot.zone))
    return _turned(new) if is_turned else new


def _placed(change: Change, old: Game, new: Game, competition: str | None) -> Game:
    if competition is None and old.slot and {old.first, old.second} != {new.first, new.second}:
        edition = change.snapshot.facts.editions[old.slot.edition]
        competition = INDEPENDENT if edition.status is Status.CANCELLED else edition.name
    return place_by_ruling(change.snapshot, new, competition) if competition else new


def _turned(game: Game) -> Game:
    outcome, score = game.outcome_for(game.second), game.score_for(game.second)
    return game._replace(first=game.second, second=game.first, outcome=outcome, score=score)


def _score(old: Score | None, typed: str | None, outcome: float) -> Score | None:
    if typed:
        return None if typed.strip().lower() == "none" else parse_score(typed, outcome)
    if old is None:
        return None
    return (max(old), min(old)) if outcome == WIN else (min(old), max(old))
