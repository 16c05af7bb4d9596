"""What /league review changes: it dismisses pairs, and retries messages that are held up."""

from bot.league.base.choosing import leagues_of
from bot.league.base.context import LeagueContext
from bot.league.base.services import Services
from bot.store import events, outbox

SETTLING_SECONDS = 3


async def dismiss(context: LeagueContext, newest_game: int) -> None:
    """Hides a one-sided pair until it plays again."""
    async with context.ruling("dismiss pair") as change:
        await events.dismiss(change.db, change.league_id, newest_game)
        change.log(match=newest_game)


async def retry_now(context: LeagueContext) -> None:
    """An organizer who opens the review may just have fixed what a message waited for."""
    async with context.services.write(context.league.id) as db:
        await outbox.retry_by(db, context.league.id, context.now())


async def retry_held_up(services: Services, guild_id: int) -> None:
    """Retries a server's held-up messages, after its channels or roles have changed."""
    for league in await leagues_of(services, guild_id):
        async with services.write(league.id) as db:
            # Not at once: a reshuffle of channels or roles sends dozens of events.
            await outbox.retry_by(db, league.id, services.now() + SETTLING_SECONDS)
