"""A competition for programs. `openapi.json` describes the reply."""

from bot.league.base.snapshot import Snapshot
from bot.league.exports.competitions import STATES, fixture_score
from bot.queries.competitions.competition import Competition
from bot.queries.competitions.rounds import Round
from bot.queries.competitions.standings import StageTable, stage_table, with_final_places
from bot.queries.meetings import times_by_fixture
from bot.queries.paging import Page
from bot.rules.competitions.brackets import Bracket
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.standings import Standing
from bot.rules.competitions.state import EditionState
from bot.web.competition_words import has_place
from bot.web.pages.api import Object, named, paging, record, utc
from bot.web.responses import Content, json_content
from bot.web.routes import page
from bot.web.visit import Visit

PAGE_ITEMS = 100


@page("competitions/{number}.json")
def competition_json(visit: Visit, number: int, page: int = 1) -> Content:
    """The lists are paged side by side, and a shorter one is empty on the later pages."""
    snapshot = visit.snapshot
    competition = Competition.of(snapshot, number)
    state, edition, under_way = competition.state, competition.edition, Round.of(competition)
    tables = [(each.index, with_final_places(stage_table(each), state)) for each in state.stages]
    rows = [(index, table, row) for index, table in tables for row in table.rows]
    players = [*edition.entrants, *sorted(edition.players.difference(edition.entrants))]
    paged = Page(range(max(len(players), len(rows), len(state.fixtures))), page, PAGE_ITEMS)
    own = slice((paged.number - 1) * PAGE_ITEMS, paged.number * PAGE_ITEMS)
    stages = enumerate(edition.definition.stages, 1)
    return json_content(
        {
            "id": edition.id,
            "name": edition.name,
            "state": _state(state),
            "title": competition.title and competition.title.name,
            "series": edition.series and {"id": edition.series.id, "name": edition.series.name},
            "started_at": _time(edition.started_at),
            "finished_at": _time(state.finished_at),
            "round_ends_at": _time(under_way.ends_at if under_way else None),
            "winner": state.winner and named(snapshot, state.winner),
            "stages": [{"stage": index, "kind": each.kind} for index, each in stages],
            **paging(visit, paged),
            "players": [
                named(snapshot, p) | {"place": state.placings.get(p)} for p in players[own]
            ],
            "standings": [_standing(snapshot, *each) for each in rows[own]],
            "fixtures": [_fixture(snapshot, state, each) for each in state.fixtures[own]],
        }
    )


def _state(state: EditionState) -> str:
    if state.is_finished:
        return "finished"
    return "running" if state.is_running else state.edition.status


def _time(seconds: int | None) -> str | None:
    return None if seconds is None else utc(seconds)


def _standing(snapshot: Snapshot, stage: int, table: StageTable, row: Standing) -> Object:
    return {
        "stage": stage + 1,
        "group": row.group or None,
        "place": row.place if has_place(row, isinstance(table.rules, Bracket)) else None,
        "player": named(snapshot, row.player),
        "points": None if row.points is None else float(row.points),
        "bonus": float(row.bonus),
        "record": record(row),
        "tiebreaks": [{"key": key, "value": float(value)} for key, value in row.values],
        "goes": row.mark,
        "dropped": row.dropped,
    }


def _fixture(snapshot: Snapshot, state: EditionState, fixture: Fixture) -> Object:
    kind = state.edition.definition.stages[fixture.id.stage]
    return {
        "stage": fixture.id.stage + 1,
        "group": fixture.group or None,
        "round": fixture.id.round,
        "round_name": fixture.round_name,
        "table": fixture.id.position + 1,
        "state": STATES[fixture.state],
        "players": [
            named(snapshot, seat) | {"score": fixture_score(kind, fixture, seat)}
            if isinstance(seat, int)
            else None
            for seat in fixture.seats
        ],
        "winner": fixture.winner,
        "deadline": _time(state.deadline(fixture.id)),
        "agreed_for": _time(times_by_fixture(snapshot).get(fixture.id)),
        "matches": [game.id for game in fixture.games],
    }
