"""A result's public card."""

from typing import assert_never

from discord import ButtonStyle

from bot.league.base.timestamps import timestamp
from bot.queries.base import LeagueInfo
from bot.queries.results.match import Card, Match, RatingMove
from bot.store.leagues import League
from bot.store.results import OPEN, Result, State
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.message import AMBER, GREEN, GREY, RED, Button, Message, add_field, embed
from bot.views.ratings.systems import wording
from bot.views.results.disputes import versions
from bot.views.results.line_up import CROSS as CROSS
from bot.views.results.line_up import TICK as TICK
from bot.views.results.line_up import fitting, length, places
from bot.views.results.rematches import rematch_button
from bot.views.text import trimmed

# Edits to old messages are rationed, so only so many of the latest cards follow a correction.
CARDS_KEPT_CURRENT = 20
DESCRIPTION_ROOM = 4000
MOST_MENTIONS = 32

_LOOKS = {
    State.PENDING: ("waiting for confirmation", AMBER),
    State.CONFIRMED: ("confirmed", GREEN),
    State.DISPUTED: ("disputed", RED),
    State.EXPIRED: ("expired", GREY),
    State.CANCELLED: ("cancelled", GREY),
    State.VOID: ("void", GREY),
}
_RULINGS = {
    "result edit": "Corrected",
    "result void": "Voided",
    "result restore": "Restored",
    "result resolve": "Confirmed",
    "result cancel": "Cancelled",
}


def card_message(card: Card, with_buttons: bool = False) -> Message:
    match = card.match
    info, result, game = match.info, match.result, match.result.game
    status, colour = _LOOKS[result.state]
    may_count = result.state not in (State.CANCELLED, State.VOID)
    lines = [text.sentence(info, game, 100)]
    if may_count and match.counts_for:
        lines.append(counts_for_line(info, match.counts_for))
    if result.note:
        lines.append(f"📝 {text.note(result.note)}")
    heading, lines = lines, _remarks(card)
    if may_count and match.is_in_closed_season:
        counts = "It counts" if result.state is State.CONFIRMED else "If confirmed, it counts"
        season = match.season.number
        lines.append(f"{counts} in the final table of season {season}, which is closed.")
    lines.append(text.aside(f"Played {timestamp(game.played_at)}"))
    room = DESCRIPTION_ROOM - length("\n".join(heading + lines))
    lines = [*heading, "", *_body(card, with_buttons, room), *lines]
    made = embed(f"Match #{game.id}: {status}", lines, info.league.name, colour)
    add_field(made, "Working", fitting(_working(card), 1024))
    message = Message(embed=made)
    mentioned, users = mentions(info, game.players[1:])
    if result.state is State.PENDING and users:
        message.content, message.ping_users = f"{mentioned}, is this right?", users
    if with_buttons and result.state in OPEN:
        message.buttons = [answer_buttons(result, ButtonStyle.success)]
    elif result.state is State.CONFIRMED:
        message.buttons = [[rematch_button(result)]]
    return message


def answer_buttons(result: Result, style: ButtonStyle = ButtonStyle.secondary) -> list[Button]:
    return [
        Button(f"{TICK} Confirm", result.league_id, "confirm", (result.game.id,), style),
        Button(f"{CROSS} Not right", result.league_id, "reject", (result.game.id,)),
    ]


def mentions(info: LeagueInfo, players: list[int]) -> tuple[str, list[int]]:
    """The mentions of these players' accounts, as many as a message has room for, and them all."""
    users = [*dict.fromkeys(user for player in players for user in info.accounts_of(player))]
    more = f" and {len(users) - MOST_MENTIONS} more" if len(users) > MOST_MENTIONS else ""
    return " ".join(f"<@{user}>" for user in users[:MOST_MENTIONS]) + more, users


def old_cards_note(league: League) -> str:
    """A last line for the answer to a change that can move the figures on other cards."""
    if league.last_result <= CARDS_KEPT_CURRENT:
        return ""
    return "\n" + text.aside(
        f"The latest {CARDS_KEPT_CURRENT} cards follow this; older ones keep their figures. "
        "/history is always right."
    )


def rating_changes(
    info: LeagueInfo, moves: tuple[RatingMove, ...], width: int = text.NAME_WIDTH
) -> list[str]:
    """A line for each player. /versus shows the same lines for a game not yet played."""
    lines = []
    for player, before, after, regrouped, decimals, provisional in moves:
        moved = text.moved(before, after, decimals, provisional)
        line = f"{text.bold(info, player, width)} {moved}"
        if regrouped:
            line += f" (after {text.signed(regrouped, decimals)} from regrouping earlier games)"
        lines.append(line)
    return lines


