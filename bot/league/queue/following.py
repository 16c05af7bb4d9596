"""Ties a queue's game to its result, however that was entered."""

from bot.league.base.change import Change
from bot.league.queue.lobby import editing
from bot.rules.game import Game
from bot.rules.queue.games import Phase, QueueGame
from bot.store import players, queues

# A game of the same players from longer before the sides were made is another game.
GRACE_SECONDS = 10 * 60


async def follow_new_result(change: Change, played: Game) -> None:
    """Frees the players of the latest game that had just these, on whichever sides."""
    games = await queues.live_games(change.db, change.league_id)
    games = [game for game in games if _could_be(game, played)]
    if not games:
        return
    # From the store, as the report may have signed them up.
    found = [await players.get(change.db, change.league_id, each) for each in played.players]
    users = {player.user_id for player in found if player}
    games = [game for game in games if set(game.users) == users]
    # A game that is being reported by its own buttons goes first.
    if game := max(games, key=lambda each: (each.is_being_reported, each.id), default=None):
        async with editing(change.db, change.league_id, change.now, [game]):
            game.match, game.is_being_reported = played.id, False
            game.enter(Phase.REPORTED, change.now)


async def follow_cancelled_result(change: Change, number: int) -> None:
    """The game's buttons work again. Its players stay free: they may be in another by now."""
    for game in await queues.games_reported_as(change.db, change.league_id, number):
        if game.phase is Phase.REPORTED:
            async with editing(change.db, change.league_id, change.now, [game]):
                game.enter(Phase.TAKEN_BACK, change.now)


def _could_be(game: QueueGame, played: Game) -> bool:
    is_full = len(played.players) == game.size.players
    return is_full and played.played_at >= (game.started_at or 2**62) - GRACE_SECONDS
