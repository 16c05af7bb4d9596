"""A one-off competition's format, as an organizer types it."""

import re
from dataclasses import dataclass
from typing import get_args

from pydantic import ValidationError

from bot.rules.competitions.definitions import Format, Tiebreak
from bot.rules.errors import Refusal
from bot.rules.faults import describe_fault

EXAMPLES = (
    "round robin",
    "double round robin",
    "knockout",
    "knockout with third place",
    "ladder",
    "title match",
    "qualifier, then round robin of 5",
    "round robin, then knockout of 4",
    "round robin, then title match",
    "ladder, then title match",
)

_KINDS: dict[str, dict[str, object]] = {
    "round robin": {"kind": "round_robin"},
    "single round robin": {"kind": "round_robin"},
    "double round robin": {"kind": "round_robin", "double": True},
    "knockout": {"kind": "knockout"},
    "qualifier": {"kind": "knockout"},
    "ladder": {"kind": "ladder"},
    "title match": {"kind": "title_match"},
}
_STAGE = re.compile(rf"({'|'.join(_KINDS)})(?: of (\d{{1,4}}))?( with third place)?")


@dataclass(frozen=True)
class TypedFormat:
    stages: str | None = None
    points: str | None = None  # of its round robins
    tiebreaks: str | None = None
    first_to: int | None = None  # in its title match, or else in every tie


def parse_format(typed: TypedFormat) -> Format:
    parts = re.split(r",|\bthen\b", _plain(typed.stages or ""))
    stages = [_stage(part.strip()) for part in parts if part.strip()]
    leagues = [stage for stage in stages if stage["kind"] == "round_robin"]
    if (typed.points or typed.tiebreaks) and not leagues:
        raise Refusal("Only a round robin has points and tiebreaks. Leave them out.")
    for stage in leagues:
        stage |= _points(typed.points) if typed.points else {}
        stage |= {"tiebreaks": _tiebreaks(typed.tiebreaks)} if typed.tiebreaks else {}
    if typed.first_to:
        ties = [stage for stage in stages if stage["kind"] != "round_robin"]
        if not ties:
            raise Refusal("A round robin has one game a fixture. Leave first_to out.")
        for stage in ties[-1:] if ties[-1]["kind"] == "title_match" else ties:
            stage["wins_needed"] = typed.first_to
    try:
        return Format.model_validate({"stages": stages})
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "extra_forbidden":
            raise Refusal(
                "Only a knockout has a third place, and a title match has no size."
            ) from None
        cause = describe_fault(fault)
        if fault["type"] != "value_error":
            cause = f"its {str(fault['loc'][-1]).replace('_', ' ')} {cause}"
        raise Refusal(f"That format can't be played: {cause}. Try: {EXAMPLES[7]}.") from None


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[-_]", " ", text.lower()).split())


def _stage(words: str) -> dict[str, object]:
    found = _STAGE.fullmatch(words)
    if not found:
        raise Refusal(f'"{words}" is no format I know. Pick from the list, or try: {EXAMPLES[7]}.')
    size = {"size": int(found[2])} if found[2] else {}
    return {**_KINDS[found[1]], **size, **({"third_place": True} if found[3] else {})}


def _points(text: str) -> dict[str, object]:
    amounts = re.split(r"\s*[-–,;]\s*|\s+", text.strip())
    if len(amounts) != 3:
        raise Refusal("Give the points for a win, a draw and a loss, like 3-1-0.")
    return dict(zip(("win", "draw", "loss"), amounts, strict=True))


def _tiebreaks(text: str) -> list[str]:
    known = {name.replace("_", " "): name for name in (*get_args(Tiebreak), "seed")}
    wanted = [
        _plain(part).replace("goals", "score").replace("goal", "score") for part in text.split(",")
    ]
    for name in wanted:
        if name not in known:
            raise Refusal(f'"{name}" is no tiebreak. List some of these: {", ".join(known)}.')
    return [known[name] for name in wanted]
