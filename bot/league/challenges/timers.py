"""Stores what is due on a league's challenge ladders."""

from contextlib import suppress

from bot.league.base.change import transaction
from bot.league.base.member import THE_BOT
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.integrity import save_edition, with_edition
from bot.league.posts.announcements import tell
from bot.rules.competitions.challenge_ladder.state import is_ladder
from bot.rules.competitions.challenge_ladder.timers import catch_up, next_due
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.store import results


async def advance_ladders(services: Services, snapshot: Snapshot) -> Snapshot:
    """The caller holds the league's change lock. Gives the league as it then is."""
    for number in [each.id for each in snapshot.facts.editions.values() if is_ladder(each)]:
        state = snapshot.competitions.states[number]
        if (at := await compute(next_due, state)) is not None and at <= services.now():
            with suppress(Refusal):  # a ladder too long to store must not hold up the league
                await _advance(services, snapshot, state)
            snapshot = await services.snapshot(snapshot.league.id)
    return snapshot


async def _advance(services: Services, snapshot: Snapshot, state: EditionState) -> None:
    async with services.store.read() as db:
        reports = await results.unconfirmed(db, snapshot.league.id, *results.OPEN)
    reported = {each.game.fixture_id for each in reports if each.game.fixture_id}
    edition = await compute(catch_up, state, services.now(), reported)
    slips = edition.ladder.slips[len(state.edition.ladder.slips) :]
    slipped = [each.player for each in reversed(slips) if each.places]
    silent = [each.missed[0] for each in edition.forfeits[len(state.edition.forfeits) :]]
    await compute(with_edition, snapshot, edition)
    async with transaction(services, snapshot, THE_BOT, "ladder clock") as change:
        await save_edition(change, edition)
        change.log_edition(edition, players=[*silent, *slipped], count=len(silent))
        if slipped:
            await tell(change, "slipped", edition.id, slipped)
