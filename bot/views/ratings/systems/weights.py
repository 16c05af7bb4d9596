"""The words for a change of weight × (score − expected), which Elo and Glicko share."""

from collections.abc import Iterable

from bot.queries.base import LeagueInfo
from bot.rules.game import Game
from bot.rules.numbers import round_half_up
from bot.rules.ratings.base import RatingChange
from bot.rules.ratings.model import RatingModel
from bot.rules.ratings.working import PlayerWorking
from bot.views import text
from bot.views.results.line_up import length
from bot.views.text import trimmed

ROOM = 1024  # in a field of an embed
MOST_LINES = 20
NAME_WIDTH = 20


def sum_line(working: PlayerWorking) -> str:
    """Like "278.1 × (1 − 0.572) = +119.0"."""
    weight, change = trimmed(working.weight, 1), text.signed(working.change, 1)
    return f"{weight} × ({trimmed(working.score, 3)} − {trimmed(working.expected, 3)}) = {change}"


def working_lines(
    info: LeagueInfo, system: RatingModel, step: RatingChange, formula: str
) -> list[str]:
    """A line for each player. If that is too long, those who moved most and least stay."""
    if not (workings := system.workings(step)):
        return []
    by_size = sorted(workings, key=lambda each: abs(each.change))
    del by_size[MOST_LINES // 2 : -MOST_LINES // 2]
    lines = {each: _line(info, each) for each in workings if each in by_size}
    opening = [formula, *shape_notes(step.game, workings), *rounding_notes(system, step, lines)]
    while True:
        hidden = len(workings) - len(lines)
        closing = [f"… and {hidden} more. /history has everyone's own."] if hidden else []
        shown = [*opening, *lines.values(), *closing]
        if length("\n".join(shown)) <= ROOM:
            return shown
        del lines[by_size.pop(len(by_size) // 2)]


def rounding_notes(
    system: RatingModel, step: RatingChange, workings: Iterable[PlayerWorking]
) -> list[str]:
    if any(_rounds_otherwise(step, each.player, system.decimals) for each in workings):
        return ["Ratings keep their fractions, so a change above can look one off."]
    return []


def _line(info: LeagueInfo, working: PlayerWorking) -> str:
    unsure = "" if working.deviation is None else f" (±{text.rounded(working.deviation)})"
    return f"{text.name(info, working.player, NAME_WIDTH)}{unsure}: {sum_line(working)}"


def _rounds_otherwise(step: RatingChange, player: int, decimals: int) -> bool:
    """Whether a change such as 9.6 shows as +9, from 1983.8 to 1993.4."""
    before, after = (round_half_up(each.value, decimals) for each in step.ratings(player))
    return after - before != round_half_up(step.change(player), decimals)


def shape_notes(game: Game, workings: list[PlayerWorking]) -> list[str]:
    notes = []
    if len(workings) > len(game.sides):
        leaders = {side.players[0] for side in game.sides}
        means = [text.rounded(each.side_rating) for each in workings if each.player in leaders]
        figures = f": {' v '.join(means)}" if len(means) <= 4 else ""
        notes.append(f"A side has its players' mean rating{figures}.")
    if len(game.sides) > 2:
        weighted = "" if workings[0].deviation is None else " Surer ones count for more."
        notes.append(f"The score is averaged over the others: 1 if ahead, ½ if level.{weighted}")
    return notes
