"""A player reports a game."""

from dataclasses import dataclass

from bot.league import roster
from bot.league.answers import accept
from bot.league.call import Call
from bot.league.change import Change
from bot.league.member import Member
from bot.league.results import UNNUMBERED, check_game, fetch, record
from bot.league.times import parse_played, show
from bot.rules.errors import Refusal
from bot.rules.game import DAY, Game
from bot.rules.scores import parse_score
from bot.store import audit, results
from bot.store.results import OPEN, Result, State

# Confirmed reports don't count towards this, so a busy night never meets it.
FLOOD_REPORTS = 10
FLOOD_SECONDS = 10 * 60


@dataclass(frozen=True)
class Repeat:
    """Nothing is stored yet: the player must say whether this is the game already reported."""

    pending: Result
    draft_id: int


class _Repeats(Exception):
    def __init__(self, game: Game, pending: Result) -> None:
        self.game = game
        self.pending = pending


async def report(
    call: Call, opponent: Member, outcome: float, score: str | None, played: str | None
) -> Result | Repeat:
    if opponent.user_id == call.actor.user_id:
        raise Refusal("You can't play yourself. Pick your opponent.")
    played_at = parse_played(played, call.core.now(), call.league.zone)
    points = parse_score(score, outcome) if score else None
    try:
        async with call.change("report") as change:
            first = await roster.enrol(change, call.actor)
            second = await roster.enrol(change, opponent)
            game = Game(played_at, UNNUMBERED, first.id, second.id, outcome, points)
            _check_backdating(change, game)
            check_game(change.snapshot, game, change.now)
            for pending in await results.unconfirmed(change.db, change.league_id, State.PENDING):
                if _could_be_the_same(game, pending.game):
                    raise _Repeats(game, pending)
            return await _add(change, game)
    except _Repeats as repeat:
        payload = {"game": repeat.game, "pending": repeat.pending.game.id}
        return Repeat(repeat.pending, await call.save_draft("report", payload))


async def report_another(call: Call, draft_id: int) -> Result:
    async with call.change("report") as change:
        game = audit.game_from_json((await change.take_draft("report", draft_id))["game"])
        if not {game.first, game.second} <= change.snapshot.players.keys():
            raise Refusal("The players have changed since. Run /report again.")
        check_game(change.snapshot, game, change.now)
        return await _add(change, game)


async def report_same(call: Call, draft_id: int) -> Result:
    """From the opponent, that confirms the pending report."""
    async with call.change("same game") as change:
        draft = await change.take_draft("report", draft_id)
        result = await fetch(change.db, change.snapshot, draft["pending"])
        change.detail = f"#{result.game.id} was reported twice"
        if audit.game_from_json(draft["game"]).first == result.game.second and result.state in OPEN:
            return await accept(change, result)
        return result


async def _add(change: Change, game: Game) -> Result:
    for player in game.first, game.second:
        if player in change.snapshot.standings.removed:
            name = change.snapshot.name(player)
            raise Refusal(f"{name} has been removed from this league. Ask an organizer.")
    await _check_flood(change, game.first)
    return await record(change, game, State.PENDING, "report")


def _could_be_the_same(new: Game, old: Game) -> bool:
    return (
        {new.first, new.second} == {old.first, old.second}
        and new.outcome == old.outcome_for(new.first)
        and (not new.score or not old.score or new.score == old.score_for(new.first))
    )


def _check_backdating(change: Change, game: Game) -> None:
    days = change.snapshot.rules.results.backdate_days
    # The minute's grace is for "7d ago", which was read a moment before this change began.
    if change.now - game.played_at > days * DAY + 60:
        raise Refusal(
            f"{show(game.played_at, change.snapshot.zone)} is more than {days} days ago. "
            "Ask an organizer to enter it with /result add."
        )


async def _check_flood(change: Change, reporter: int) -> None:
    unconfirmed = await results.unconfirmed(change.db, change.league_id, *OPEN, State.CANCELLED)
    recent = [
        result.reported_at
        for result in unconfirmed
        if result.game.first == reporter and change.now - result.reported_at < FLOOD_SECONDS
    ]
    if len(recent) >= FLOOD_REPORTS:
        minutes = (min(recent) + FLOOD_SECONDS - change.now + 59) // 60
        raise Refusal(
            f"That's {FLOOD_REPORTS} unconfirmed reports in {FLOOD_SECONDS // 60} minutes, which "
            f"is the limit. Wait {minutes} min, or until one of them is confirmed."
        )
