"""The parameters of a line of the audit log. `bot.league.log.wording` puts them into words."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from bot.rules import limits
from bot.rules.game import Game
from bot.rules.schedule import Every

# In `text`, the nth of these stands for the nth of `players`, whatever its own number.
TAG = re.compile(r"<player:(\d+)>")

_Number = Annotated[float, Field(ge=-(10**15), le=10**15)]
_Time = Annotated[int, Field(ge=limits.EARLIEST, le=limits.LATEST)]
_Text = Annotated[str, Field(max_length=limits.LONGEST_LOG_DETAIL)]
_TYPED = "name", "other_name", "round_name", "changes", "settings", "text"


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
class Params(TypedDict, total=False):
    """A stored format: only add to it. Each action uses the few keys that it needs."""

    # What the log is searched by. No other key may hold a player's id.
    players: list[int]
    match: Annotated[int, Field(ge=0, le=limits.LARGEST_NUMBER)]
    other_matches: list[int]
    edition: int

    # One for each of `players`.
    places: list[int]
    scores: list[_Number | None]
    sides: list[int]  # which side of its game each was on; left out if all played alone
    dnfs: list[bool]
    drawn_games: list[int]
    ratings: list[_Number]

    deviation: _Number  # given with all of `ratings`

    # Text that people typed: list each such key in `_TYPED` too, for erasure.
    name: _Text  # as it was then: of an edition, player, league, role or file
    other_name: _Text
    round_name: _Text
    changes: list[_Text]  # to the rules
    settings: dict[str, tuple[_Text | bool | None, _Text | bool | None]]  # old and new
    text: _Text  # all that a line of schema 1 or export 1 says

    state: Literal["confirmed", "cancelled", "pending", "agreed"]
    voided: list[int]  # those of `other_matches` that had counted
    edited: tuple[int, _Time, _Time]  # how many of `players` are the old game's, and both times
    due: _Time
    dates: tuple[_Time | None, _Time | None]
    every: Every
    minute: Annotated[int, Field(ge=0, lt=24 * 60)]
    day: Annotated[int, Field(ge=0, le=31)]
    tier: tuple[Literal["rank", "rating"], _Number]
    imported: Literal["results", "ratings"]
    count: int
    round: int
    season: int
    points: _Number
    carry: _Number
    notice: bool
    live_table: bool
    independent: bool
    stalled: bool


def game_params(*games: Game) -> Params:
    """A game, or the old and the new version of one."""
    sides = [side for game in games for side in game.sides for _ in side.players]
    params = Params(
        match=games[0].id,
        players=[player for game in games for player in game.players],
        places=[side.place for side in sides],
    )
    if any(side.score is not None for side in sides):
        params["scores"] = [side.score for side in sides]
    if any(side.dnf for side in sides):
        params["dnfs"] = [side.dnf for side in sides]
    if any(side.drawn_games for side in sides):
        params["drawn_games"] = [side.drawn_games for side in sides]
    if any(side.players[1:] for side in sides):
        params["sides"] = [i for g in games for i, side in enumerate(g.sides) for _ in side.players]
    return params


def rewritten(params: dict[str, Any], rewrite: Callable[[str], str]) -> dict[str, Any]:
    """The parameters, with every text that people can have typed rewritten."""

    def each_text(value: object) -> object:
        match value:
            case str():
                return rewrite(value)
            case list():
                return [each_text(each) for each in value]
            case dict():
                return {key: each_text(each) for key, each in value.items()}
        return value

    return params | {key: each_text(params[key]) for key in _TYPED if key in params}


def text_params(action: str, text: str) -> Params:
    """Finds the ids in a line of schema 1 or export 1, which was stored as English."""
    if not text:
        return Params()
    if action in ("same game", "dismiss pair"):
        matches = re.findall(r"#(\d{1,12})\b", text)
    elif action == "player link":
        matches = re.findall(r"; #(\d{1,12}) ", text.rpartition(">")[2])
    else:
        matches = re.findall(r"^#(\d{1,12}) <player:", text)
    params = Params(text=text)
    if players := TAG.findall(text):
        params["players"] = [int(each[:18]) for each in players]
    if matches:
        params["match"] = int(matches[0])
    if matches[1:]:
        params["other_matches"] = [int(each) for each in matches[1:]]
    return params
