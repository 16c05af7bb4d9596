"""/league post and /league schedule."""

from typing import Literal

from discord import app_commands

from bot.league import posts
from bot.views.message import Message
from bot.views.settings import schedule_message
from cogs.common import Interaction, begin, posting_warning, reply
from cogs.groups import league_group
from cogs.options import Short, league_option


@league_group.command(description="Post the table now")
@league_option
async def post(interaction: Interaction, league: str | None = None) -> None:
    call = await begin(interaction, league)
    await posts.post_now(call)
    channel = call.league.posts_channel
    warning = posting_warning(interaction, channel)
    await reply(interaction, Message(f"The table is on its way to <#{channel}>.{warning}"))


@league_group.command(description="Post the table regularly, or keep one live message")
@app_commands.describe(
    every="How often",
    time="At what local time: 20:00 (09:00 if not given)",
    day="Weekly: Monday to Sunday. Monthly: 1 to 31, or last",
    live="Keep one pinned table up to date after every result",
)
@league_option
async def schedule(
    interaction: Interaction,
    every: Literal["daily", "weekly", "monthly", "never"] | None = None,
    time: Short | None = None,
    day: Short | None = None,
    live: bool | None = None,
    league: str | None = None,
) -> None:
    call = await begin(interaction, league)
    await posts.set_schedule(call, every, time, day, live)
    message = schedule_message(await call.snapshot(), *await posts.posting(call), call.core.now())
    message.content += posting_warning(interaction, call.league.posts_channel)
    await reply(interaction, message)
