"""A competition's standings and fixtures, or a series' table, as spreadsheets."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from bot.files.tables import Value, write_csv, write_xlsx
from bot.league.base.budget import within_budget
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import find_started
from bot.league.competitions.series import series_meant
from bot.league.exports.exporting import Export, Format, file_stem
from bot.rules.competitions.edition import Series
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.series import nights_of, series_table
from bot.rules.competitions.stages import StageKind
from bot.rules.competitions.standings import overall_standings
from bot.rules.competitions.state import EditionState
from bot.rules.competitions.swiss.records import is_requested_bye
from bot.rules.errors import Refusal

Sheet = tuple[list[str], list[list[Value]]]

STANDINGS_HEADER = "place", "player", "points", "played", "wins", "draws", "losses"
FIXTURES_HEADER = (
    *("stage", "group", "round", "table"),
    *("player1", "player2", "score1", "score2", "state"),
)
STATES = {
    FixtureState.WAITING: "waiting",
    FixtureState.OPEN: "open",
    FixtureState.DECIDED: "played",
    FixtureState.FORFEITED: "forfeit",
    FixtureState.NEEDS_RULING: "forfeit",
    FixtureState.BYE: "bye",
}


async def export_competition(
    context: LeagueContext, typed: str, kind: Format, season: int | None
) -> Export:
    context.require_organizer()
    if kind == "json":
        raise Refusal("The JSON export holds the whole league. For a competition, choose CSV.")
    if season is not None:
        raise Refusal("A competition is exported whole. Leave season out.")
    snapshot, now = await context.snapshot(), context.now()
    return await within_budget(lambda: _export(snapshot, typed, kind, now))


def _export(snapshot: Snapshot, typed: str, kind: Format, now: int) -> Export:
    if series := series_meant(snapshot, typed):
        nights = nights_of(snapshot.competitions.states.values(), series.id)
        stem = file_stem(series.name, now, snapshot.zone)
        files = _files(stem, kind, {"Standings": _series(snapshot, series, nights)})
        results = sum(len(night.games) for night in nights)
        return Export(kind, snapshot.league.revision, results, files, subject=series.name)
    state = find_started(snapshot, typed)
    name = state.edition.name
    if not (state.is_running or state.is_finished):
        raise Refusal(f"{name} has not been played, so it has no standings or fixtures.")
    sheets = {
        "Standings": _standings(snapshot, state),
        "Fixtures": (list(FIXTURES_HEADER), list(_fixtures(snapshot, state))),
    }
    files = _files(file_stem(name, now, snapshot.zone), kind, sheets)
    return Export(kind, snapshot.league.revision, len(state.games), files, subject=name)


def _files(stem: str, kind: Format, sheets: Mapping[str, Sheet]) -> dict[str, bytes]:
    if kind == "xlsx":
        return {f"{stem}.xlsx": write_xlsx(sheets)}
    return {f"{stem}-{name.lower()}.csv": write_csv(*sheet) for name, sheet in sheets.items()}


def _standings(snapshot: Snapshot, state: EditionState) -> Sheet:
    standings = overall_standings(state)
    has_groups = any(row.group for row in standings)
    keys = list(dict.fromkeys(key for row in standings for key, _ in row.values))
    rows = []
    for row in standings:
        values = dict(row.values)
        cells: list[Value] = [row.place, snapshot.name(row.player), _number(row.points)]
        cells += [row.played, row.wins, row.draws, row.losses]
        cells += [_label(row.group)] if has_groups else []
        rows.append([*cells, *(_number(values.get(k)) for k in keys)])
    return [*STANDINGS_HEADER, *["group"] * has_groups, *keys], rows


def _series(snapshot: Snapshot, series: Series, nights: list[EditionState]) -> Sheet:
    """After the usual columns: how many nights count, and what each night paid."""
    records = defaultdict(list)
    for night in nights:
        for own in overall_standings(night):
            records[own.player].append((own.played, own.wins, own.draws, own.losses))
    rows = []
    for row in series_table(series, nights):
        paid = {score.edition: score.points for score in row.nights}
        cells: list[Value] = [row.place, snapshot.name(row.player), float(row.points)]
        cells += [sum(each[index] for each in records[row.player]) for index in range(4)]
        cells += [len(row.nights), sum(score.counts for score in row.nights)]
        rows.append([*cells, *(_number(paid.get(night.edition.id)) for night in nights)])
    names = (f"{number}. {night.edition.name}" for number, night in enumerate(nights, 1))
    return [*STANDINGS_HEADER, "nights", "counted", *names], rows


def _fixtures(snapshot: Snapshot, state: EditionState) -> Iterator[list[Value]]:
    for fixture in state.fixtures:
        kind = state.edition.definition.stages[fixture.id.stage]
        seats = [seat if isinstance(seat, int) else None for seat in fixture.seats]
        yield [
            fixture.id.stage + 1,
            _label(fixture.group),
            fixture.id.round,
            fixture.id.position + 1,
            *(None if seat is None else snapshot.name(seat) for seat in seats),
            *(None if seat is None else fixture_score(kind, fixture, seat) for seat in seats),
            STATES[fixture.state],
        ]


def fixture_score(kind: StageKind, fixture: Fixture, player: int) -> float | None:
    """The games won, in a tie of several. A result with no score is 1, ½ or 0."""
    is_swiss = isinstance(kind, SwissKind)
    if is_swiss and is_requested_bye(fixture):
        return 0.5
    if fixture.absences or (is_swiss and fixture.state is FixtureState.BYE):
        walkover = 2 if isinstance(kind, SwissKind) and not kind.has_colours else 1
        return walkover * (fixture.winner == player)
    if not fixture.games:
        return None
    score = fixture.games[0].side_of(player).score
    if score is not None and fixture.is_settled and len(fixture.games) == 1:
        return score
    return 0.5 if fixture.is_settled and fixture.winner is None else fixture.wins(player)


def _label(group: str) -> str | int:
    """A division's is a number: as text, it would be escaped."""
    return int(group) if group.isdecimal() else group


def _number(value: float | Fraction | None) -> float | None:
    return None if value is None else float(value)
