"""Players who arrive after a Swiss has started."""

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.finding import edition_numbered
from bot.league.competitions.integrity import saving
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.engine import play
from bot.rules.competitions.state import EditionState
from bot.rules.competitions.swiss import rounds
from bot.rules.errors import Refusal


async def with_late_entrants(state: EditionState, edition: Edition, new: list[int]) -> Edition:
    """`edition` is the state's, perhaps with another cap."""
    first = rounds.add_late_entrant(await compute(play, edition, state.games), new[0])
    # The others differ only in their seeds, and a replay for each would be slow.
    return first.changed(entrants=[*first.entrants, *new[1:]])


async def pair_with_bye(
    context: LeagueContext, number: int, round_number: int, player: int, opponent: int
) -> int:
    """A late entrant plays `opponent`, who loses their bye."""
    context.require_organizer()
    async with context.locked() as snapshot:
        state = edition_numbered(snapshot, number)
        _require_unchanged(snapshot, state, round_number, opponent)
        edition = rounds.meet_the_bye(state, player)
        async with saving(context, snapshot, edition, "competition next", None) as change:
            change.log_edition(edition, round=round_number, players=[opponent, player])
        return number


def _require_unchanged(snapshot: Snapshot, state: EditionState, number: int, player: int) -> None:
    if rounds.has_the_bye(state) != player or len(state.stages[-1].rounds) != number:
        raise Refusal(
            f"{state.edition.name} has moved on, and {snapshot.name(player)} can no longer give "
            f"up a bye in round {number}."
        )
