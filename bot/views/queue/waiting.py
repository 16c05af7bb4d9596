"""A queue's message, and what a member is told of their place."""

from dataclasses import replace

from discord import ButtonStyle

from bot.league.base.timestamps import relative_timestamp
from bot.league.queue.waiting import NO_QUEUE
from bot.queries.queue import QueuePage
from bot.rules.queue.definitions import Size
from bot.rules.queue.games import Entry, Phase, QueueGame, entry_of, parties
from bot.rules.queue.lobby import Queue
from bot.store.leagues import League
from bot.views import text
from bot.views.message import GREY, Button, Message, add_field, embed, in_rows
from bot.views.queue.games import NAME_WIDTH, game_message, party_names

_HOW = {
    "even": "I make the most even sides",
    "random": "I draw the sides at random",
    "captains": "two captains pick the sides",
}


def queue_message(page: QueuePage, queue: Queue) -> Message:
    title, rules = f"{text.one_line(page.league.name, 100)}: {queue.size} queue", page.lobby.rules
    if not queue.is_open:
        return Message(embed=embed(title, ["Closed. /queue open opens it again."], colour=GREY))
    footer = "When it fills, everyone presses Ready"
    footer += f" and {_HOW[rules.sides]}." if queue.size.side_size > 1 else "."
    footer += f" An entry lapses after {text.count(rules.idle_minutes, 'minute')}."
    if max(queue.size.room) > 1:
        footer += " To stay with a friend: /queue join friend:@name"
    buttons = [_join(page, queue.size, "Join"), _leave(page)]
    if any(each.asks for each in queue.waiting):
        buttons.append(Button("Team up", page.league.id, "queue-team-up", tuple(queue.size)))
    return Message(embed=embed(title, _waiting(queue), footer), buttons=[buttons])


def own_place(page: QueuePage, user_id: int) -> Message:
    """The member's game, or else every queue and where they are in it."""
    lobby = page.lobby
    if game := lobby.game_of(user_id):
        return _own_game(page, game, user_id)
    if not lobby.open_queues:
        return Message(NO_QUEUE)
    made = embed(f"Queues of {text.one_line(page.league.name, 100)}")
    words, own, buttons, requests = "You are in no queue.", lobby.queue_of(user_id), [], []
    for queue in lobby.open_queues:
        add_field(made, str(queue.size), _waiting(queue))
        requests += _requests(page, queue.size, queue.waiting, user_id)
        buttons.append(_join(page, queue.size, "Keep waiting" if queue is own else ""))
    if own and (entry := entry_of(own.waiting, user_id)):
        words = (
            f"You are in the {own.size} queue, and will be pinged when it fills. Your entry lapses "
            f"{relative_timestamp(lobby.lapses_at(entry))}, unless you press **Keep waiting**."
        )
        # Last, or a double tap on Join would land on it.
        buttons.append(_leave(page))
        if len(lobby.open_queues) > 1:
            words += " You wait in one queue at a time: joining another moves you there."
        if entry.asks:
            words += (
                " I have not pinged your friend: tell them to press **Team up** on the queue. "
                "Until they do, you wait alone."
            )
    return Message(words, made, [*in_rows(buttons, 3), *in_rows(requests[:10], 5)])


def opened_answer(league: League, size: Size) -> Message:
    join = Button("Join", league.id, "queue-join", tuple(size), ButtonStyle.success)
    return Message(f"The {size} queue is open in <#{league.channel_id}>.", buttons=[[join]])


def _own_game(page: QueuePage, game: QueueGame, user_id: int) -> Message:
    """A private copy of the message of the member's game."""
    message, words = game_message(page, game), f"Your game is in <#{page.league.channel_id}>."
    if game.phase is Phase.READY_CHECK:
        is_ready = any(each.is_ready for each in game.entries if each.user_id == user_id)
        words = "You are ready." if is_ready else "The queue is full. Press **Ready**."
        requests = _requests(page, game.size, game.entries, user_id)
        message.buttons = [message.buttons[0][:2], requests[:5]]
    elif game.phase is Phase.DRAWING:
        message.buttons = []  # or a double tap on Ready would land on Call off
    return replace(message, content=words, ping_users=())


def _waiting(queue: Queue) -> list[str]:
    count, needed = len(queue.waiting), queue.size.players
    lines = [f"**{count} of {needed}** waiting"]
    if count >= needed:
        lines = [f"**{count}** waiting, but no {needed} can play without parting friends"]
    for turn, party in enumerate(parties(queue.waiting), 1):
        asked = [text.one_line(name, NAME_WIDTH) for each in party for name in each.asks.values()]
        request = f", asking {text.listed(asked)} to team up" if asked else ""
        lines.append(f"{turn}. {party_names(party)}{request}")
    return lines


def _requests(page: QueuePage, size: Size, entries: list[Entry], user_id: int) -> list[Button]:
    return [
        Button(f"Team up with {each.name}", page.league.id, "queue-team-up", (*size, each.user_id))
        for each in entries
        if user_id in each.asks
    ]


def _join(page: QueuePage, size: Size, label: str = "") -> Button:
    label = label or f"Join {size}"
    return Button(label, page.league.id, "queue-join", tuple(size), ButtonStyle.success)


def _leave(page: QueuePage) -> Button:
    return Button("Leave", page.league.id, "queue-leave")
