"""Which rows of a results file are new to a league, and allowed by its rules."""

from bot.files.names import name_key
from bot.files.problems import Problem, quote
from bot.files.result_rows import ResultRow
from bot.league.base.snapshot import END, Snapshot
from bot.league.base.times import show
from bot.league.base.timestamps import without_timestamps
from bot.league.imports.fixtures import FixtureFinder
from bot.league.imports.plan import Findings, Names, Request
from bot.league.imports.repeats import Candidate, Known, Matcher
from bot.league.imports.rows import shape_notes, time_played, undated_notes
from bot.league.results.checks import check_in_season
from bot.league.results.evidence import LONGEST_NOTE
from bot.rules.errors import Refusal
from bot.rules.game import DAY, Game
from bot.rules.sides import ranked
from bot.store.results import OPEN, State

ADVICE = "/league settings changes its dates."


def find_results(
    rows: list[ResultRow],
    request: Request,
    snapshot: Snapshot,
    names: Names,
    known: list[Known],
    found: Findings,
) -> None:
    for note in shape_notes(rows, [each.rules for each in snapshot.facts.seasons], _rules_command):
        found.notes.add(note)
    rows = [_with_edition(row, request) for row in rows]
    matcher = Matcher(known, _candidates(rows, request, snapshot, names), snapshot.zone)
    for candidate, same in matcher.repeats:
        _note_repeat(candidate.row, same, found)
    for (new, old), game in matcher.doubles().items():
        found.notes.add(
            f"{quote(names.new[new])} has the games of {quote(snapshot.name(old))}, such as "
            f"#{game.id}. If they are one person, these would count twice: write the league's "
            "name in the file."
        )
    finder, clashes = FixtureFinder(snapshot), matcher.clashes()
    for row, game, _ in sorted(matcher.left, key=lambda candidate: candidate.game.moment):
        game = Game(game.played_at, snapshot.league.last_result + 1 + len(found.games), game.sides)
        season = snapshot.season_at(game.moment)
        if season.rules.results.winner_only:
            game = game._replace(sides=ranked(season.rules.results, game.sides))
        try:
            check_in_season(game, season, snapshot.zone, request.at, snapshot.league.name, ADVICE)
            if row.edition:
                game = finder.place(game, row)
        except Refusal as refusal:
            found.problems.append(
                Problem(row.line, without_timestamps(str(refusal), snapshot.zone))
            )
            continue
        _add_game(game, row, found)
        if row.line in clashes:
            who = "this pair" if len(row.names) == 2 else "these players"
            found.notes.add(
                f"The league has another result for {who} on that day (such as "
                f"#{next(iter(clashes.values()))}), so this would be added as a rematch. "
                "To correct a match instead, use /result edit.",
                row.line,
            )
        if game.moment <= snapshot.season.opens:
            found.notes.add("Played in a closed season, whose final table will change.", row.line)
    _note_open_fixtures(snapshot, found)
    if found.games and rows[0].played_at is None:
        when = show(found.games[0].played_at, snapshot.zone)
        for note in f"Results without a date are given {when}.", *undated_notes(snapshot.rules):
            found.notes.add(note)


def _with_edition(row: ResultRow, request: Request) -> ResultRow:
    edition = (row.edition if request.use_editions else None) or request.edition
    return row if edition == row.edition else row._replace(edition=edition)


def _note_open_fixtures(snapshot: Snapshot, found: Findings) -> None:
    """Says so if games that count for no edition could be those that one is waiting for."""
    filled = {game.fixture_id for game in found.games}
    latest = {
        frozenset(game.players): game.played_at for game in found.games if not game.fixture_id
    }
    for state in snapshot.competitions.states.values():
        waiting = (f for f in state.open_fixtures() if f.id not in filled)
        times = (latest.get(frozenset(fixture.players)) for fixture in waiting)
        if any(at is not None and at >= (state.edition.started_at or 0) - DAY for at in times):
            found.notes.add(
                f"Some of these pairs have a fixture in {quote(state.edition.name)}, which would "
                "stay open. If these are its games, import the file with the competition option."
            )


def _add_game(game: Game, row: ResultRow, found: Findings) -> None:
    found.games.append(game)
    if row.note:
        found.game_notes[game.id] = row.note[:LONGEST_NOTE]
        if row.note[LONGEST_NOTE:]:
            found.notes.add(f"The note was cut to {LONGEST_NOTE} characters.", row.line)


def _rules_command(needed: dict[str, object]) -> str:
    options = " ".join(f"{key}:{value}" for key, value in needed.items())
    return f"Run /league rules {options} and import it again."


def _candidates(
    rows: list[ResultRow], request: Request, snapshot: Snapshot, names: Names
) -> list[Candidate]:
    dates, zone = snapshot.season.dates, snapshot.zone
    undated_at = min(request.at, (dates.ends or END[0]) - 1)
    editions = {name_key(each.name) for each in snapshot.facts.editions.values()}
    candidates = []
    for row in rows:
        played_at = time_played(row, undated_at, dates, zone)
        game = Game(played_at, row.line, row.sides_by_id(names.id_of))
        edition = name_key(row.edition) if row.edition else ""
        candidates.append(Candidate(row, game, edition if edition in editions else ""))
    return candidates


def _note_repeat(row: ResultRow, same: Known, found: Findings) -> None:
    state = same.state if same.state != State.CONFIRMED else "corrected" if same.is_past else ""
    remark = f" ({state})" if state else ""
    found.repeats.append(Problem(row.line, f"{row.line_up} is match #{same.game.id}{remark}."))
    if same.state in OPEN:
        found.notes.add("Reported, but not confirmed. /result resolve makes it count.", row.line)
