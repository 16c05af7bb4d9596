"""The words for a change of weight × (score − expected), which Elo and Glicko share."""

from bot.queries.base import LeagueInfo
from bot.rules.game import Game
from bot.rules.numbers import round_half_up
from bot.rules.ratings.base import RatingChange
from bot.rules.ratings.model import RatingModel
from bot.rules.ratings.working import PlayerWorking
from bot.views import text
from bot.views.text import trimmed

ROOM = 1024  # in a field of an embed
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
    lines = {each: _line(info, each) for each in workings}
    opening, closing = [formula, *_shape_notes(step.game, workings)], []
    if any(_rounds_otherwise(step, each.player, system.decimals) for each in workings):
        opening.append("Ratings keep their fractions, so a change above can look one off.")
    by_size = sorted(workings, key=lambda each: abs(each.change))
    while len("\n".join([*opening, *lines.values(), *closing]).encode("utf-16-le")) > 2 * ROOM:
        del lines[by_size.pop(len(by_size) // 2)]
        closing = [f"…and {len(workings) - len(lines)} more. /history has everyone's own."]
    return [*opening, *lines.values(), *closing]


def _line(info: LeagueInfo, working: PlayerWorking) -> str:
    unsure = "" if working.deviation is None else f" (±{text.rounded(working.deviation)})"
    return f"{text.name(info, working.player, NAME_WIDTH)}{unsure}: {sum_line(working)}"


def _rounds_otherwise(step: RatingChange, player: int, decimals: int) -> bool:
    """Whether a change such as 9.6 shows as +9, from 1983.8 to 1993.4."""
    before, after = (round_half_up(each.value, decimals) for each in step.ratings(player))
    return after - before != round_half_up(step.change(player), decimals)


def _shape_notes(game: Game, workings: list[PlayerWorking]) -> list[str]:
    notes = []
    if len(workings) > len(game.sides):
        means = {game.side_of(each.player): text.rounded(each.side_rating) for each in workings}
        figures = f": {' v '.join(means.values())}" if len(means) <= 4 else ""
        notes.append(f"A side has its players' mean rating{figures}.")
    if len(game.sides) > 2:
        weighted = "" if workings[0].deviation is None else " Surer ones count for more."
        notes.append(f"The score is averaged over the others: 1 if ahead, ½ if level.{weighted}")
    return notes
