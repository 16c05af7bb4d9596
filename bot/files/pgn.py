"""The games of a PGN file, as rows of a table. Only tags and results are read, not moves."""

import re
from collections.abc import Iterator

from bot.files.columns import Row
from bot.files.problems import Notes
from bot.files.spelled_dates import parse_time

COLUMNS = {
    "date": "Date",
    "time": "Time",
    "player1": "White",
    "player2": "Black",
    "result": "Result",
    "status": "Termination",
}
# A CSV file with a column of PGN has a quote before its first tag.
START = re.compile(r'\A[^"]{0,2000}?^[ \t]*\[\w+[ \t]+"', re.MULTILINE)
TOKEN = re.compile(
    # A value may hold quotes that were not escaped, but never the start of another tag.
    r'\[[ \t]*+(?P<tag>\w++)[ \t]++"'
    r'(?P<value>(?:[^"\n\[]|"(?![ \t]*+\])|\[(?![ \t]*+\w++[ \t]++"))*+)"[ \t]*+\]'
    # A comment that is never closed ends where the next game starts.
    r'|\{(?:[^}\n]++|\n(?!\n\[Event "))*+\}?|;[^\n]*+|^%[^\n]*+'
    r"|(?P<moves>[^\[{;\s][^\[{;\n]*+)",
    re.MULTILINE,
)
ENDING = re.compile(r"(?<!\S)(1-0|0-1|1/2-1/2|½-½|\*)\s*$")
LONGEST_TAG = 200
PARTLY_KNOWN = re.compile(r"(\d{4})\.(?:(\d\d)|\?\?)\.\?\?")

Tags = dict[str, str]


def is_pgn(text: str) -> bool:
    return bool(START.match(text[:3000].replace("\r", "\n")))


def pgn_rows(text: str, notes: Notes) -> Iterator[Row]:
    """Each game's cells, in the order of `COLUMNS`, with the line of its first tag."""
    undated: list[list[str]] | None = []  # the games before the first that has a date
    above = ""
    for line, tags in _games(re.sub("\r\n?", "\n", text)):
        day, clock = _when(tags)
        if part := PARTLY_KNOWN.fullmatch(day):
            known = f"{part[1]}.{part[2] or ''}"
            day = above if above.startswith(known) else f"{part[1]}.{part[2] or '01'}.01"
            notes.add(
                "Only part of the date is known, so the date above was used if it fits, "
                "or else the first day that does.",
                line,
            )
        # Lichess rates a game that a player walked away from.
        status = tags.get("termination", "").lower().replace("abandoned", "")
        white, black = (tags.get(side, "").strip("? ") for side in ("white", "black"))
        cells = [day, clock, white, black, tags.get("result", "*"), status]
        if undated is not None and day:
            for earlier in undated:
                earlier[0] = day
                notes.add("Games before the first date in the file were given that date.")
            undated = None
        elif undated is not None:
            undated.append(cells)
        above = day or above
        yield line, cells


def _games(text: str) -> Iterator[tuple[int, Tags]]:
    tags: Tags = {}
    line, position, has_moves = 1, 0, False
    for token in TOKEN.finditer(text):
        if token["tag"]:
            name = token["tag"].lower()
            if tags and (has_moves or (name in tags and name in ("event", "white"))):
                yield line, tags
                tags = {}
            if not tags:
                line += text.count("\n", position, token.start())
                position, has_moves = token.start(), False
            tags[name] = re.sub(r'\\(["\\])', r"\1", token["value"][:LONGEST_TAG]).strip()
        elif tags and token["moves"]:
            has_moves = True
            if tags.get("result", "*") in ("*", "?", "") and (
                ending := ENDING.search(token["moves"][-20:])
            ):
                tags["result"] = ending[1]
    if tags:
        yield line, tags


def _when(tags: Tags) -> tuple[str, str]:
    """The day and the time, from the best tags that the game has."""
    for day, clock, zone in (
        ("utcdate", "utctime", " UTC"),
        ("date", "utctime", " UTC"),
        ("date", "time", ""),
        ("date", "starttime", ""),
        ("enddate", "endtime", ""),
        ("date", "endtime", ""),
    ):
        if clock in tags and tags.get(day, "")[-1:].isdigit() and parse_time(tags[clock] + zone):
            return tags[day], tags[clock] + zone
    days = (tags.get(name, "") for name in ("date", "utcdate", "eventdate"))
    return next((day for day in days if day[:1].isdigit()), ""), ""
