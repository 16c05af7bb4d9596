"""A one-off competition's format, as an organizer types it."""

import re
from dataclasses import dataclass
from typing import get_args

from pydantic import ValidationError

from bot.rules.competitions.brackets import Report
from bot.rules.competitions.definitions import Format
from bot.rules.competitions.kinds import STAGE_KINDS
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.stages import StageKind
from bot.rules.competitions.swiss.standings import SwissTiebreak
from bot.rules.competitions.table import Tiebreak
from bot.rules.errors import Refusal
from bot.rules.faults import describe_fault

_ADVICE = "round robin, then knockout of 4"
EXAMPLES = (
    *(example for kind in STAGE_KINDS for example in kind.examples),
    "qualifier, then round robin of 5",
    _ADVICE,
    "swiss, then knockout of 8",
    "groups of 4, then knockout of 8",
    "double round robin groups of 4, then knockout of 8",
    "groups of 4, then double elimination of 8",
    "round robin, then title match",
    "ladder, then title match",
)

_KINDS = {name: kind for kind in STAGE_KINDS for name in kind.names}
_ENDINGS = {words: settings for kind in STAGE_KINDS for words, settings in kind.endings.items()}
_ENDING = "|".join(_ENDINGS)
_STAGE = re.compile(
    rf"(?:(\d{{1,3}}) )?({'|'.join(_KINDS)})(?: of (\d{{1,4}}))?((?: (?:{_ENDING}))*)"
)


@dataclass(frozen=True)
class TypedFormat:
    stages: str | None = None
    points: str | None = None  # of its round robins
    tiebreaks: str | None = None
    first_to: int | None = None  # in its title match, or else in every tie
    finals_first_to: int | None = None  # in its last knockout or double elimination
    report: Report | None = None  # in every tie
    # Of its Swiss stages, under the names that a rules file gives them.
    rounds: int | None = None
    clock: int | None = None
    pair_next: str | None = None
    requested_byes: int | None = None


def parse_format(typed: TypedFormat) -> Format:
    parts = re.split(r",|\bthen\b", _plain(typed.stages or ""))
    stages = [_stage(part.strip()) for part in parts if part.strip()]
    if any(kind.size_setting != "size" and "size" not in own for kind, own in stages[1:]):
        raise Refusal("After another stage, say how many there are, as in: 2 groups of 4.")
    tables = [(kind, settings) for kind, settings in stages if kind.has_table]
    if (typed.points or typed.tiebreaks) and not tables:
        raise Refusal("Only a round robin or a Swiss has points and tiebreaks. Leave them out.")
    for kind, settings in tables:
        settings |= _points(typed.points) if typed.points else {}
        settings |= {"tiebreaks": _tiebreaks(typed.tiebreaks, kind)} if typed.tiebreaks else {}
    _set_ties(stages, typed)
    _add_swiss_settings(typed, stages)
    try:
        return Format.model_validate({"stages": [settings for _, settings in stages]})
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "extra_forbidden":
            raise Refusal(
                "Only a knockout has a third place, and a title match has no size. "
                "Nor has a challenge ladder. "
                '"in order" is for round robins, "with 2 up" for divisions, and "without reset" '
                "for double elimination."
            ) from None
        cause = describe_fault(fault)
        if fault["type"] != "value_error":
            cause = f"its {str(fault['loc'][-1]).replace('_', ' ')} {cause}"
        raise Refusal(f"That format can't be played: {cause}. Try: {_ADVICE}.") from None


def _set_ties(stages: list[tuple[type[StageKind], dict[str, object]]], typed: TypedFormat) -> None:
    """Adds how long ties are, and how they are reported, to the stages' settings."""
    if typed.first_to:
        ties = [(kind, settings) for kind, settings in stages if "wins_needed" in kind.model_fields]
        if not ties:
            raise Refusal("That format has one game a fixture. Leave first_to out.")
        for _, settings in ties[-1:] if ties[-1][0].is_title_match else ties:
            settings["wins_needed"] = typed.first_to
    if typed.finals_first_to:
        brackets = [own for kind, own in stages if "finals_first_to" in kind.model_fields]
        if not brackets:
            raise Refusal(
                "Only a knockout or a double elimination has finals. Leave finals_first_to out."
            )
        brackets[-1]["finals_first_to"] = typed.finals_first_to
    if typed.report:
        brackets = [own for kind, own in stages if "report" in kind.model_fields]
        if not brackets:
            raise Refusal("In that format each fixture is one result anyway. Leave report out.")
        for settings in brackets:
            settings["report"] = typed.report


def _add_swiss_settings(
    typed: TypedFormat, stages: list[tuple[type[StageKind], dict[str, object]]]
) -> None:
    keys = "rounds", "clock", "pair_next", "requested_byes"
    given = {key: value for key in keys if (value := getattr(typed, key)) is not None}
    swiss = [settings for kind, settings in stages if issubclass(kind, SwissKind)]
    if given and not swiss:
        raise Refusal("Only a Swiss has the options rounds, clock, pair and byes. Leave them out.")
    for settings in swiss:
        settings |= given


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[-_]", " ", text.lower()).split())


def _stage(words: str) -> tuple[type[StageKind], dict[str, object]]:
    found = _STAGE.fullmatch(re.sub(r"^top (?=\d)", "knockout of ", words))
    if not found:
        raise Refusal(f'"{words}" is no format I know. Pick from the list, or try: {_ADVICE}.')
    count, name, size, endings = found.groups()
    kind = _KINDS[name]
    settings = {"kind": kind.model_fields["kind"].default, **kind.names[name]}
    if size:
        settings[kind.size_setting] = int(size)
    if count:
        if not size or kind.size_setting == "size":
            raise Refusal("A number goes only before groups or divisions, as in: 2 groups of 4.")
        settings["size"] = int(count) * int(size)
    for ending in re.findall(_ENDING, endings):
        settings |= _ENDINGS[ending]
    return kind, settings


def _points(text: str) -> dict[str, object]:
    amounts = re.split(r"\s*[-–,;]\s*|\s+", text.strip())
    if len(amounts) != 3:
        raise Refusal("Give the points for a win, a draw and a loss, like 3-1-0.")
    return dict(zip(("win", "draw", "loss"), amounts, strict=True))


def _tiebreaks(text: str, kind: type[StageKind]) -> list[str]:
    keys = *get_args(Tiebreak), "seed"
    if issubclass(kind, SwissKind):
        keys = *get_args(SwissTiebreak), "seed"
    known = {key.replace("_", ""): key for key in keys}
    wanted = []
    for name in map(_plain, text.split(",")):
        squeezed = re.sub("goals?", "score", re.sub("[ %]", "", name))
        if squeezed not in known:
            names = ", ".join(key.replace("_", " ") for key in keys)
            raise Refusal(f'"{name}" is no tiebreak. List some of these: {names}.')
        wanted.append(known[squeezed])
    return wanted
