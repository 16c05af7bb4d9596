"""What the clock sets off. It only writes rows, and doing it twice is harmless."""

from bot.league.core import Core
from bot.league.posts import queue_scheduled_post
from bot.rules.game import DAY
from bot.store import drafts, outbox, posts, results
from bot.store.results import OPEN, State

# Well under Discord's 50 requests a second, at up to five requests a card.
CARDS_READ_PER_SECOND = 8


async def tick(core: Core, now: int) -> None:
    async with core.store.write() as db:
        for result in await results.waiting_longer_than(db, "expire_hours", now):
            await outbox.put_once(db, result.league_id, "expiry", result.game.id, now)
        for result in await results.waiting_longer_than(db, "remind_hours", now):
            if not result.is_reminded:
                await results.update(db, result, is_reminded=True)
                await outbox.put_once(db, result.league_id, "reminder", result.game.id, now)
        for league_id in await posts.leagues_due(db, now):
            await queue_scheduled_post(db, league_id, now)
        await drafts.drop_older(db, now - DAY)
        due = await outbox.leagues_due(db, now)
    for league_id in due:
        core.wake(league_id)
    core.forget_idle(now)


async def catch_up(core: Core) -> None:
    """Reactions made while the bot was away sent no event, so every open card is read again."""
    now = core.now()
    async with core.store.write() as db:
        cards = [
            each for each in await results.unconfirmed(db, None, *OPEN) if each.card_message_id
        ]
        cards.sort(key=lambda result: (result.state is not State.PENDING, -result.reported_at))
        for place, result in enumerate(cards):
            due_at = now + place // CARDS_READ_PER_SECOND
            await outbox.put(db, result.league_id, "reactions", result.game.id, now, due_at)
        due = await outbox.leagues_due(db, now + len(cards) // CARDS_READ_PER_SECOND)
    for league_id in due:
        core.wake(league_id)
