"""A player reports a game."""

from dataclasses import dataclass
from typing import Any

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.times import parse_played
from bot.league.base.timestamps import timestamp
from bot.league.base.workers import compute
from bot.league.challenges.closing import live_between
from bot.league.competitions.finding import edition_numbered
from bot.league.competitions.games import Doubt, Unclear, place_report
from bot.league.competitions.naming import INDEPENDENT
from bot.league.queue.following import are_playing, part_of_game_warning
from bot.league.results.confirmation import agree
from bot.league.results.disputes import contradict
from bot.league.results.entries import Entry, competitor, game_of, led_by
from bot.league.results.evidence import Evidence, attach
from bot.league.results.lifecycle import (
    amend,
    ask_despite,
    check_game,
    closed_season_warning,
    fetch,
    move,
    record,
    require_answerable,
    require_state,
)
from bot.league.results.parties import is_reported_by, reporter_of, same_line_up
from bot.league.results.quorum import agreers
from bot.league.results.repeats import agrees, earlier_report, sides_in_order_of
from bot.league.teams.playing import check_report, explain_if_barred
from bot.rules.errors import Refusal
from bot.rules.game import DAY, FixtureId, Game
from bot.store import game_codec, results
from bot.store.results import OPEN, Result, State

# Confirmed reports don't count towards this, so a busy night never meets it.
FLOOD_REPORTS = 10
FLOOD_SECONDS = 10 * 60


@dataclass(frozen=True)
class Repeat:
    """Nothing is stored yet: the player must say whether this is the game already reported."""

    pending: Result
    draft_id: int
    game: Game  # as this player reports it


@dataclass(frozen=True)
class WhichFixture:
    """Nothing is stored yet: the player must say what the game was for."""

    fixture_ids: list[FixtureId]
    draft_id: int
    doubt: Doubt | None  # None if there are several


Answer = Result | Repeat | WhichFixture


class _Repeats(Exception):
    """Rolls the transaction back, so that the player can be asked first."""

    def __init__(self, game: Game, pending: Result) -> None:
        self.game = game
        self.pending = pending


async def report(context: LeagueContext, entry: Entry, rematch_of: int = 0) -> Answer:
    """A rematch is known not to be the match that it follows, or any before that."""
    played_at = parse_played(entry.played, context.typed_at or context.now(), context.league.zone)
    try:
        async with context.change("report") as change:
            game = await _own_game(change, entry, played_at)
            _check_backdating(change, game)
            check_game(change.snapshot, game, change.now)
            is_known = rematch_of or entry.competition
            of_queue = None if is_known else await part_of_game_warning(change, game)
            ask_despite(context, closed_season_warning(change.snapshot, game), of_queue)
            if earlier := await earlier_report(change, game, rematch_of):
                raise _Repeats(game, earlier)
            return await _add(change, game, entry.competition, entry.evidence)
    except _Repeats as repeat:
        reported, pending = game_codec.encode(repeat.game), repeat.pending
        draft = {"game": reported, "pending": pending.game.id, "for": entry.competition}
        draft_id = await context.save_draft("report", draft | entry.evidence.given)
        return Repeat(pending, draft_id, repeat.game)
    except Unclear as unclear:
        return await _ask_which(context, unclear, entry.evidence)


async def report_new(change: Change, entry: Entry) -> Result:
    """Stores a game that has just ended, and that is known not to be reported yet."""
    game = await _own_game(change, entry, change.now)
    check_game(change.snapshot, game, change.now)
    return await _add(change, game, entry.competition, entry.evidence)


async def report_anyway(
    context: LeagueContext, draft_id: int, edition: int | None = None
) -> Answer:
    """Stores a report that a question held back. `edition` is what it was for; 0 is none."""
    try:
        async with context.change("report") as change:
            draft, snapshot = await change.take_draft("report", draft_id), change.snapshot
            game, competition = game_codec.decode(draft["game"]), draft.get("for")
            if not set(game.players) <= snapshot.players.keys():
                raise Refusal("The players have changed since. Report it again.")
            if edition is not None:
                competition = (
                    edition_numbered(snapshot, edition).edition.name if edition else INDEPENDENT
                )
            check_game(snapshot, game, change.now)
            return await _add(change, game, competition, _evidence_of(draft))
    except Unclear as unclear:
        return await _ask_which(context, unclear, _evidence_of(draft))


