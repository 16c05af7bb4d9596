"""Ties a queue's game to its result, however that was entered."""

from collections.abc import Collection

from bot.league.base.change import Change
from bot.league.queue.lobby import editing
from bot.rules.game import Game
from bot.rules.queue.games import Phase, QueueGame
from bot.store import players, queues
from bot.store.results import Result, State
from bot.store.sql import Db

# A game of the same players from longer before the sides were made is another game.
GRACE_SECONDS = 10 * 60


async def follow_new_result(change: Change, played: Game) -> None:
    """Frees the players of the latest game that had just these, on whichever sides."""
    games = await _games_with_all_of(change, played)
    games = [game for game in games if game.size.players == len(played.players)]
    # First a game that is reported by its own buttons, or whose report this change replaces.
    replaced = change.params.get("match", 0)
    games.sort(key=lambda each: (each.is_being_reported, each.match == replaced, each.id))
    if games:
        game = games[-1]
        async with editing(change.db, change.league_id, change.now, [game]):
            game.match, game.is_being_reported = played.id, False
            game.enter(Phase.REPORTED, change.now)


async def follow_changed_result(change: Change, old: Result, new: Result) -> None:
    """While its report is cancelled or void, a game has its buttons back. Its players stay free."""
    was_gone, is_gone = (each.state in (State.CANCELLED, State.VOID) for each in (old, new))
    if was_gone != is_gone:
        for game in await queues.games_reported_as(change.db, change.league_id, new.game.id):
            async with editing(change.db, change.league_id, change.now, [game]):
                game.enter(Phase.TAKEN_BACK if is_gone else Phase.REPORTED, change.now)


async def part_of_game_warning(change: Change, played: Game) -> str | None:
    """For a player in a 2v2 who reports only themselves and one opponent."""
    for game in await _games_with_all_of(change, played):
        if game.phase is Phase.PLAYING and game.size.players > len(played.players):
            return (
                f"You are in a {game.size} game of the queue, and this names only "
                f"{len(played.players)} of its {game.size.players} players. To report that game, "
                "use the buttons on its message or in /queue show. This adds another game."
            )
    return None


async def are_playing(db: Db, league_id: int, users: Collection[int | None]) -> bool:
    """Whether these members are in a game that is under way, and are all its players."""
    games = await queues.live_games(db, league_id)
    return any(each.phase is Phase.PLAYING and {*each.users} == {*users} for each in games)


async def _games_with_all_of(change: Change, played: Game) -> list[QueueGame]:
    """The live games that had begun by then."""
    games = await queues.live_games(change.db, change.league_id)
    games = [g for g in games if g.started_at and g.started_at - GRACE_SECONDS <= played.played_at]
    if not games:
        return []
    # From the store, as the report may have signed them up.
    found = [await players.get(change.db, change.league_id, each) for each in played.players]
    return [g for g in games if all(each and each.user_id in g.users for each in found)]
