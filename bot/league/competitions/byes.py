"""A player of a Swiss asks for a round off."""

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.competitions.finding import find_edition, is_open
from bot.league.competitions.integrity import saving
from bot.league.competitions.rounds import is_swiss
from bot.league.teams.playing import require_speaker
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.state import EditionState
from bot.rules.competitions.swiss.rounds import cancel_bye, request_bye


def takes_requests(state: EditionState) -> bool:
    opens_with_swiss = isinstance(state.edition.definition.stages[0], SwissKind)
    return is_swiss(state) or (is_open(state) and opens_with_swiss)


async def ask_for_bye(
    context: LeagueContext,
    competition: str | None,
    number: int | None,
    who: Who | None,
    undo: bool,
) -> tuple[int, int, int]:
    """An organizer can ask for someone else. Gives the edition, the player and the round."""
    async with context.locked() as snapshot:
        player = enrolment.find(snapshot, who or context.actor).id
        own = snapshot.by_user.get(context.actor.user_id)
        if own is None or own.id != player:
            context.require_organizer()
        elif not context.is_organizer:
            require_speaker(snapshot, context.actor.user_id, player, "ask for a bye")
        state = find_edition(
            snapshot,
            competition,
            lambda each: takes_requests(each) and player in each.edition.entrants,
            f"with Swiss rounds that {snapshot.name(player)} is in",
        )
        edition = (cancel_bye if undo else request_bye)(state, player, number)
        before, after = (
            {each for facts in version.swiss for each in facts.bye_requests}
            for version in (state.edition, edition)
        )
        number = (before ^ after).pop().round
        async with saving(
            context, snapshot, edition, "undo bye" if undo else "bye", None
        ) as change:
            change.log_edition(edition, round=number, players=[player])
        return edition.id, player, number
