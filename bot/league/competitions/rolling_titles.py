"""A nonstop title: the end of one run opens the next, which starts when its seeds lock."""

from bot.league.base.change import Change, transaction
from bot.league.base.member import THE_BOT
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.naming import new_edition
from bot.league.competitions.seeding import due_to_lock, seeds_now
from bot.league.posts.announcements import tell
from bot.rules import limits
from bot.rules.competitions import entries
from bot.rules.competitions.edition import Follows
from bot.rules.competitions.holders import Competitions
from bot.rules.competitions.rolling import carried_over, lock_time
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.store import editions


async def open_next_runs(change: Change, after: Competitions) -> None:
    """Opens one for each run that this change has ended."""
    snapshot = change.snapshot
    for title in snapshot.rules.titles:
        if title.rolling is None or title.key not in after.played:
            continue
        run = after.played[title.key][-1]
        locks_at = lock_time(title.rolling, run)
        before = snapshot.competitions.states.get(run.edition.id)
        if locks_at is None or not (before and before.is_running) or _is_long_past(run, locks_at):
            continue
        waiting = after.taking_entries(title.key)
        edition = (
            waiting.edition if waiting else new_edition(snapshot, after, title, None, locks_at)
        )
        # After a correction the run ends a second time; those who have left stay out.
        carried = [] if edition.follows else carried_over(run)
        edition = edition.changed(
            follows=Follows(run=run.edition.id, confirmed_at=change.now),
            entrants=list(dict.fromkeys([*carried, *edition.entrants])),
        )
        await editions.save(change.db, change.league_id, edition)
        after = Competitions(
            [*(s.edition for s in after.states.values() if s is not waiting), edition], after.games
        )


async def lock_due_seeds(services: Services, snapshot: Snapshot) -> Snapshot:
    """The caller holds the league's change lock. Gives the league as it then is."""
    while due := sorted(
        (at, number) for number, at in due_to_lock(snapshot).items() if at <= services.now()
    ):
        await _lock(services, snapshot, snapshot.competitions.states[due[0][1]], due[0][0])
        snapshot = await services.snapshot(snapshot.league.id)
    return snapshot


async def _lock(services: Services, snapshot: Snapshot, state: EditionState, at: int) -> None:
    seeds = await compute(seeds_now, snapshot, state, at)
    title = next(title for title in snapshot.rules.titles if title.key == state.edition.title)
    edition = state.edition.changed(definition=title)
    async with transaction(services, snapshot, THE_BOT, "seeds lock") as change:
        change.log_edition(edition)
        try:
            started = entries.start(edition, snapshot.competitions, seeds, at)
            limits.check_field(started)
            edition = started.changed(entered_at=at)
        except Refusal as refusal:
            edition = edition.changed(follows=None)
            change.params["stalled"] = True
            await tell(change, "stalled", edition.id, str(refusal))
        await editions.save(change.db, change.league_id, edition)


def _is_long_past(run: EditionState, locks_at: int) -> bool:
    """Whether the run was filled in afterwards, so the next began before the bot came."""
    return locks_at < (run.edition.entered_at or locks_at)
