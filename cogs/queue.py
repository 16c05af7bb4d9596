"""/queue, and the buttons of a queue and of its games."""

from typing import Annotated, Any

from discord import Member
from discord.app_commands import Choice

from bot.league.base.context import LeagueContext
from bot.league.queue import lobby, playing, reporting, waiting
from bot.queries.queue import line_up_info, queue_page
from bot.rules.queue.definitions import Size, parse_size
from bot.rules.queue.lobby import Lobby
from bot.views import text
from bot.views.message import Message
from bot.views.queue.games import called_off_answer, more_choices, party_names, score_question
from bot.views.queue.waiting import opened_answer, own_place
from bot.views.results.rematches import rematch_question
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, Interaction, posting_warning
from cogs.base.groups import queue_group
from cogs.base.members import member_of
from cogs.base.options import Option, Short, choices, contexts_meant
from cogs.base.which_league import Options, leagues_where
from cogs.results.reports import reported


async def _complete_size(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    sizes = [await waiting.open_sizes(each) for each in await contexts_meant(interaction)]
    return choices(str(size) for each in sizes for size in each if typed.lower() in str(size))


async def _leagues_with_size(
    contexts: list[LeagueContext], options: Options, name: str
) -> list[LeagueContext] | None:
    if name not in options:
        return None
    size = parse_size(options[name])
    return [each for each in contexts if size in await waiting.open_sizes(each)]


async def _leagues_with_member(
    contexts: list[LeagueContext], options: Options, name: str
) -> list[LeagueContext] | None:
    return await leagues_where(contexts, lambda each: lobby.has_member(each, options[name]))


WhichQueue = Annotated[
    Short | None, Option("Which queue, if several are open", _complete_size, _leagues_with_size)
]


@command("Post a queue that players join to find a game", queue_group, name="open")
async def open_queue(
    context: Context, size: Annotated[Short, "1v1, 2v2, 5v5, or a number of players for a pod"]
) -> Message:
    await waiting.open_queue(context, parse_size(size))
    message = opened_answer(context.league, parse_size(size))
    message.content += posting_warning(context, context.league.channel_id)
    return message


@command("Wait for a game", queue_group)
async def join(
    context: Context,
    size: WhichQueue = None,
    friend: Annotated[Member | None, "Someone to stay together with, if they agree"] = None,
) -> Message:
    wanted, asked = parse_size(size) if size else None, member_of(friend) if friend else None
    return await _own_place(context, await waiting.join(context, wanted, asked))


@command("Stop waiting for a game", queue_group)
async def leave(context: Context) -> Message:
    return await _leave(context)


@command("Who is waiting, or your game", queue_group)
async def show(context: Context) -> Message:
    return await _own_place(context, await lobby.catch_up(context))


@command("Put someone in a player's place in a game (organizers)", queue_group)
async def substitute(
    context: Context,
    player: Annotated[Member, Option("Who drops out", clue=_leagues_with_member)],
    replacement: Annotated[Member, "Who plays instead"],
) -> Message:
    await playing.substitute(context, member_of(player), member_of(replacement))
    old, new = (text.escape(each.display_name) for each in (player, replacement))
    return Message(f"**{new}** plays in place of **{old}**.")


@command("Close a queue; its games go on (organizers)", queue_group)
async def close(context: Context, size: WhichQueue = None) -> Message:
    closed = await waiting.close_queue(context, parse_size(size) if size else None)
    return Message(f"The {closed} queue is closed.")


async def _own_place(context: Context, now: Lobby) -> Message:
    message = own_place(await queue_page(context, now), context.actor.user_id)
    message.content += posting_warning(context, context.league.channel_id)
    return message


@button("queue-join")
async def _join(context: Context, sides: str, side_size: str) -> Message:
    return await _own_place(context, await waiting.join(context, Size(int(sides), int(side_size))))


@button("queue-team-up")
async def _team_up(context: Context, sides: str, side_size: str, asker: str = "") -> Message:
    size, asker_id = Size(int(sides), int(side_size)), int(asker) if asker else None
    return await _own_place(context, await waiting.team_up(context, size, asker_id))


@button("queue-leave")
async def _leave(context: Context) -> Message:
    return Message(f"You have left the {await waiting.leave(context)} queue.")


@button("queue-ready")
async def _ready(context: Context, game: str) -> Message:
    return await _own_place(context, await playing.ready(context, int(game)))


@button("queue-decline")
async def _decline(context: Context, game: str) -> Message:
    declined = await playing.decline(context, int(game))
    return Message(f"You have left the {declined.size} queue. The others keep their turn.")


@button("queue-pick")
async def _pick(context: Context, game: str, user: str) -> Message:
    return Message(f"You picked {party_names(await playing.pick(context, int(game), int(user)))}.")


@button("queue-more")
async def _more_choices(context: Context, game_id: str) -> Message:
    game = await playing.game_to_pick_in(context, int(game_id))
    return more_choices(await queue_page(context), game)


@button("queue-off")
async def _call_off(context: Context, game: str) -> Message:
    return called_off_answer(await playing.call_off(context, int(game)))


@button("queue-outcome")
async def _outcome(context: Context, game_id: str, outcome: str, score: str = "") -> Message:
    game, placing = await reporting.begin(context, int(game_id), "")
    if placing.rules.scores and not score:
        return score_question(context.league.id, game, placing.rules, outcome)
    places = reporting.with_outcome(placing, outcome).places
    return await reported(context, await reporting.report(context, game.id, places, score or None))


@button("queue-places")
async def _places(context: Context, game_id: str, places: str = "", page: str = "1") -> Message:
    game, placing = await reporting.begin(context, int(game_id), places)
    if placing.unplaced:
        return rematch_question(await line_up_info(context, game), placing, int(page))
    return await reported(context, await reporting.report(context, game.id, places, None))
