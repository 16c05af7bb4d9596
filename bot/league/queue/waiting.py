"""Opening and closing a queue, joining and leaving it, and staying with a friend."""

from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.queue.checks import admit, check_playable, news
from bot.league.queue.lobby import editing, writing
from bot.league.results.wording import listed
from bot.rules.errors import Refusal
from bot.rules.queue.definitions import Size
from bot.rules.queue.games import Entry, Phase, entry_of, parties
from bot.rules.queue.lobby import Lobby, Queue
from bot.rules.queue.splits import all_fit
from bot.store import queues
from bot.store.sql import Db

MOST_QUEUES = 5
NO_QUEUE = "No queue is open. Anyone can open one, such as with /queue open size:1v1."


async def open_queue(context: LeagueContext, size: Size) -> None:
    """If it is open already, this only moves its message to the end of the channel."""
    async with writing(context) as db, editing(db, context.league.id, context.now()) as lobby:
        await check_playable(db, context, size)
        queue = next((each for each in lobby.queues if each.size == size), None)
        if queue not in lobby.open_queues and len(lobby.open_queues) >= MOST_QUEUES:
            raise Refusal(
                f"{MOST_QUEUES} queues are open, which is the limit. An organizer can close one "
                "with /queue close."
            )
        if queue is None:
            lobby.queues.append(Queue(size=size))
        else:
            queue.is_open = True
            queue.post += 1


async def close_queue(context: LeagueContext, size: Size | None) -> Size:
    """Closes a queue. Its games go on."""
    async with (
        context.ruling("queue close") as change,
        editing(change.db, change.league_id, change.now) as lobby,
    ):
        queue = _find(lobby, size)
        queue.close()
        change.log(name=str(queue.size))
        return queue.size


async def open_sizes(context: LeagueContext) -> list[Size]:
    async with context.store.read() as db:
        return [each.size for each in await queues.of_league(db, context.league.id) if each.is_open]


async def join(context: LeagueContext, size: Size | None, friend: Member | None = None) -> Lobby:
    """Joining again keeps the member's turn, and puts off its lapse."""
    async with writing(context) as db, editing(db, context.league.id, context.now()) as lobby:
        game = lobby.game_of(context.actor.user_id)
        if game and game.phase is Phase.READY_CHECK and not friend:
            return lobby  # a double tap: the answer has the Ready button
        if not size and (own := lobby.queue_of(context.actor.user_id)):
            size = own.size
        if not (size or friend or game) and len(lobby.open_queues) > 1:
            return lobby  # the answer has a Join button for each
        queue = _find(lobby, size)
        entry = await _enter(db, context, lobby, queue)
        if friend:
            _ask(queue, entry, friend)
        return lobby


async def team_up(context: LeagueContext, size: Size, asker_id: int | None) -> Lobby:
    """Says yes to a member who has asked to stay together, and joins the queue if need be."""
    user_id = context.actor.user_id
    async with writing(context) as db, editing(db, context.league.id, context.now()) as lobby:
        game = lobby.game_of(user_id)
        if game and game.phase is Phase.READY_CHECK:
            _merge(game.size, game.entries, user_id, asker_id)
            if not all_fit(map(len, parties(game.entries)), game.size.room):
                raise Refusal("With the other friends in this game, the sides could not be equal.")
        else:
            queue = _find(lobby, size)
            await _enter(db, context, lobby, queue)
            _merge(size, queue.waiting, user_id, asker_id)
        return lobby


async def leave(context: LeagueContext) -> Size:
    """Leaving a ready check ends it, and the others keep their turn."""
    user_id = context.actor.user_id
    async with writing(context) as db, editing(db, context.league.id, context.now()) as lobby:
        game = lobby.game_of(user_id)
        if game and game.phase is not Phase.READY_CHECK:
            raise Refusal(
                f"{news(game)} More than half of its players can call it off, and an organizer "
                "can put someone in your place with /queue substitute."
            )
        if not (place := game or lobby.queue_of(user_id)):
            raise Refusal(
                f"You are in no queue of {context.league.name}. An entry lapses after "
                f"{lobby.rules.idle_minutes} minutes, or with a missed ready check."
            )
        lobby.drop(user_id)
        return place.size


def _find(lobby: Lobby, size: Size | None) -> Queue:
    found = [each for each in lobby.open_queues if size in (None, each.size)]
    sizes = listed(str(each.size) for each in lobby.open_queues)
    if len(found) == 1:
        return found[0]
    if size is None:
        raise Refusal(f"Which queue? Give its size. There are {sizes}." if found else NO_QUEUE)
    was_open = any(each.size == size for each in lobby.queues)
    problem = f"The {size} queue has been closed." if was_open else f"There is no {size} queue."
    raise Refusal(f"{problem} /queue open opens one." + (f" Open now: {sizes}." if sizes else ""))


async def _enter(db: Db, context: LeagueContext, lobby: Lobby, queue: Queue) -> Entry:
    """A member who waits in another of the league's queues moves to this one."""
    user_id = context.actor.user_id
    await check_playable(db, context, queue.size)
    name = await admit(db, context, lobby, context.actor)
    if not (entry := entry_of(queue.waiting, user_id)):
        lobby.drop(user_id)
        queue.waiting.append(entry := queue.new_entry(user_id, name, lobby.now))
    entry.active_at = lobby.now
    return entry


def _ask(queue: Queue, entry: Entry, friend: Member) -> None:
    """If the friend has asked for the same, that is their consent."""
    if friend.is_bot or friend.user_id == entry.user_id:
        raise Refusal("Pick another person as your friend.")
    if (most := max(queue.size.room)) == 1:
        raise Refusal("In 1v1 everyone plays alone, so friends can't stay together.")
    other = entry_of(queue.waiting, friend.user_id)
    if other and entry.user_id in other.asks:
        _merge(queue.size, queue.waiting, entry.user_id, friend.user_id)
    elif not (other and other.party == entry.party):
        entry.asks[friend.user_id] = friend.name
        if len(entry.asks) >= most:  # more than could stay together, so the oldest goes
            del entry.asks[next(iter(entry.asks))]


def _merge(size: Size, entries: list[Entry], user_id: int, asker_id: int | None) -> None:
    askers = [e for e in entries if user_id in e.asks and asker_id in (None, e.user_id)]
    if not askers:
        raise Refusal(
            "Nobody here is asking to stay with you: they may have left, or be in a game by now. "
            "To ask someone yourself, use /queue join with the friend option."
        )
    if len(askers) > 1:
        names = listed(each.name for each in askers)
        raise Refusal(f"{names} have each asked you. Choose one in /queue show.")
    (asker,), own = askers, entry_of(entries, user_id)
    assert own is not None
    together = [each for each in entries if each.party in (asker.party, own.party)]
    if len(together) > max(size.room):
        raise Refusal(
            f"That would be {len(together)} friends, and at most {max(size.room)} can stay "
            f"together in a {size} game."
        )
    users = {each.user_id for each in together}
    for entry in together:
        entry.party = asker.party
        entry.asks = {user: name for user, name in entry.asks.items() if user not in users}
