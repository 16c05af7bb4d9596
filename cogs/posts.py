"""/league post and /league schedule."""

from typing import Literal

from discord import app_commands

from bot.league.posts import scheduling
from bot.views.message import Message
from bot.views.setup.settings import schedule_message
from cogs.base.common import Interaction, begin, posting_warning, reply
from cogs.base.groups import league_group
from cogs.base.options import Short, league_option


@league_group.command(description="Post the table now")
@league_option
async def post(interaction: Interaction, league: str | None = None) -> None:
    context = await begin(interaction, league)
    await scheduling.post_now(context)
    channel = context.league.posts_channel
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
    context = await begin(interaction, league)
    await scheduling.set_schedule(context, every, time, day, live)
    message = schedule_message(
        await context.snapshot(), *await scheduling.posting(context), context.services.now()
    )
    message.content += posting_warning(interaction, context.league.posts_channel)
    await reply(interaction, message)
