"""Stores what is due on a league's challenge ladders."""

from contextlib import suppress

from bot.league.base.change import transaction
from bot.league.base.member import THE_BOT
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.integrity import save_edition, with_edition
from bot.league.posts.announcements import tell
from bot.rules.challenges import Status
from bot.rules.competitions import rulings
from bot.rules.competitions.challenge_ladder.state import is_ladder, ladder_of, running_ladder
from bot.rules.competitions.challenge_ladder.timers import catch_up, next_due
from bot.rules.competitions.edition import Withdrawal
from bot.rules.competitions.kinds.challenge_ladder import replay
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.store import challenges, results


async def advance_ladders(services: Services, snapshot: Snapshot) -> Snapshot:
    """The caller holds the league's change lock. Gives the league as it then is."""
    ladders = [each.id for each in snapshot.facts.editions.values() if is_ladder(each)]
    for number in [each for each in ladders if snapshot.competitions.states[each].is_running]:
        for player in await compute(_removed_or_restored, snapshot, number):
            with suppress(Refusal):  # until their open report is settled
                await _follow_removal(services, snapshot, number, player)
            snapshot = await services.snapshot(snapshot.league.id)
        state = snapshot.competitions.states[number]
        at, now = await compute(next_due, state), services.now()
        # Nobody forfeits or slips while no game would count.
        if at is not None and at <= now and snapshot.season.dates.hold(now):
            with suppress(Refusal):  # a ladder too long to store must not hold up the league
                await _advance(services, snapshot, state)
            snapshot = await services.snapshot(snapshot.league.id)
    return snapshot


def _removed_or_restored(snapshot: Snapshot, number: int) -> list[int]:
    """Nobody can challenge a removed player, who would hold their place against everyone."""
    state, removed = snapshot.competitions.states[number], snapshot.standings.removed
    if (ladder := running_ladder(state)) is None:
        return []
    taken_off = {each.player for each in state.edition.withdrawals if each.is_removal}
    return sorted((ladder.places.keys() & removed) | (taken_off - removed))


async def _follow_removal(services: Services, snapshot: Snapshot, number: int, player: int) -> None:
    state = snapshot.competitions.states[number]
    if player in state.edition.withdrawn:
        kept = [each for each in state.edition.withdrawals if each.player != player]
        action, edition = "undo withdrawal", state.edition.changed(withdrawals=kept)
    else:
        withdrawal = Withdrawal(player=player, at=services.now(), is_removal=True)
        action, edition = "competition withdraw", rulings.withdraw(state, withdrawal)
    await compute(with_edition, snapshot, edition)
    async with transaction(services, snapshot, THE_BOT, action) as change:
        await save_edition(change, edition)
        change.log_edition(edition, players=[player])
        await tell(change, "withdrawal", number, player)


async def _advance(services: Services, snapshot: Snapshot, state: EditionState) -> None:
    league, old, now = snapshot.league, state.edition, services.now()
    async with services.store.read() as db:
        reports = await results.unconfirmed(db, league.id, *results.OPEN)
        posted = await challenges.posted(db, league.id, old.id)
    reported = {each.game.fixture_id for each in reports if each.game.fixture_id}
    # A season's start ends a break, as the bot's return does.
    season_began = max(snapshot.season.opens[0], snapshot.season.dates.starts or 0)
    listening_since = max(services.listening_since.get(league.guild_id, now), season_began)
    live = ladder_of(state.stages[0]).live
    edition = await compute(catch_up, state, now, reported, listening_since, live.keys() - posted)
    after = await compute(with_edition, snapshot, edition)
    slips = (await compute(replay, after.states[old.id].stages[0])).slips
    slipped = list(dict.fromkeys(s.player for s in reversed(slips) if s.at > old.ladder.as_of))
    silent = [each.missed[0] for each in edition.forfeits[len(old.forfeits) :]]
    async with transaction(services, snapshot, THE_BOT, "ladder clock") as change:
        await save_edition(change, edition)
        change.log_edition(edition, players=[*silent, *slipped], count=len(silent))
        for number, before in live.items():
            new = edition.ladder.challenges[number - 1]
            if new.step == before.step and new.due_at != before.due_at:
                await change.send("challenge", [old.id, number, Status.OPEN])
        if slipped:
            await tell(change, "slipped", edition.id, slipped)
