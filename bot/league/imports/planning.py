"""Reads a file against a league. It is slow: run it through `run_on_snapshot`."""

from bot.files.options import MIB, ReadOptions
from bot.files.ratings import RatingsFile
from bot.files.reading import read_file
from bot.league.base.snapshot import Snapshot
from bot.league.imports.fixtures import require_fixtures_kept
from bot.league.imports.new_ratings import find_ratings
from bot.league.imports.new_results import find_results
from bot.league.imports.plan import (
    Findings,
    Listing,
    Names,
    Plan,
    Request,
    digest_of,
    packed,
    top_ten,
    with_findings,
)
from bot.league.imports.repeats import known_results
from bot.league.results.day_limit import check_new_games
from bot.rules.errors import Refusal
from bot.rules.game import Game, as_duel
from bot.store import players
from bot.store.database import Store

MAX_BYTES = 10 * MIB
MAX_ROWS = 200_000
MAX_UNPACKED_BYTES = 256 * MIB


async def plan_import(request: Request, data: bytes, store: Store, snapshot: Snapshot) -> Plan:
    options = ReadOptions(
        timezone=snapshot.league.timezone,
        max_rows=MAX_ROWS,
        max_bytes=MAX_BYTES,
        max_unpacked_bytes=MAX_UNPACKED_BYTES,
        style="discord",
        has_partners=any(each.rules.results.side_size > 1 for each in snapshot.facts.seasons),
        has_teams=snapshot.rules.has_teams,
        whole_names=frozenset(snapshot.by_name),
        **request.reading,
    )
    file = read_file(data, options)
    found = Findings(problems=list(file.problems))
    async with store.read() as db:
        names = Names(snapshot, await players.former_names(db, snapshot.league.id), found.notes)
        is_needless = isinstance(file, RatingsFile) or request.add_repeats
        known = [] if is_needless else await known_results(db, snapshot)
    if isinstance(file, RatingsFile) and request.edition:
        raise Refusal("competition is for results, but this file holds ratings. Leave it out.")
    if isinstance(file, RatingsFile):
        find_ratings(file.rows, request, snapshot, names, found)
        times = [each.merit_at or 0 for each in found.ratings if each.kind == "realignment"]
    elif request.as_of:
        raise Refusal("as_of dates a file of ratings, but this one holds results. Leave it out.")
    else:
        find_results(file.rows, request, snapshot, names, known, found)
        is_dated = file.rows and file.rows[0].played_at is not None
        times = [game.played_at for game in found.games if is_dated]

    used = {player for game in found.games for player in game.players}
    used |= {each.player_id for each in found.ratings}
    new_players = {player: name for player, name in names.new.items() if player in used}
    check_new_games(snapshot, found.games, new_players)
    after = with_findings(snapshot, found, new_players)
    require_fixtures_kept(snapshot, after, "This file can't be imported")
    return Plan(
        kind="ratings" if isinstance(file, RatingsFile) else "results",
        columns=file.columns,
        notes=found.notes.sentences() + file.notes,
        count=len(found.games) + len(found.ratings),
        span=(min(times), max(times)) if times else None,
        unplayed=0 if isinstance(file, RatingsFile) else file.unplayed,
        problems=Listing.of(found.problems),
        repeats=Listing.of(found.repeats),
        new_players=new_players,
        top=top_ten(after, request.at, "rating" if found.ratings else None),
        batches=packed(found.games or found.ratings),
        game_notes=found.game_notes,
        fixtures_filled=[
            game
            for game in found.games
            if game.fixture_id and snapshot.competitions.states[game.fixture_id.edition].is_running
        ],
        digest=_digest(snapshot, found, new_players),
    )


def _unnumbered(game: Game) -> object:
    # A duel keeps the form that it has in the digests of previews made by earlier releases.
    return game.played_at, *(as_duel(game.sides) or game.sides), game.fixture_id


def _digest(snapshot: Snapshot, found: Findings, new_players: dict[int, str]) -> str:
    """The same as long as the same would be added, under the same rules."""
    return digest_of(
        [_unnumbered(game) for game in found.games],
        [(r.player_id, r.kind, r.rating, r.holds_at, r.merit) for r in found.ratings],
        new_players,
        [problem.line for problem in found.problems],
        [(season.opens, season.toml) for season in snapshot.facts.seasons],
    )
