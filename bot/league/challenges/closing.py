"""A result closes the friendly challenge between its players, for as long as it stands."""

from collections.abc import Collection

from bot.league.base.change import Change
from bot.rules.challenges import DATING_SLACK, Status
from bot.store import challenges
from bot.store.challenges import Challenge
from bot.store.results import Result, State
from bot.store.sql import Db


async def save(change: Change, challenge: Challenge, is_news: bool = True) -> None:
    """Stores a challenge, and has its card brought up to date."""
    await challenges.save(change.db, change.league_id, challenge)
    await change.send("challenge", [0, challenge.number, challenge.status if is_news else None])


async def call_off_all(change: Change, player: int) -> None:
    for each in await challenges.live(change.db, change.league_id, player):
        await save(change, each._replace(status=Status.CANCELLED), is_news=False)


async def live_between(db: Db, league_id: int, pair: Collection[int], now: int) -> Challenge | None:
    for each in await challenges.live(db, league_id, min(pair)):
        if {*each.players} == {*pair} and each.status_at(now).is_live:
            return each
    return None


async def follow_report(change: Change, old: Result | None, new: Result) -> None:
    game, db, league_id = new.game, change.db, change.league_id
    # Undoing an import would leave the challenge closed by a match that is gone.
    if new.source == "import" or _pair(old) == (pair := _pair(new)):
        return
    if old and (closed := await challenges.of_result(db, league_id, game.id)):
        status = Status.OPEN if closed.accepted_at is None else Status.ACCEPTED
        await save(change, closed._replace(status=status, result_id=None), is_news=False)
    for each in await challenges.live(db, league_id, min(pair)) if pair else ():
        is_after = new.reported_at >= each.made_at and game.played_at > each.made_at - DATING_SLACK
        if {*each.players} == pair and is_after:
            await save(change, each._replace(status=Status.PLAYED, result_id=game.id))
            return


def _pair(result: Result | None) -> set[int]:
    """The players of a duel that counts, or still may, and that is for no competition."""
    if result is None or result.state in (State.CANCELLED, State.VOID) or result.game.fixture_id:
        return set()
    return {*result.game.players} if len(result.game.players) == 2 else set()
