"""Posts invitations to a team, and says who has accepted one."""

from bot.delivery.context import JobContext
from bot.queries.base import league_info
from bot.views.teams import invitation_message, joined_message


async def invite(context: JobContext) -> None:
    message = invitation_message(await league_info(context), *context.job.subject)
    await context.say(context.league.channel_id, message)


async def tell_of_joining(context: JobContext) -> None:
    message = joined_message(await league_info(context), *context.job.subject)
    await context.say(context.league.channel_id, message)
