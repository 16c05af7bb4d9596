"""The view of each stage kind. No other view asks which kind a stage is."""

from typing import Any

from bot.rules.competitions.definitions import Format
from bot.rules.competitions.kinds.challenge_ladder import ChallengeLadder
from bot.rules.competitions.kinds.divisions import Divisions
from bot.rules.competitions.kinds.double_elimination import DoubleElimination
from bot.rules.competitions.kinds.groups import Groups
from bot.rules.competitions.kinds.knockout import Knockout
from bot.rules.competitions.kinds.ladder import Ladder
from bot.rules.competitions.kinds.round_robin import RoundRobin
from bot.rules.competitions.kinds.swiss import ChessSwiss, Swiss
from bot.rules.competitions.kinds.title_match import TitleMatch
from bot.rules.competitions.stages import StageKind
from bot.views.competitions.kinds.base import StageView
from bot.views.competitions.kinds.challenge_ladder import ChallengeLadderView
from bot.views.competitions.kinds.double_elimination import DoubleEliminationView
from bot.views.competitions.kinds.groups import DivisionsView, GroupsView
from bot.views.competitions.kinds.knockout import KnockoutView
from bot.views.competitions.kinds.ladder import LadderView
from bot.views.competitions.kinds.round_robin import RoundRobinView
from bot.views.competitions.kinds.swiss import SwissView
from bot.views.competitions.kinds.title_match import TitleMatchView

STAGE_VIEWS: dict[type[StageKind], type[StageView[Any]]] = {
    RoundRobin: RoundRobinView,
    Knockout: KnockoutView,
    DoubleElimination: DoubleEliminationView,
    Ladder: LadderView,
    TitleMatch: TitleMatchView,
    Swiss: SwissView,
    ChessSwiss: SwissView,
    Groups: GroupsView,
    Divisions: DivisionsView,
    ChallengeLadder: ChallengeLadderView,
}


def view_of(rules: StageKind, is_last: bool) -> StageView[Any]:
    return STAGE_VIEWS[type(rules)](rules, is_last)


def format_in_words(definition: Format) -> str:
    """Like "qualifier, then knockout of 8 (first to 2)"."""
    parts = []
    for stage in definition.stages:
        view = view_of(stage, stage is definition.stages[-1])
        parts.append(" ".join(filter(None, (view.name(), view.size(), view.details()))))
    return ", then ".join(parts)
