"""Reads and changes a league's queues. It needs no snapshot, so a large league is no slower.

A change is one write transaction. There is only one writer, which is what settles a race.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from bot.league.base.context import LeagueContext
from bot.league.base.loading import NoSuchLeague
from bot.league.base.services import Services
from bot.rules.queue.games import QueueGame
from bot.rules.queue.lobby import Lobby
from bot.store import exports, leagues, outbox, players, queues, seasons
from bot.store.database import StoreFault
from bot.store.sql import Db

QUEUE_JOB, GAME_JOB, DUE_JOB = "queue", "queue-game", "queue-due"


async def load(db: Db, league_id: int, now: int, also: Sequence[QueueGame] = ()) -> Lobby:
    """Reads a league's queues and live games, and the games in `also` even if they are over."""
    known = await seasons.of_league(db, league_id)
    if not known:
        raise NoSuchLeague
    games = {game.id: game for game in [*await queues.live_games(db, league_id), *also]}
    held = await queues.of_league(db, league_id)
    return Lobby(known[-1].rules.queue, now, held, list(games.values()))


@asynccontextmanager
async def editing(
    db: Db, league_id: int, now: int, also: Sequence[QueueGame] = ()
) -> AsyncIterator[Lobby]:
    """Lapses old games and entries first. Only `do_what_is_due` ends a ready check by the clock.

    Afterwards it fills games, stores what has changed and has its messages brought up to date.
    """
    lobby = await load(db, league_id, now, also)
    before = {id(each): each.model_dump_json() for each in _items(lobby)}
    lobby.expire()
    for user_id in await players.removed_accounts(db, league_id):
        lobby.drop(user_id)
    lobby.fill()
    yield lobby
    lobby.fill()
    for each in _items(lobby):
        if each.model_dump_json() != before.get(id(each)):
            await queues.save(db, league_id, each)
            job = GAME_JOB if isinstance(each, QueueGame) else QUEUE_JOB
            await outbox.put(db, league_id, job, each.id, now)
    if lobby.due_at is not None:
        await outbox.put(db, league_id, DUE_JOB, None, now, lobby.due_at)


@asynccontextmanager
async def writing(context: LeagueContext) -> AsyncIterator[Db]:
    """A transaction without the league's lock, which an import can hold for long."""
    async with context.services.write(context.league.id) as db:
        league = await leagues.get(db, context.league.id)
        if league is None or league.guild_id == exports.HIDDEN:
            raise NoSuchLeague
        yield db


async def catch_up(context: LeagueContext) -> Lobby:
    """The lobby without what has lapsed."""
    async with writing(context) as db, editing(db, context.league.id, context.now()) as lobby:
        return lobby


async def do_what_is_due(context: LeagueContext, listening_since: int) -> None:
    async with writing(context) as db, editing(db, context.league.id, context.now()) as lobby:
        unposted = [g.id for g in lobby.games if (await queues.post_of(db, g)).posted != g.post]
        lobby.end_waits(listening_since, unposted)


async def has_member(context: LeagueContext, user_id: int) -> bool:
    async with context.store.read() as db:
        return (await load(db, context.league.id, context.now())).has(user_id)


async def refresh(db: Db, league_id: int, now: int) -> None:
    """For after a change of players, rules or channel. Closes a queue that the rules refuse."""
    if not await queues.of_league(db, league_id):
        return
    rules = (await seasons.of_league(db, league_id))[-1].rules
    most_sides, largest_side = rules.results.sides, rules.results.side_size
    async with editing(db, league_id, now) as lobby:
        for queue in lobby.open_queues:
            sides, side_size = queue.size
            if rules.has_teams or sides > most_sides or side_size > largest_side:
                queue.close()
            await outbox.put(db, league_id, QUEUE_JOB, queue.id, now)


async def erase(db: Db, league_id: int, user_id: int, now: int) -> None:
    if await queues.of_league(db, league_id):
        games = await queues.games_naming(db, league_id, user_id)
        async with editing(db, league_id, now, games) as lobby:
            lobby.erase(user_id)


async def replace_message(services: Services, message_id: int) -> None:
    """If a deleted message was that of an open queue or a live game, has a new one posted."""
    with suppress(StoreFault):  # the next change posts it
        async with services.store.read() as db:
            found = await queues.shown_by(db, message_id)
        if found:
            league_id, subject, is_game = found
            async with services.write(league_id) as db:
                job = GAME_JOB if is_game else QUEUE_JOB
                await outbox.put(db, league_id, job, subject, services.now())


def _items(lobby: Lobby) -> list[queues.Stored]:
    return [*lobby.games, *lobby.queues]
