"""A no-show: the claim, the opponent's answer and the organizer's decision."""

from bot.league.base.context import LeagueContext
from bot.league.base.timestamps import relative_timestamp, timestamp
from bot.league.challenges import closing
from bot.league.competitions.integrity import saving
from bot.league.meetings.steps import (
    add_step,
    challenge_of,
    out_of_date,
    read_open,
    side_of,
)
from bot.league.posts.announcements import tell
from bot.rules.challenges import Status
from bot.rules.competitions import rulings
from bot.rules.competitions.edition import Forfeit
from bot.rules.errors import Refusal
from bot.rules.meetings import GRACE_SECONDS, Step
from bot.store import meetings


async def claim(context: LeagueContext, number: int, time: int) -> None:
    async with context.change("no-show claim") as change:
        found = await read_open(change.db, change.snapshot, number)
        side = side_of(change.snapshot, found.meeting, context.actor.user_id)
        if found.claim and found.claim.side != side:
            raise Refusal(
                "Your opponent has claimed a no-show first. To tell the organizers your side, "
                "press Answer on that message or in /schedule."
            )
        if found.meeting.agreed_for != time or found.claim:
            raise out_of_date(change.snapshot, found)
        if change.now < (earliest := time + GRACE_SECONDS):
            raise Refusal(
                f"You can claim a no-show {GRACE_SECONDS // 60} minutes after the agreed time: "
                f"from {timestamp(earliest)} ({relative_timestamp(earliest)})."
            )
        if game := found.played:
            raise Refusal(f"Match #{game.id} has been reported for this game, so it is no no-show.")
        await add_step(change, found, Step("claim", side, change.now, (time,)))


async def answer(context: LeagueContext, number: int, words: str) -> None:
    async with context.change("no-show answer") as change:
        found = await read_open(change.db, change.snapshot, number)
        side = side_of(change.snapshot, found.meeting, context.actor.user_id)
        if not found.claim:
            raise out_of_date(change.snapshot, found)
        if found.claim.side == side:
            raise Refusal("That is your own side's claim. Your opponent may answer it.")
        if not words.strip():
            raise Refusal("Say what happened, in a few words.")
        await add_step(change, found, Step("answer", side, change.now, note=words.strip()))


async def retract(context: LeagueContext, number: int) -> None:
    async with context.change("undo no-show") as change:
        found = await read_open(change.db, change.snapshot, number)
        side = side_of(change.snapshot, found.meeting, context.actor.user_id)
        if not found.claim:
            raise out_of_date(change.snapshot, found)
        if found.claim.side != side:
            raise Refusal("Only the side that made the claim can take it back. You can answer it.")
        await add_step(change, found, Step("retract", side, change.now))


async def dismiss(context: LeagueContext, number: int, steps_seen: int) -> None:
    """Dismisses a no-show claim. The game is still to be played, at a new time."""
    async with context.ruling("no-show dismiss") as change:
        found = await read_open(change.db, change.snapshot, number)
        if len(found.steps) != steps_seen or not found.claim:
            raise out_of_date(change.snapshot, found)
        await meetings.set_time(change.db, change.league_id, number, None, change.now)
        await add_step(change, found, Step("dismiss", None, change.now))


async def uphold(context: LeagueContext, number: int, steps_seen: int) -> None:
    """Calls a friendly challenge off. No rating moves, as no game was played."""
    async with context.ruling("no-show uphold") as change:
        found = await read_open(change.db, change.snapshot, number)
        challenge = await challenge_of(change, found.meeting)
        if len(found.steps) != steps_seen or not challenge:
            raise out_of_date(change.snapshot, found)
        await closing.save(change, challenge._replace(status=Status.CANCELLED))
        await add_step(change, found, Step("uphold", None, change.now))


async def forfeit(context: LeagueContext, number: int, steps_seen: int, sides: list[int]) -> None:
    """Forfeits the game for these sides, as /competition forfeit would."""
    context.require_organizer()
    async with context.locked() as snapshot:
        async with context.store.read() as db:
            found = await read_open(db, snapshot, number)
        if len(found.steps) != steps_seen:
            raise out_of_date(snapshot, found)
        missed, fixture = [found.meeting.players[side] for side in sides], found.matchup.fixture
        assert fixture is not None
        ruling = Forfeit(fixture_id=fixture.id, missed=tuple(missed), at=context.now())
        edition = rulings.forfeit(snapshot.competitions.states[fixture.id.edition], ruling)
        reason = "No-show" if found.claim else "Not played in time"
        async with saving(context, snapshot, edition, "competition forfeit", reason) as change:
            await meetings.set_time(change.db, change.league_id, number, None, change.now)
            await add_step(change, found, Step("forfeit", None, change.now))
            change.log_edition(edition, round_name=fixture.round_name, players=missed, notice=False)
            await tell(change, "forfeit", edition.id, list(fixture.id))
