"""Reads games that have one row for each player: match, date, player, place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count, islice, pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.files.dates import When, keep_in_place, read_dates
from bot.files.headings import SIDE_HEADINGS, SINGLES, TEAM_HEADINGS, WON_HEADINGS, heading_key
from bot.files.input_table import Table
from bot.files.names import Spellings, name_key, tidy
from bot.files.numbers import decimal_mark
from bot.files.options import ReadOptions
from bot.files.partners import splitter
from bot.files.places import (
    NOTHING,
    Place,
    by_status,
    ranks,
    read_place,
    usual_places,
    without_a_place,
)
from bot.files.problems import BadRow, Problem, quote
from bot.files.result_rows import ResultRow, ResultsFile
from bot.files.scores import read_drawn_games
from bot.files.spelled_dates import parse_date, parse_time
from bot.rules.calendar import local
from bot.rules.game import Side, with_drawn_games
from bot.rules.written_numbers import parse_number


class Entry(NamedTuple):
    """One row: how a player did in a game."""

    line: int
    when: When
    names: list[str]
    side: str
    place: Place
    score: float | None
    edition: str
    note: str
    fault: str | None
    drawn_games: int


def placings_in(table: Table, options: ReadOptions) -> ResultsFile:
    _leave_out_race_times(table)
    by_team = options.has_teams and heading_key(table.columns.get("side", "")) in TEAM_HEADINGS
    if by_team:
        table.notes.add("Teams compete in this league, so their players' names were left out.")
        table.layout["player"] = table.layout["side"]
        table.columns["player"] = table.columns.pop("side")
    games = _games(table, options)
    has_sides = by_team or _settle_sides(table, games)
    by_side = [_by_side(game, has_sides) for game in games]
    sums_scores = _settle_scores(table, by_side)
    rows, problems, unplayed = [], set(table.problems), 0
    for game, sides in zip(games, by_side, strict=True):
        if faults := [each for each in game if each.fault]:
            problems -= {Problem(each.line, each.fault or "") for each in faults}
            problems |= {Problem(e.line, f"{e.fault} That leaves its game out.") for e in faults}
        elif all(each.place is None and each.score is None for each in game):
            unplayed += 1
        else:
            try:
                rows.append(_with_drawn_games(_result(table, game, sides, sums_scores), game))
            except BadRow as fault:
                problems.add(Problem(game[0].line, str(fault)))
    return ResultsFile(rows, sorted(problems), unplayed, table.columns, table.notes.sentences())


def _with_drawn_games(row: ResultRow, game: list[Entry]) -> ResultRow:
    drawn = max(each.drawn_games for each in game) if len(row.sides) == 2 else 0
    return row._replace(sides=with_drawn_games(row.sides, drawn)) if drawn else row


def _leave_out_race_times(table: Table) -> None:
    """A column headed Time mostly holds each player's own, which is not when the game began."""
    role = "time" if "time" in table.layout else "date"
    if heading_key(table.columns.get(role, "")) not in SINGLES["time"]:
        return
    cells = set(filter(None, table.column(role)))
    if role == "time":
        starts = set(zip(_match_ids(table), table.column("date"), table.column(role), strict=True))
        is_start = 2 * len(starts) <= len(table.rows) and any(map(parse_time, cells))
    else:
        is_start = any(date and date.year for date in map(parse_date, cells))
    if cells and not is_start:
        heading = quote(table.columns[role])
        table.notes.add(f"The column {heading} was left out: it doesn't say when a game began.")
        table.leave_out(role)


def _match_ids(table: Table) -> Iterator[tuple[str, ...]]:
    """An empty cell repeats the one above, as where cells were merged."""
    key = cache(name_key)
    above: tuple[str, ...] = ()
    for cells in table.joined("match"):
        if above and not all(cells):
            cells = tuple(cell or before for cell, before in zip(cells, above, strict=True))
        above = cells
        yield tuple(map(key, cells))


