"""/league post and /league schedule."""

from typing import Annotated, Literal

from bot.league.posts import scheduling
from bot.queries.base import league_info
from bot.queries.setup import next_post
from bot.views.message import Message
from bot.views.setup.settings import schedule_message
from cogs.base.commands import command
from cogs.base.common import Context, posting_warning
from cogs.base.groups import league_group
from cogs.base.options import Short


@command("Post the table now", league_group)
async def post(context: Context) -> Message:
    await scheduling.post_now(context)
    channel = context.league.posts_channel
    warning = posting_warning(context, channel)
    return Message(f"The table is on its way to <#{channel}>.{warning}")


@command("Post the table regularly, or keep one live message", league_group)
async def schedule(
    context: Context,
    every: Annotated[Literal["daily", "weekly", "monthly", "never"] | None, "How often"] = None,
    time: Annotated[Short | None, "At what local time: 20:00 (09:00 if not given)"] = None,
    day: Annotated[Short | None, "Weekly: Monday to Sunday. Monthly: 1 to 31, or last"] = None,
    live: Annotated[bool | None, "Keep one pinned table up to date after every result"] = None,
) -> Message:
    await scheduling.set_schedule(context, every, time, day, live)
    info, (planned, live_table) = await league_info(context), await scheduling.posting(context)
    due = next_post(info, planned, context.now()) if planned else None
    message = schedule_message(info.league, planned, live_table, due)
    message.content += posting_warning(context, context.league.posts_channel)
    return message
