"""The words for competitions and their fixtures that the site's pages share."""

from zoneinfo import ZoneInfo

from bot.league.base.times import show_end
from bot.rules.calendar import local
from bot.rules.competitions.brackets import Bracket
from bot.rules.competitions.definitions import Format
from bot.rules.competitions.edition import Status
from bot.rules.competitions.fixtures import Fixture, FixtureState, Vacancy
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.standings import Standing
from bot.rules.competitions.state import EditionState
from bot.views import text
from bot.views.competitions.kinds import format_in_words, view_of
from bot.views.competitions.tiebreaks import TIEBREAKS, figure, lead_in_words
from bot.views.competitions.wording import bonus_note, ordinal, place_name

__all__ = [
    "TIEBREAKS",
    "bonus_note",
    "figure",
    "format_in_words",
    "lead_in_words",
    "ordinal",
    "place_name",
    "show_end",
]

VACANCIES = {Vacancy.BYE: "Bye", Vacancy.UNDECIDED: "To be decided"}
MARKS = {"up": "goes up", "down": "goes down", "through": "goes on"}
SIGNS = {"up": "▲", "down": "▼", "through": "●"}
_LETTERS = {"won": "W", "drew": "D", "lost": "L", "bye": "bye", "open": "·"}
_AS_POINTS = {"W": "1", "D": "½", "L": "0"}


def sentence_case(words: str) -> str:
    return words[:1].upper() + words[1:]


def stage_name(stage: StageState) -> str:
    return sentence_case(view_of(stage.definition, stage.is_last).name())


def short_format(definition: Format) -> str:
    """Like "Swiss, then knockout"."""
    stages = definition.stages
    names = (view_of(each, each is stages[-1]).name() for each in stages)
    return sentence_case(", then ".join(names))


def progress(state: EditionState) -> str:
    """How far it has come, like "Round 2 of 5"."""
    if not state.is_running:
        waiting = {Status.OPEN: "Taking entries", Status.CANCELLED: "Cancelled"}
        return waiting.get(state.edition.status, "Finished")
    stage = state.stages[-1]
    name = next((each.round_name for each in stage.fixtures if not each.is_settled), None)
    if not stage.definition.has_table:
        return name if name and isinstance(stage.definition, Bracket) else "Under way"
    if name is None:
        return f"After round {len(stage.rounds)} of {stage.round_count}"
    return f"Round {stage.current_round} of {stage.round_count}"


def outcome(fixture: Fixture, player: int) -> str:
    """One of "won", "drew", "lost", "bye" and "open"."""
    if not fixture.is_settled:
        return "open"
    if fixture.state is FixtureState.BYE:
        return "bye"
    if fixture.winner == player:
        return "won"
    return "lost" if fixture.absences or fixture.winner is not None else "drew"


def letter(fixture: Fixture, player: int) -> str:
    """One character for a player's result, for a cell of a table."""
    if fixture.absences:
        return "−" if fixture.missed_by(player) else "+"
    return _LETTERS[outcome(fixture, player)]


def score(fixture: Fixture, player: int) -> str:
    """The games won in a longer tie, or else the game's score, or else its letter."""
    if fixture.absences:
        return letter(fixture, player)
    if not fixture.games:
        return ""
    if (fixture.wins_needed or 1) > 1:
        return str(fixture.wins(player))
    if (scored := fixture.games[-1].side_of(player).score) is not None:
        return text.trimmed(scored)
    return letter(fixture, player) if fixture.is_settled else "D"


def opponent(fixture: Fixture, player: int) -> int | None:
    return next((each for each in fixture.players if each != player), None)


def both_scores(fixture: Fixture, player: int) -> str:
    """Like "2-1", with the player's first. Empty if the game has no score."""
    own, other = score(fixture, player), opponent(fixture, player)
    return f"{own}-{score(fixture, other)}" if other and own[-1:].isdigit() else ""


def versus(fixture: Fixture) -> str:
    """What stands between two names: the score so far, or "v"."""
    scores = [score(fixture, player) for player in fixture.players]
    if not any(scores):
        return "v" if scores[1:] else ""
    return (" " if fixture.absences else "-").join(_AS_POINTS.get(each, each) for each in scores)


def time_of_day(at: int, zone: ZoneInfo) -> str:
    return f"{local(at, zone):%H:%M}"


def has_place(row: Standing, is_bracket: bool) -> bool:
    """Whether a row has a place to show. Those still in a bracket have none yet."""
    return not (is_bracket and (row.is_playing or row.mark))
