"""What an open report's card says it is waiting for."""

from bot.league.base.timestamps import timestamp
from bot.queries.results.match import Match
from bot.store.results import State
from bot.views import text
from bot.views.results.line_up import CROSS, TICK


def waiting_lines(match: Match, with_buttons: bool) -> list[str]:
    verb = "press" if with_buttons else "react"
    lines = (_of_duel if len(match.result.game.players) == 2 else _of_many)(match, verb)
    if unlinked := match.awaited_without_accounts:
        names = text.names(match.info, unlinked)
        lines.append(f"An organizer answers for {names} (no Discord account).")
    return lines


def still_needed(match: Match) -> str:
    """Like "2 more players agree"."""
    game, missing = match.result.game, match.sides_missing
    if len(game.sides) == 2:
        return "one opponent agrees"
    noun = "player" if len(game.players) == len(game.sides) else "side"
    noun = "team" if match.info.rules.results.competitors == "teams" else noun
    return f"{text.count(missing, f'more {noun}')} {'agrees' if missing == 1 else 'agree'}"


def _of_duel(match: Match, verb: str) -> list[str]:
    info, state = match.info, match.result.state
    reporter = text.bold(info, match.reporter)
    opponent = "An organizer" if match.needs_organizer else text.names(info, match.awaited)
    if state is State.DISPUTED:
        return [
            f"This is disputed, and the organizers have been told. {opponent} can say why "
            f"with /dispute, or still confirm with {TICK}. {reporter} can /cancel."
        ]
    if state is State.EXPIRED:
        until = timestamp(match.last_answer_at)
        return [
            f"No answer came, so it doesn't count. {opponent} can still confirm with {TICK} "
            f"until {until}; after that, only an organizer can. {reporter} can /cancel."
        ]
    if info.rules.has_teams and info.rules.roster.captains_only and not match.needs_organizer:
        opponent = f"The captain of {opponent}"
    return [f"{opponent}: {verb} {TICK} to confirm, or {CROSS} if it is wrong."]


def _of_many(match: Match, verb: str) -> list[str]:
    info, state = match.info, match.result.state
    reporter = text.bold(info, match.reporter)
    if state is State.DISPUTED:
        return [
            f"This is disputed, and the organizers have been told. It can't be confirmed while a "
            f"{CROSS} stands. {text.names(info, match.objectors)} can say why with /dispute, or "
            f"take it back with {TICK}. {reporter} can /cancel."
        ]
    waiting = f"Waiting for {text.names(info, match.awaited)}." if match.awaited else ""
    if state is State.EXPIRED:
        return [
            f"Too few answered, so it doesn't count. It still will if {still_needed(match)} by "
            f"{timestamp(match.last_answer_at)}. {waiting} {reporter} can /cancel."
        ]
    return [
        f"It counts when {still_needed(match)}. {waiting}",
        f"{verb.capitalize()} {TICK} to agree, or {CROSS} if it is wrong.",
    ]
