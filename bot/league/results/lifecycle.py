"""Checking, storing and changing a result: the steps that reports and rulings share."""

from bot.league.base.change import Change, ClockBehind
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import END, Snapshot
from bot.league.base.timestamps import timestamp
from bot.league.challenges.closing import follow_report
from bot.league.competitions.integrity import follow_result
from bot.league.queue.following import follow_changed_result, follow_new_result
from bot.league.results.checks import check_in_season
from bot.league.results.day_limit import check_new_games
from bot.rules.errors import Refusal
from bot.rules.game import DAY, HOUR, Game
from bot.store import audit, leagues, participants, results, statements
from bot.store.leagues import League
from bot.store.results import Result, Source, State
from bot.store.sql import Db

# The id of a game that is not stored yet: it sorts after every other of the same second.
UNNUMBERED = END[0]
# For how long after it has expired the opponent can still answer a report.
LATE_ANSWER_DAYS = 14


async def fetch(db: Db, snapshot: Snapshot, number: int) -> Result:
    result = await results.get(db, snapshot.league.id, number)
    if result is None:
        raise Refusal(f"{snapshot.league.name} has no match #{number}. /history lists the numbers.")
    return result


def check_game(snapshot: Snapshot, game: Game, now: int) -> None:
    """Refuses a game that its season's rules or dates don't allow."""
    if game.id == UNNUMBERED and now < snapshot.season.opens[0]:
        raise ClockBehind(snapshot)  # before any question about the closed season
    season, zone = snapshot.season_at(game.moment), snapshot.zone
    advice = "If the game was played then, give the played option, as in /report played:2h ago."
    check_in_season(game, season, zone, now, snapshot.league.name, advice, snapshot.name)
    check_new_games(snapshot, [game])


def ask_if_closed(context: LeagueContext, snapshot: Snapshot, *games: Game) -> None:
    """Asks before changing a closed season, whose table has been announced as final."""
    ask_despite(context, closed_season_warning(snapshot, *games))


def ask_despite(context: LeagueContext, *warnings: str | None) -> None:
    """Asks one question for all of a command's warnings, since one yes answers them all."""
    if shown := "\n".join(filter(None, warnings)):
        context.require_consent(f"{shown} Go ahead?")


def closed_season_warning(snapshot: Snapshot, *games: Game) -> str | None:
    for game in games:
        if (season := snapshot.season_at(game.moment).number) != snapshot.season.number:
            return (
                f"A game played {timestamp(game.played_at)} belongs to season {season} of "
                f"{snapshot.league.name}, which is closed. This can change that season's final "
                "table, and the ratings carried over from it."
            )
    return None


def expires_at(league: League, result: Result) -> int:
    return result.reported_at + league.expire_hours * HOUR


def last_answer_at(league: League, result: Result) -> int:
    return expires_at(league, result) + LATE_ANSWER_DAYS * DAY


def is_left_to_organizers(league: League, result: Result, now: int) -> bool:
    return result.state is State.EXPIRED and now > last_answer_at(league, result)


def require_answerable(change: Change, result: Result) -> None:
    if is_left_to_organizers(change.snapshot.league, result, change.now):
        raise Refusal(
            f"Match #{result.game.id} expired more than {LATE_ANSWER_DAYS} days ago. "
            "Ask an organizer to settle it with /result resolve."
        )


async def record(
    change: Change, game: Game, state: State, source: Source, with_card: bool = True
) -> Result:
    """Stores a new result under the next match number."""
    _check_for_fixture(change.snapshot, game)
    number = await leagues.take_match_numbers(change.db, change.league_id)
    result = Result(game._replace(id=number), change.league_id, state, source, change.now)
    await results.add(change.db, result, change.revision)
    await _follow(change, None, result)
    if with_card:
        await change.send("card", number)
    return result


async def move(change: Change, result: Result, state: State, game: Game | None = None) -> Result:
    """Gives a result a new state, and perhaps a new game. It settles any dispute."""
    if result.complaint:
        await statements.replace(change.db, change.league_id, result.game.id, [])
    moved = result._replace(state=state, game=game or result.game, complaint=None, statements=())
    return await _store(change, result, moved)


async def amend(change: Change, result: Result, game: Game) -> Result:
    """Changes a result's game, and leaves its state and any dispute as they are."""
    return await _store(change, result, result._replace(game=game))


async def _store(change: Change, result: Result, moved: Result) -> Result:
    if moved.game.sides != result.game.sides or moved.game.fixture_id != result.game.fixture_id:
        _check_for_fixture(change.snapshot, moved.game)
    columns = {"state": moved.state, "revision": change.revision, "complaint": moved.complaint}
    if not await results.update(change.db, result, **columns, **results.game_columns(moved.game)):
        raise Refusal(f"Someone else has just changed match #{result.game.id}. Look at it again.")
    if moved.game != result.game:
        await participants.replace(change.db, change.league_id, moved.game.id, moved.game.sides)
    await _follow(change, result, moved)
    await change.send("card", moved.game.id)
    return moved


def _check_for_fixture(snapshot: Snapshot, game: Game) -> None:
    if game.fixture_id:
        snapshot.competitions.states[game.fixture_id.edition].check_game(game)


def require_state(result: Result, *allowed: State, advice: str = "") -> None:
    if result.state not in allowed:
        raise Refusal(f"Match #{result.game.id} is {result.state}. {advice}".strip())


async def _follow(change: Change, old: Result | None, new: Result) -> None:
    before = old.game if old and old.state is State.CONFIRMED else None
    after = new.game if new.state is State.CONFIRMED else None
    if before != after:
        revision = audit.ResultRevision(change.revision, new.game.id, before)
        await audit.add_result_revisions(change.db, change.league_id, [revision])
        await follow_result(change, before, after)
    await follow_report(change, old, new)
    if old is None:
        await follow_new_result(change, new.game)
    else:
        await follow_changed_result(change, old, new)
    change.log_game(new.game)