async def report_same(context: LeagueContext, draft_id: int) -> Result:
    """Confirms the earlier report if the two agree, and disputes it if they don't."""
    async with context.change("same game") as change:
        draft = await change.take_draft("report", draft_id)
        result = await fetch(change.db, change.snapshot, draft["pending"])
        game, evidence = game_codec.decode(draft["game"]), _evidence_of(draft)
        advice = "If your game should count, report it again."
        require_state(result, State.CONFIRMED, *OPEN, advice=advice)
        if not same_line_up(game, result.game):
            raise Refusal("The players have changed since. Report it again.")
        explain_if_barred(change.snapshot, result, change.actor.user_id)
        is_own = is_reported_by(result, reporter_of(game))
        if not is_own:
            require_answerable(change, result)
        if agrees(game, result.game):
            change.log(match=result.game.id)
            if _has_scores(game) and not _has_scores(result.game):
                scored = result.game._replace(sides=sides_in_order_of(result.game, game))
                result = await amend(change, result, scored)
            if is_own or not (result.note or result.proof_id):
                result = await attach(change, result, evidence)
            if is_own or result.state not in OPEN or reporter_of(game) in agreers(result):
                return result
            return await agree(change, result, [reporter_of(game)])
        if not is_own or result.state is State.CONFIRMED:
            return await contradict(change, result, game, evidence)
        # A new card, so that a ✅ meant for the old version can't confirm this one.
        await _check_flood(change, reporter_of(game))
        await move(change, result, State.CANCELLED)
        added = await record(
            change, game._replace(fixture_id=result.game.fixture_id), State.PENDING, "report"
        )
        change.params["other_matches"] = [result.game.id]
        return await attach(change, added, evidence)


async def is_expected(context: LeagueContext, opponent_user_id: int) -> bool:
    """Whether the member and this opponent have a game to play here, or a pending report."""
    snapshot = await context.snapshot()
    league_id, users = context.league.id, (context.actor.user_id, opponent_user_id)
    own, other = map(snapshot.by_user.get, users)
    async with context.store.read() as db:
        if await are_playing(db, league_id, users):
            return True
        if not (own and other):
            return False
        if await live_between(db, league_id, (own.id, other.id), context.now()):
            return True
        pending = await results.unconfirmed(db, league_id, State.PENDING)
    return any(r.game.involves(own.id) and r.game.involves(other.id) for r in pending) or any(
        state.is_running and state.open_fixtures(own.id, other.id)
        for state in snapshot.competitions.states.values()
    )


async def _own_game(change: Change, entry: Entry, played_at: int) -> Game:
    reporter = await competitor(change, change.actor, played_at)
    game = await game_of(change, entry, played_at)
    if not game.involves(reporter):
        raise Refusal(
            'You can only report a game that you played in. Add yourself as "me", or ask an '
            "organizer to enter it with /result placings."
        )
    game = led_by(game, reporter)
    check_report(change.snapshot, change.actor, game)
    if game.players == [reporter, reporter]:
        raise Refusal("You can't play yourself. Pick your opponent.")
    return game


async def _ask_which(context: LeagueContext, unclear: Unclear, evidence: Evidence) -> WhichFixture:
    draft = {"game": game_codec.encode(unclear.game), **evidence.given}
    draft_id = await context.save_draft("report", draft)
    return WhichFixture(unclear.fixture_ids, draft_id, unclear.doubt)


def _has_scores(game: Game) -> bool:
    return any(side.score is not None for side in game.sides)


def _evidence_of(draft: dict[str, Any]) -> Evidence:
    return Evidence(*map(draft.get, Evidence._fields))


async def _add(change: Change, game: Game, competition: str | None, evidence: Evidence) -> Result:
    for player in game.players:
        if player in change.snapshot.standings.removed:
            name = change.snapshot.name(player)
            raise Refusal(f"{name} has been removed from this league. Ask an organizer.")
    await _check_flood(change, reporter_of(game))
    pending = await results.unconfirmed(change.db, change.league_id, State.PENDING)
    game = await compute(
        place_report, change.snapshot, game, competition, [each.game for each in pending]
    )
    if game.fixture_id and not competition and (doubt := await _other_game(change, game)):
        raise Unclear(change.snapshot, game._replace(fixture_id=None), [game.fixture_id], doubt)
    return await attach(change, await record(change, game, State.PENDING, "report"), evidence)


async def _other_game(change: Change, game: Game) -> Doubt | None:
    """What a fixture's two players have to play besides it."""
    users = [change.snapshot.players[each].user_id for each in game.players]
    if await are_playing(change.db, change.league_id, users):
        return "queue"
    if await live_between(change.db, change.league_id, game.players, change.now):
        return "challenge"
    return None


def _check_backdating(change: Change, game: Game) -> None:
    days = change.snapshot.rules.results.backdate_days
    # The minute's grace is for "7d ago", which was read a moment before this change began.
    if change.now - game.played_at > days * DAY + 60:
        raise Refusal(
            f"{timestamp(game.played_at)} is more than {days} days ago. "
            "Ask an organizer to enter it with /result add."
        )


async def _check_flood(change: Change, reporter: int) -> None:
    unconfirmed = await results.unconfirmed(change.db, change.league_id, *OPEN, State.CANCELLED)
    recent = [
        result.reported_at
        for result in unconfirmed
        if reporter_of(result.game) == reporter
        and 0 <= change.now - result.reported_at < FLOOD_SECONDS
    ]
    if len(recent) >= FLOOD_REPORTS:
        minutes = (min(recent) + FLOOD_SECONDS - change.now + 59) // 60
        raise Refusal(
            f"That's {FLOOD_REPORTS} unconfirmed reports in {FLOOD_SECONDS // 60} minutes, which "
            f"is the limit. Wait {minutes} min, or until one of them is confirmed."
        )
