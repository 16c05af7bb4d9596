"""A league's queues and their games."""

from dataclasses import dataclass, replace

from bot.league.base.context import LeagueContext
from bot.league.queue.lobby import load
from bot.queries.base import LeagueInfo, league_info
from bot.rules.queue.games import QueueGame
from bot.rules.queue.lobby import Lobby
from bot.rules.ratings.definitions import Results
from bot.store import queues, seasons
from bot.store.leagues import League
from bot.store.players import Player


@dataclass(frozen=True)
class QueuePage:
    """Read without a snapshot. Its entries hold their own names."""

    league: League
    results: Results
    lobby: Lobby


async def queue_page(
    context: LeagueContext, lobby: Lobby | None = None, game_id: int | None = None
) -> QueuePage:
    """Reads the lobby unless it is given. It holds the game of `game_id`, even if that is over."""
    league_id = context.league.id
    async with context.store.read() as db:
        if lobby is None:
            game = await queues.game(db, league_id, game_id) if game_id else None
            lobby = await load(db, league_id, context.now(), [game] if game else [])
        season = (await seasons.of_league(db, league_id))[-1]
    return QueuePage(context.league, season.rules.results, lobby)


async def line_up_info(context: LeagueContext, game: QueueGame) -> LeagueInfo:
    """The league with a game's members for its players, by the ids of their accounts."""
    members = {each.user_id: Player(each.user_id, each.name) for each in game.entries}
    return replace(await league_info(context), players=members)
