"""The kinds of stage. Adding a class to `Stage` registers it."""

from typing import get_args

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

Stage = (
    RoundRobin
    | Knockout
    | DoubleElimination
    | Ladder
    | TitleMatch
    | Swiss
    | ChessSwiss
    | Groups
    | Divisions
    | ChallengeLadder
)

STAGE_KINDS: tuple[type[StageKind], ...] = get_args(Stage)