def still_needed(match: Match) -> str:
    """Like "2 more players agree"."""
    game, missing = match.result.game, match.sides_missing
    if len(game.sides) == 2:
        return "one opponent agrees"
    noun = "player" if len(game.players) == len(game.sides) else "side"
    noun = "team" if match.info.rules.results.competitors == "teams" else noun
    return f"{text.count(missing, f'more {noun}')} {'agrees' if missing == 1 else 'agree'}"


def _body(card: Card, with_buttons: bool, room: int) -> list[str]:
    """Where the result stands. For more than two players, it also lists every side."""
    match, result = card.match, card.match.result
    if len(result.game.players) == 2:
        return _status(card, with_buttons) + _stand_ins(match)
    if result.state is State.CONFIRMED:
        status = fitting(rating_changes(match.info, card.moves, _width(card)), room * 3 // 5)
    elif result.state in OPEN:
        status = _status_of_many(match, with_buttons) + _stand_ins(match)
    else:
        status = _status(card, with_buttons)
    if len(result.game.players) <= 4 and len(result.game.sides) == 2 and result.state not in OPEN:
        return status  # the first line has said it all
    agreed = [match.reporter, *match.agreers] if result.state in OPEN else []
    objecting = match.objectors if result.state is State.DISPUTED else []
    room -= length("\n".join(status))
    return [*places(match.info, result.game, agreed, objecting, room), "", *status]


def _width(card: Card) -> int:
    return text.NAME_WIDTH if len(card.moves) <= 12 else 16


def _status_of_many(match: Match, with_buttons: bool) -> list[str]:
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
    verb = "Press" if with_buttons else "React"
    return [
        f"It counts once {still_needed(match)}. {waiting}",
        f"{verb} {TICK} to agree, or {CROSS} if it is wrong.",
    ]


def _stand_ins(match: Match) -> list[str]:
    unlinked = match.awaited_without_accounts if match.result.state in OPEN else []
    names = text.names(match.info, unlinked)
    return [f"An organizer answers for {names} (no Discord account)."] if unlinked else []


def _status(card: Card, with_buttons: bool) -> list[str]:
    info, state = card.match.info, card.match.result.state
    reporter, awaited = text.bold(info, card.match.reporter), text.names(info, card.match.awaited)
    match state:
        case State.PENDING:
            verb = "press" if with_buttons else "react"
            return [f"{awaited}: {verb} {TICK} to confirm, or {CROSS} if it is wrong."]
        case State.DISPUTED:
            return [
                f"This is disputed, and the organizers have been told. {awaited} can say why "
                f"with /dispute, or still confirm with {TICK}. {reporter} can /cancel."
            ]
        case State.EXPIRED:
            until = timestamp(card.match.last_answer_at)
            return [
                f"No answer came, so it doesn't count. {awaited} can still confirm with {TICK} "
                f"until {until}; after that, only an organizer can. {reporter} can /cancel."
            ]
        case State.CONFIRMED:
            return rating_changes(info, card.moves)
        case State.CANCELLED | State.VOID:
            return ["It doesn't count."]
        case _:
            assert_never(state)


def _remarks(card: Card) -> list[str]:
    result = card.match.result
    lines = fitting(versions(card.match.info, result), 800)
    if card.ruling:
        action = "result cancel" if result.state is State.CANCELLED else card.ruling.action
        lines.append(ruling_note(action, card.ruling.reason))
    elif result.source == "organizer":
        lines.append("Entered by an organizer.")
    if result.complaint and result.state is State.CONFIRMED:
        lines.append(
            "⚠️ A player has asked the organizers to look at this. It counts until they rule."
        )
    return lines


def ruling_note(action: str, reason: str | None, width: int = 300) -> str:
    why = f": {text.one_line(reason, width)}" if reason else "."
    return f"{_RULINGS[action]} by an organizer{why}"


def _working(card: Card) -> list[str]:
    info, step, rules = card.match.info, card.match.step, card.match.season.rules
    if step is None:
        return []
    lines = wording(rules.rating).working(info, step, rules.results)
    if rules.merit and card.merit:
        (winner, earned), (loser, consolation) = card.merit.items()
        rule = rules.results.rule_for(step.game.duel.score)
        lines += [
            f"Merit for {text.name(info, winner)}: {trimmed(step.before(loser))} ÷ "
            f"{trimmed(rules.merit.divisor)} × {trimmed(rule.winner_factor)} = {trimmed(earned)}",
            f"Merit for {text.name(info, loser)}: {trimmed(rule.consolation * 100)}% of that = "
            f"{trimmed(consolation)}",
        ]
    return lines
