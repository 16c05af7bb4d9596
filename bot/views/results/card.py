"""A result's public card."""

from decimal import Decimal

from discord import ButtonStyle

from bot.league.base.timestamps import timestamp
from bot.queries.base import LeagueInfo
from bot.queries.results.match import Card, RatingMove
from bot.rules.ratings.base import RatingChange
from bot.rules.ratings.definitions import Results
from bot.rules.rulebook import Merit
from bot.store.leagues import League
from bot.store.results import OPEN, Result, State
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.message import AMBER, GREEN, GREY, RED, Button, Message, add_field, embed
from bot.views.ratings.systems import wording
from bot.views.results.disputes import versions
from bot.views.results.line_up import CROSS as CROSS
from bot.views.results.line_up import TICK as TICK
from bot.views.results.line_up import fitting, length, place, places, score
from bot.views.results.rematches import rematch_button
from bot.views.results.status import waiting_lines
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
    if may_count and (counts_for := counts_for_line(info, match.counts_for)):
        lines.append(counts_for)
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
        may_flag = with_buttons and len(game.players) > 2
        message.buttons = [[rematch_button(result), *(answer_buttons(result)[1:] * may_flag)]]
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


def _body(card: Card, with_buttons: bool, room: int) -> list[str]:
    """Where the result stands, after a list of the sides if the first line can't hold them."""
    match, result, game = card.match, card.match.result, card.match.result.game
    if result.state is State.CONFIRMED:
        return _confirmed(card, room)
    status = waiting_lines(match, with_buttons) if result.state in OPEN else ["It doesn't count."]
    if len(game.players) == 2:
        return status
    agreed = [match.reporter, *match.agreers] if result.state in OPEN else []
    objecting = match.objectors if result.state is State.DISPUTED else []
    room -= length("\n".join(status))
    return [*places(match.info, game, agreed, objecting, room), "", *status]


def _confirmed(card: Card, room: int) -> list[str]:
    """The rating changes. Among several sides, each has its player's place and score."""
    game = card.match.result.game
    for width in text.NAME_WIDTH, 20, 12:
        lines = rating_changes(card.match.info, card.moves, width)
        if len(game.sides) > 2:
            sides = (game.side_of(move.player) for move in card.moves)
            lines = [f"{place(s)}{score(s)} {line}" for s, line in zip(sides, lines, strict=True)]
        if fitting(lines, room) == lines:
            return lines
    return [*places(card.match.info, game, (), (), room - 50), "/history has each rating change."]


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
        lines += merit_working(info, step, rules.merit, rules.results, card.merit)
    return lines


def merit_working(
    info: LeagueInfo, step: RatingChange, rules: Merit, results: Results, merit: dict[int, Decimal]
) -> list[str]:
    won, second, *rest = sorted(step.game.sides, key=lambda side: side.place)
    losers = [player for side in (second, *rest) for player in side.players]
    rule = results.rule_for(won.score_against(second))
    rating = trimmed(sum(map(step.before, losers)) / len(losers))
    winner = "each winner" if won.players[1:] else text.name(info, won.players[0])
    loser = "each loser" if losers[1:] else text.name(info, losers[0])
    mean = "the losers' mean " if losers[1:] else ""
    return [
        f"Merit for {winner}: {mean}{rating} ÷ {trimmed(rules.divisor)} × "
        f"{trimmed(rule.winner_factor)} = {trimmed(merit[won.players[0]])}",
        f"Merit for {loser}: {trimmed(rule.consolation * 100)}% of that = "
        f"{trimmed(merit[losers[0]])}",
    ]
