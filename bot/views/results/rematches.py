"""The questions that the Rematch button asks. A pod from the queue has the same for places."""

from discord import ButtonStyle

from bot.league.results.rematches import Rematch
from bot.queries.base import LeagueInfo
from bot.queries.paging import Page
from bot.rules.game import Side
from bot.store.results import Result
from bot.views import text
from bot.views.competitions.wording import ordinal
from bot.views.message import Button, Message, in_rows

# Four rows of five. The fifth row has the other buttons.
CHOICES_A_PAGE = 20
_NAME_WIDTH = 20


def rematch_button(result: Result) -> Button:
    return Button("Rematch", result.league_id, "rematch", (result.game.id,))


def rematch_question(info: LeagueInfo, rematch: Rematch, page_number: int = 1) -> Message:
    ask = _ask_outcome if len(rematch.game.sides) == 2 else _ask_place
    question, choices, others = ask(info, rematch)
    page = Page(choices, page_number, CHOICES_A_PAGE)
    if page.count > 1:
        others.append(_button(info, rematch, "More…", rematch.places, page.number % page.count + 1))
    rows = in_rows([*page.items], 5 if len(page.items) > 12 else 3)
    heading = "" if rematch.is_from_queue else f"Rematch of #{rematch.game.id}. "
    return Message(heading + question, buttons=[*rows, others])


def _ask_outcome(info: LeagueInfo, rematch: Rematch) -> tuple[str, list[Button], list[Button]]:
    index, rules = rematch.own_side, rematch.rules
    own, other = rematch.game.sides[index], rematch.game.sides[1 - index]
    who = "We" if len(own.players) > 1 or rules.competitors == "teams" else "I"
    won, lost = rematch.with_next(index), rematch.with_next(1 - index)
    level = [key for key in rules.scores if len(set(key.split("-"))) == 1]
    wins = [key for key in rules.scores if key not in level]
    outcomes = [
        (f"{who} won", won, wins),
        (f"{who} lost", lost, ["-".join(key.split("-")[::-1]) for key in wins]),
        *([("A draw", rematch.with_rest_level(), level)] if rules.draws else []),
    ]
    choices = [
        _button(info, rematch, f"{label} {score}".strip(), places, score=score)
        for label, places, scores in outcomes
        for score in (scores if rules.scores else [""])
    ]
    question = f"How did it go against {text.names(info, [*other.players])}?"
    if own.score is not None and not rules.scores:
        question += "\n" + text.aside("To give the score too, use /report.")
    return question, choices, []


def _ask_place(info: LeagueInfo, rematch: Rematch) -> tuple[str, list[Button], list[Button]]:
    sides, placed = rematch.game.sides, rematch.placed
    in_old_order = sorted(rematch.unplaced, key=lambda index: sides[index].place)
    choices = [
        _button(info, rematch, _label(info, sides[index]), rematch.with_next(index))
        for index in in_old_order
    ]
    if rematch.rules.winner_only:
        draw = _button(info, rematch, "A draw", rematch.with_rest_level())
        return "Who won?", choices, [draw] if rematch.rules.draws else []
    if not placed:
        same = _button(info, rematch, "The same order again", rematch.as_before)
        question = "Who won? Tap each in the order they finished. For a tie, use /placings."
        others = [] if rematch.is_from_queue else [same._replace(style=ButtonStyle.primary)]
        return question, choices, others
    so_far = [
        f"{ordinal(place)} {text.one_line(_label(info, sides[index]), _NAME_WIDTH)}"
        for place, index in enumerate(placed, 1)
    ]
    others = [
        _button(info, rematch, "Undo", rematch.without_last()),
        _button(info, rematch, "The rest are level", rematch.with_rest_level()),
        _button(info, rematch, "The rest: DNF", rematch.with_rest_dnf()),
    ]
    return f"So far: {', '.join(so_far)}.\nWho came {ordinal(len(placed) + 1)}?", choices, others


def _label(info: LeagueInfo, side: Side) -> str:
    return " + ".join(text.clip(info.name(player), _NAME_WIDTH) for player in side.players)


def _button(
    info: LeagueInfo, rematch: Rematch, label: str, places: str, page: int = 1, score: str = ""
) -> Button:
    action = "queue-places" if rematch.is_from_queue else "rematch"
    return Button(label, info.league.id, action, (rematch.game.id, places, page, score))
