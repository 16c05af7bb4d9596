"""Round robins in a league with a points table: they take its points, and then fill it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from bot.rules.competitions.definitions import Format
from bot.rules.competitions.edition import Status
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.stages import StageKind
from bot.rules.competitions.state import EditionState
from bot.rules.game import Game, Moment, Side
from bot.rules.scoring.definitions import Scoring
from bot.rules.scoring.payment import pay

F = TypeVar("F", bound=Format)

FORFEIT = 0  # in place of a match number


class RoundRobins(NamedTuple):
    """The part of a league's round robins that falls in one season."""

    players: frozenset[int]  # empty if the season has no round robin
    results: list[Game]  # in order. A forfeit is a game too, in which whoever missed it is second
    stages: Mapping[int, list[int]]  # by edition, in whichever season: which are round robins


def with_scoring(definition: F, scoring: Scoring | None) -> F:
    """Gives each round robin the league's points and tiebreaks, unless it has its own."""
    if scoring is None:
        return definition
    win, draw, loss = (pay(scoring, (*each, False)) for each in ((1, 1), (1, 2), (2, 1)))
    points = {"win": win, "draw": draw, "loss": loss} if win > loss else {}
    steps = dict.fromkeys("wins" if step == "countback" else step for step in scoring.tie_order)
    stages = []
    for stage in definition.stages:
        own, settings = stage.model_fields_set, dict[str, object]()
        settings |= {} if own & points.keys() else points
        settings |= {} if "tiebreaks" in own else {"tiebreaks": tuple(steps)}
        stages.append(stage.model_copy(update=settings) if _is_round_robin(stage) else stage)
    return definition.model_copy(update={"stages": tuple(stages)})


def round_robins_between(
    states: Iterable[EditionState], opens: Moment, closes: Moment
) -> RoundRobins:
    players, results, indexes = set[int](), list[Game](), dict[int, list[int]]()
    for state in states:
        edition = state.edition
        tables = [i for i in edition.table_stages if edition.definition.stages[i].is_round_robin]
        if edition.status is not Status.STARTED or not tables:
            continue
        indexes[edition.id] = tables
        # A start or a forfeit has only a time. In the very second that a season closes, it goes
        # with the edition's first game.
        order = state.games[0].id if state.games else closes[1] + opens[1] + 1
        stages = [stage for stage in state.stages if _is_round_robin(stage.definition)]
        settled = [
            (game.moment if game.id else (game.played_at, order), game)
            for stage in stages
            for game in _results(stage.fixtures)
        ]
        own = [game for moment, game in settled if opens < moment <= closes]
        is_over = sum(stage.is_finished for stage in stages) == len(tables)
        goes_on = not is_over or any(moment > closes for moment, _ in settled)
        if own or (goes_on and (edition.started_at or 0, order) <= closes):
            players.update(*(stage.seeds for stage in stages or state.stages))
            results += own
    return RoundRobins(frozenset(players), sorted(results), indexes)


def _is_round_robin(stage: StageKind) -> bool:
    return stage.has_table and stage.is_round_robin


def _results(fixtures: Iterable[Fixture]) -> Iterator[Game]:
    for fixture in fixtures:
        if fixture.games:
            yield fixture.games[0]
        elif fixture.settled_at is not None:
            sides = tuple(Side((p,), 1 if p == fixture.winner else 2) for p in fixture.players)
            yield Game(fixture.settled_at, FORFEIT, sides, fixture.id)