def _games(table: Table, options: ReadOptions) -> list[list[Entry]]:
    """The rows of each game. A match id may come again on another day, or at another time."""
    entries, zone = list(_entries(table, options)), ZoneInfo(options.timezone)
    day = cache(lambda seconds: None if seconds is None else local(seconds, zone).date())
    by_day: dict[object, list[Entry]] = defaultdict(list)
    last_day = {}
    for match, entry in zip(_match_ids(table), entries, strict=True):
        if entry is not None:
            # A row whose date can't be read spoils the game that it stands in.
            if entry.when.seconds is not None or match not in last_day:
                last_day[match] = day(entry.when.seconds)
            by_day[match, last_day[match]].append(entry)
    games: list[list[Entry]] = []
    for game in by_day.values():
        by_time = defaultdict(list)
        for entry in game:
            by_time[entry.when.seconds].append(entry)
        is_several = None not in by_time and min(map(len, by_time.values())) > 1
        games += by_time.values() if is_several else [game]
    return sorted(games, key=lambda game: game[0].line)


def _entries(table: Table, options: ReadOptions) -> Iterator[Entry | None]:
    """None stands for a row with only a date or a match, for the rows below it."""
    spellings, broken = Spellings(table.notes), dict(table.problems)
    players = table.column("player")
    has_own_rows = heading_key(table.columns.get("side", "")) in SIDE_HEADINGS
    split = splitter([] if has_own_rows else players, options, table.notes)
    score_of = _score_reader(table, options)
    says_who_won = heading_key(table.columns.get("place", "")) in WON_HEADINGS
    is_status = heading_key(table.columns.get("status", "")) != "comment"
    has_numbers = "place" in table.layout and not says_who_won
    read_status = by_status if is_status and has_numbers else without_a_place
    above: Place = None
    dated = When(None)
    for (line, _), when, player, side, written, points, status, edition, note, drawn in zip(
        table.rows,
        keep_in_place(read_dates(table, options), options),
        players,
        *map(table.column, ("side", "place", "score", "status", "edition", "note")),
        table.column("drawn_games"),
        strict=True,
    ):
        fault = broken.get(line)
        if isinstance(when, Problem):
            fault, when = fault or when.message, When(None)
        is_continued = when.borrowed and not when.has_time  # the time above holds too
        dated = dated._replace(borrowed=True) if is_continued else when
        if not (player or written or points):
            yield None
            continue
        names, place, score, drawn_games = [], None, None, 0
        try:
            names = [spellings.of(name) for name in split(player)]
            place, score = read_place(written), score_of(points)
            drawn_games = read_drawn_games(drawn)
        except BadRow as error:
            fault = fault or str(error)
        if place is None:
            place = without_a_place(points) or read_status(status)
        if place is None and says_who_won:
            place = 2
        above = place = above if place == "same" else place
        yield Entry(line, dated, names, side, place, score, edition, note, fault, drawn_games)


def _score_reader(table: Table, options: ReadOptions) -> Callable[[str], float | None]:
    mark = decimal_mark(table.cells("score"), options)

    @cache
    def score_of(cell: str) -> float | None:
        score = parse_number(cell, mark)
        if score is None and cell.lower() not in NOTHING and not without_a_place(cell):
            raise BadRow(f"{quote(cell)} is not a score. Write a number.")
        return score

    written = {cell for cell in table.column("score") if cell}
    if "place" in table.layout and written and all(parse_number(c, mark) is None for c in written):
        table.notes.add(f"The column {quote(table.columns['score'])} has no numbers: left out.")
        table.leave_out("score")
    return score_of


def _by_side(game: list[Entry], has_sides: bool) -> list[list[Entry]]:
    sides: dict[object, list[Entry]] = defaultdict(list)
    for at, entry in enumerate(game):
        if entry.place != "absent":
            sides[name_key(entry.side) if has_sides and entry.side else at].append(entry)
    return list(sides.values())


