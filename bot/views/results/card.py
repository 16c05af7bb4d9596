"""A result's public card."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import timestamp
from bot.league.results.lifecycle import last_answer_at
from bot.queries.base import LeagueInfo
from bot.queries.competitions.games import counts_for
from bot.queries.results.match import Card
from bot.rules.game import Game
from bot.rules.merit import merit_of
from bot.rules.numbers import exact, round_half_up
from bot.rules.ratings.banded import exchange
from bot.rules.ratings.base import RatingChange, Ratings
from bot.rules.ratings.definitions import Banded
from bot.rules.ratings.history import regrouping
from bot.rules.rulebook import Rulebook
from bot.store.leagues import League
from bot.store.results import OPEN, State
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.message import AMBER, GREEN, GREY, RED, Button, Message, add_field, embed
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


def card_message(card: Card, with_buttons: bool = False) -> Message:
    """It may take two fits, so call it off the event loop."""
    snapshot, result, game = card.snapshot, card.result, card.result.game
    status, colour = _LOOKS[result.state]
    lines = [text.sentence(snapshot, game, 100), *_purpose(card), "", *_status(card, with_buttons)]
    lines += _closed_season(card)
    lines.append(text.aside(f"Played {timestamp(game.played_at)}"))
    made = embed(f"Match #{game.id}: {status}", lines, snapshot.league.name, colour)
    message = Message(embed=made)
    if result.state is State.CONFIRMED:
        rules = snapshot.standings_of(game).rules
        add_field(made, "Working", _working(snapshot, rules, snapshot.step(game)))
    if result.state is State.PENDING and (opponent := snapshot.players[game.second].user_id):
        message.content, message.ping_users = f"<@{opponent}>, is this right?", [opponent]
    if with_buttons and result.state in OPEN:
        message.buttons = [
            [
                Button(
                    f"{TICK} Confirm", result.league_id, "confirm", (game.id,), ButtonStyle.success
                ),
                Button(f"{CROSS} Not right", result.league_id, "reject", (game.id,)),
            ]
        ]
    return message


def old_cards_note(league: League) -> str:
    """A last line for the answer to a change that can move the figures on other cards."""
    if league.last_result <= CARDS_KEPT_CURRENT:
        return ""
    return "\n" + text.aside(
        f"The latest {CARDS_KEPT_CURRENT} cards follow this; older ones keep their figures. "
        "/history is always right."
    )


def rating_changes(snapshot: Snapshot, ratings: Ratings, game: Game) -> list[str]:
    """A line for each player. /versus shows the same lines for a game not yet played."""
    index, decimals = ratings.index(game), ratings.setup.system.decimals
    step, lines = ratings.step(index), []
    for player in sorted((game.first, game.second), key=lambda each: each == game.loser):
        moved = text.moved(step.before(player), step.after(player), decimals)
        line = f"{text.bold(snapshot, player)} {moved}"
        if abs(regrouped := regrouping(ratings, index, player)) >= 0.5 / 10**decimals:
            line += f" (after {text.signed(regrouped, decimals)} from regrouping earlier games)"
        lines.append(line)
    return lines


def _purpose(card: Card) -> list[str]:
    state = card.result.state
    if state in (State.CANCELLED, State.VOID):
        return []
    counts = counts_for(card.snapshot, card.result.game, state is State.CONFIRMED)
    purpose = counts_for_line(LeagueInfo.of(card.snapshot), counts)
    return [purpose] if purpose else []


def _closed_season(card: Card) -> list[str]:
    snapshot, state = card.snapshot, card.result.state
    season = snapshot.season_at(card.result.game.moment).number
    if season == snapshot.season.number or state in (State.CANCELLED, State.VOID):
        return []
    counts = "It counts" if state is State.CONFIRMED else "If confirmed, it counts"
    return [f"{counts} in the final table of season {season}, which is closed."]


def _status(card: Card, with_buttons: bool) -> list[str]:
    snapshot, result, game = card.snapshot, card.result, card.result.game
    reporter, opponent = text.bold(snapshot, game.first), text.bold(snapshot, game.second)
    verb = "press" if with_buttons else "react"
    match result.state:
        case State.PENDING:
            lines = [f"{opponent}: {verb} {TICK} to confirm, or {CROSS} if it is wrong."]
        case State.DISPUTED:
            lines = [
                f"This is disputed, and the organizers have been told. {opponent} can say why "
                f"with /dispute, or still confirm with {TICK}. {reporter} can /cancel."
            ]
        case State.EXPIRED:
            until = timestamp(last_answer_at(snapshot.league, result))
            lines = [
                f"No answer came, so it doesn't count. {opponent} can still confirm with {TICK} "
                f"until {until}; after that, only an organizer can. {reporter} can /cancel."
            ]
        case State.CONFIRMED:
            lines = rating_changes(snapshot, snapshot.standings_of(game).ratings, game)
        case State.CANCELLED | State.VOID:
            lines = ["It doesn't count."]
    return lines + _remarks(card)


def _remarks(card: Card) -> list[str]:
    lines = versions(card.snapshot, card.result)
    if card.ruling:
        action = "result cancel" if card.result.state is State.CANCELLED else card.ruling.action
        lines.append(ruling_note(action, card.ruling.reason))
    elif card.result.source == "organizer":
        lines.append("Entered by an organizer.")
    if card.result.complaint and card.result.state is State.CONFIRMED:
        lines.append(
            "⚠️ A player has asked the organizers to look at this. It counts until they rule."
        )
    return lines


def ruling_note(action: str, reason: str | None, width: int = 300) -> str:
    verb = {
        "result edit": "Corrected",
        "result void": "Voided",
        "result restore": "Restored",
        "result resolve": "Confirmed",
        "result cancel": "Cancelled",
    }
    return f"{verb[action]} by an organizer" + (
        f": {text.one_line(reason, width)}" if reason else "."
    )


def _working(snapshot: Snapshot, rules: Rulebook, step: RatingChange) -> list[str]:
    winner, loser = step.game.winner, step.game.loser
    if winner is None or loser is None:
        return []
    lines = []
    if isinstance(rules.rating, Banded):
        sums = exchange(
            rules.rating, rules.results, step.before(winner), step.before(loser), step.game.score
        )
        limit, rule = sums.band.gap_up_to, sums.rule
        band = "top band" if limit is None else f"band up to {limit}"
        who = "underdog won" if sums.is_upset else "favourite won" if sums.gap else "level"
        base, bonus = trimmed(sums.base), trimmed(sums.compensation)
        lines = [
            f"Gap {trimmed(sums.gap)}, {band}, {who}: base {base}",
            f"Winner: {base} × factor {trimmed(rule.winner_factor)} + compensation {bonus} = "
            f"{trimmed(sums.winner_change)}",
            f"Loser: −{base} × factor {trimmed(rule.loser_factor)} + compensation {bonus} = "
            f"{trimmed(sums.loser_change)}",
            *_rounding(snapshot, step, rules.rating.decimals),
        ]
    if rules.merit:
        merit, rule = (
            merit_of(rules.merit, rules.results, step),
            rules.results.rule_for(step.game.score),
        )
        lines += [
            f"Merit for {text.name(snapshot, winner)}: {trimmed(step.before(loser))} ÷ "
            f"{trimmed(rules.merit.divisor)} × {trimmed(rule.winner_factor)} = "
            f"{trimmed(merit[winner])}",
            f"Merit for {text.name(snapshot, loser)}: {trimmed(rule.consolation * 100)}% of that = "
            f"{trimmed(merit[loser])}",
        ]
    return lines


def _rounding(snapshot: Snapshot, step: RatingChange, decimals: int) -> Iterator[str]:
    """Explains a change that is shown as +10 though its working comes to 9.2."""
    for player in step.game.first, step.game.second:
        before, after = step.before(player), step.after(player)
        shown = round_half_up(after, decimals) - round_half_up(before, decimals)
        if shown != round_half_up(exact(after) - exact(before), decimals):
            yield (
                f"{text.name(snapshot, player)} went from {trimmed(before)} to {trimmed(after)}, "
                f"which shows as {text.signed(shown, decimals)} once both are rounded."
            )
