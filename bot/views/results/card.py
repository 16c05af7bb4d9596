"""A result's public card."""

from typing import assert_never

from discord import ButtonStyle

from bot.league.base.timestamps import timestamp
from bot.queries.base import LeagueInfo
from bot.queries.results.match import Card, RatingMove
from bot.store.leagues import League
from bot.store.results import OPEN, Result, State
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.message import AMBER, GREEN, GREY, RED, Button, Message, add_field, embed
from bot.views.ratings.systems import wording
from bot.views.results.disputes import versions
from bot.views.text import trimmed

TICK, CROSS = "✅", "❌"
# Edits to old messages are rationed, so only so many of the latest cards follow a correction.
CARDS_KEPT_CURRENT = 20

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
    lines += ["", *_status(card, with_buttons), *_remarks(card)]
    if may_count and match.is_in_closed_season:
        counts = "It counts" if result.state is State.CONFIRMED else "If confirmed, it counts"
        season = match.season.number
        lines.append(f"{counts} in the final table of season {season}, which is closed.")
    lines.append(text.aside(f"Played {timestamp(game.played_at)}"))
    made = embed(f"Match #{game.id}: {status}", lines, info.league.name, colour)
    add_field(made, "Working", _working(card))
    message = Message(embed=made)
    mentioned, users = mentions(info, match.awaited)
    if result.state is State.PENDING and users:
        message.content, message.ping_users = f"{mentioned}, is this right?", users
    if with_buttons and result.state in OPEN:
        message.buttons = [answer_buttons(result, ButtonStyle.success)]
    return message


def answer_buttons(result: Result, style: ButtonStyle = ButtonStyle.secondary) -> list[Button]:
    return [
        Button(f"{TICK} Confirm", result.league_id, "confirm", (result.game.id,), style),
        Button(f"{CROSS} Not right", result.league_id, "reject", (result.game.id,)),
    ]


def mentions(info: LeagueInfo, players: list[int]) -> tuple[str, list[int]]:
    """The mentions of those players who have an account, and the accounts."""
    known = (info.players.get(player) for player in players)
    users = [player.user_id for player in known if player and player.user_id]
    return " ".join(f"<@{user}>" for user in users), users


def old_cards_note(league: League) -> str:
    """A last line for the answer to a change that can move the figures on other cards."""
    if league.last_result <= CARDS_KEPT_CURRENT:
        return ""
    return "\n" + text.aside(
        f"The latest {CARDS_KEPT_CURRENT} cards follow this; older ones keep their figures. "
        "/history is always right."
    )


def rating_changes(info: LeagueInfo, moves: tuple[RatingMove, ...]) -> list[str]:
    """A line for each player. /versus shows the same lines for a game not yet played."""
    lines = []
    for player, before, after, regrouped, decimals in moves:
        line = f"{text.bold(info, player)} {text.moved(before, after, decimals)}"
        if regrouped:
            line += f" (after {text.signed(regrouped, decimals)} from regrouping earlier games)"
        lines.append(line)
    return lines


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
    lines = versions(card.match.info, result)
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