def _settle_sides(table: Table, games: list[list[Entry]]) -> bool:
    """Whether the side column names sides. Drivers of one team each have their own place."""
    heading = table.columns.get("side")
    if heading is None or heading_key(heading) in SIDE_HEADINGS:
        return heading is not None
    has_places = "place" in table.layout
    agreement = Counter(
        len({each.place if has_places else each.score for each in side} - {None}) < 2
        for game in games
        for side in _by_side(game, True)
        if len(side) > 1
    )
    if agreement[True] > agreement[False]:
        return True
    if agreement:
        table.notes.add(
            f"The column {quote(heading)} was left out, since its players have their own "
            f"{'places' if has_places else 'scores'}. If they played together, head it side."
        )
    table.leave_out("side")
    return False


def _settle_scores(table: Table, games: list[list[list[Entry]]]) -> bool:
    """Leaves out scores where lower is better. Says whether partners' scores are added up."""
    if "score" not in table.layout:
        return False
    is_each_ones = any(len({e.score for e in side} - {None}) > 1 for game in games for side in game)
    trend = 0
    for game in games:
        placed = [(side[0].place, _score(side, is_each_ones)) for side in game]
        scores = sorted((p, s) for p, s in placed if isinstance(p, int) and s is not None)
        trend += sum((a > b) - (a < b) for (p, a), (q, b) in pairwise(scores) if p != q)
    if trend < 0:
        table.notes.add(
            f"The column {quote(table.columns['score'])} was left out, since the better places "
            "have the lower scores."
        )
        table.leave_out("score")
    elif is_each_ones:
        table.notes.add("Partners have different scores, so a side's score is their sum.")
    return is_each_ones


def _score(side: list[Entry], sums_scores: bool) -> float | None:
    scores = [each.score for each in side if each.score is not None]
    return None if not scores else sum(scores) if sums_scores else scores[0]


def _result(
    table: Table, game: list[Entry], sides: list[list[Entry]], sums_scores: bool
) -> ResultRow:
    for entry in game:
        if entry.place == "absent":
            table.notes.add("Did not start, and so was left out of the game.", entry.line)
    players = [[name for each in side for name in each.names] for side in sides]
    if table.layout["player"] == table.layout.get("side"):  # each of a team's rows names the team
        players = [side[:1] for side in players]
    names = tuple(name for side in players for name in side)
    if len(set(names)) < len(names):
        raise BadRow(
            f"{quote(Counter(names).most_common(1)[0][0])} is in this game twice. If these rows "
            "are several games, give each its own number in a match column."
        )
    scores = [_score(side, sums_scores) if "score" in table.layout else None for side in sides]
    sizes = list(map(len, players))
    places = _places(sides, scores, sizes, by_score="place" not in table.layout)
    last, positions = len(places) + 1, count()
    made = tuple(
        Side(tuple(islice(positions, size)), places.get(at, last), score, at not in places)
        for at, (size, score) in enumerate(zip(sizes, scores, strict=True))
    )
    first = game[0]
    if first.when.borrowed:
        table.notes.add("No date, so the nearest date above was used.", first.line)
    edition = next((tidy(each.edition) for each in game if each.edition), None)
    note = "; ".join(dict.fromkeys(each.note for each in game if each.note)) or None
    return ResultRow(
        first.line, first.when.seconds, names, made, edition, first.when.has_time, note
    )


def _places(
    sides: list[list[Entry]], scores: list[float | None], sizes: list[int], by_score: bool
) -> dict[int, int]:
    """The place of each side that finished, by its position in `sides`."""
    given: dict[int, int] = {}
    scored: dict[int, float] = {}
    for at, (side, score) in enumerate(zip(sides, scores, strict=True)):
        places, who = {each.place for each in side} - {None}, quote(side[0].names[0])
        if len(places) > 1:
            raise BadRow(f"The players on the side of {who} have different places.")
        place = places.pop() if places else None
        if isinstance(place, int):
            given[at] = place
        elif by_score and place is None and score is not None:
            scored[at] = -score
        elif place is None:
            missing = "score" if by_score else "place"
            raise BadRow(f"{who} on line {side[0].line} has no {missing}. Give one, or DNF.")
    if by_score:
        return dict(zip(scored, ranks(list(scored.values())), strict=True))
    usual = usual_places(list(given.values()), [sizes[at] for at in given])
    return dict(zip(given, usual, strict=True))
