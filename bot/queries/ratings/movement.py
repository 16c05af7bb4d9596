"""Why a player's rating is not what it was straight after their last match.

The league's changes since then are undone one by one, newest first, to measure what each did to
the rating. Where other players' later results move it too, that is split by opponent.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Facts, Snapshot
from bot.league.base.workers import compute
from bot.rules.game import Game
from bot.rules.ratings.base import Ratings
from bot.rules.records import Record, records_against, records_of
from bot.store import adjustments, audit, imports, player_references, results, seasons
from bot.store.adjustments import SetRating
from bot.store.database import Store
from bot.store.sql import Db, Row

# Each costs a recomputation; older ones are explained together.
MOST_UNDONE_SINGLY = 10
TOO_SMALL = 0.0001


class Correction(NamedTuple):
    amount: float
    line: audit.AuditLine | None  # None for several older ones together


class OpponentEffect(NamedTuple):
    amount: float
    opponent: int
    against: Record  # the player's record against them
    since: Record  # their record since the player's last match
    corrected: list[int]  # those of their later matches that organizers have changed


@dataclass(frozen=True)
class Movement:
    last_game: Game | None
    is_carried: bool  # the player's first rating came from the season before
    rating_then: float
    rating_now: float
    regrouping: float  # part of the last match, not of the movement since
    corrections: list[Correction]
    opponents: list[OpponentEffect]
    is_provisional: bool


@dataclass
class _Undo:
    """How to take back one revision."""

    games: dict[int, Game | None] = field(default_factory=dict)
    rules: dict[int, str] = field(default_factory=dict)
    set_ratings: list[SetRating] = field(default_factory=list)


async def movement(context: LeagueContext, snapshot: Snapshot, player: int) -> Movement:
    return await read_movement(context.store, snapshot, player, context.now())


async def read_movement(store: Store, snapshot: Snapshot, player: int, now: int) -> Movement:
    ratings = snapshot.standings.ratings
    last = next((game for game in reversed(ratings.games) if game.involves(player)), None)
    league_id, latest = snapshot.league.id, snapshot.league.revision
    async with store.read() as db:
        if last:
            since = await audit.first_counted(db, league_id, last.id)
        else:
            since = await _season_opened(db, league_id, snapshot.season.number)
        undos = await _undos_since(db, league_id, since)
        lines = await audit.between(db, league_id, since + 1, latest)
    return await compute(_explain, snapshot, player, last, lines, undos, now)


async def _season_opened(db: Db, league_id: int, season: int) -> int:
    """The revision that carried ratings into a season. The first season had none to carry."""
    if season == 1:
        return 0
    versions = await seasons.rules_versions(db, league_id)
    return min(each.revision for each in versions if each.season == season)


async def _undos_since(db: Db, league_id: int, since: int) -> dict[int, _Undo]:
    undos: dict[int, _Undo] = defaultdict(_Undo)
    for revision, number, before in await audit.result_revisions_since(db, league_id, since):
        undos[revision].games[number] = before
    for revision, import_id, is_publication in await audit.imports_since(db, league_id, since):
        if is_publication:
            undos[revision].games = dict.fromkeys(await imports.result_numbers(db, import_id))
        else:
            rows = await results.imported_rows(db, league_id, import_id)
            undos[revision].games = await compute(_by_number, rows)
            undos[revision].set_ratings = await adjustments.of_import(db, league_id, import_id)
    for revision, moved in await player_references.set_ratings_moved_since(db, league_id, since):
        undos[revision].set_ratings.append(moved)
    for older, newer in pairwise(await seasons.rules_versions(db, league_id)):
        if newer.season == older.season and newer.revision > since:
            undos[newer.revision].rules[older.season] = older.toml
    return undos


def _by_number(rows: list[Row]) -> dict[int, Game | None]:
    return {game.id: game for game in map(results.game_of, rows)}


def _explain(
    snapshot: Snapshot,
    player: int,
    last: Game | None,
    lines: list[audit.AuditLine],
    undos: dict[int, _Undo],
    now: int,
) -> Movement:
    ratings = snapshot.standings.ratings
    corrections = _corrections(snapshot, player, last, lines, undos)
    then = ratings.after_own_games(player) - sum(each.amount for each in corrections)
    regrouped, opponents = 0.0, []
    if last:
        changed = [game for undo in undos.values() for game in undo.games.values() if game]
        regrouped = ratings.regroupings(ratings.index(last)).get(player, 0)
        opponents = _opponent_effects(ratings, player, ratings.index(last) + 1, changed)
    is_carried = player in ratings.setup.carried
    rating, is_provisional = ratings.of(player), ratings.is_provisional(player, now)
    return Movement(
        last, is_carried, then, rating, regrouped, corrections, opponents, is_provisional
    )


def _corrections(
    snapshot: Snapshot,
    player: int,
    last: Game | None,
    lines: list[audit.AuditLine],
    undos: dict[int, _Undo],
) -> list[Correction]:
    rewind = _Rewind(snapshot, player, last)
    found: list[Correction] = []
    has_more = False
    for line in lines:
        if rewind.undo(line.revision, undos.get(line.revision, _Undo())):
            has_more = len(found) == MOST_UNDONE_SINGLY
            if not has_more:
                found.append(Correction(rewind.measure(), line))
    if has_more:
        found.append(Correction(rewind.measure(), None))
    return [each for each in reversed(found) if abs(each.amount) > TOO_SMALL]


class _Rewind:
    """Undoes a league's revisions, newest first, and follows one player's rating."""

    def __init__(self, snapshot: Snapshot, player: int, last: Game | None) -> None:
        self.snapshot = snapshot
        self.player = player
        self.last_played = last.moment if last else snapshot.season.opens
        self.games: dict[int, Game | None] = {game.id: game for game in snapshot.games}
        self.facts: Facts = snapshot.facts
        self.rating = snapshot.standings.ratings.after_own_games(player)

    def undo(self, revision: int, undo: _Undo) -> bool:
        """Undoes a revision, and says whether it can have moved the player."""
        touched = [*undo.games.values(), *map(self.games.get, undo.games)]
        self.games.update(undo.games)
        # While a later game of theirs counted, whatever came before it could move them.
        own = [game.moment for game in touched if game and game.involves(self.player)]
        self.last_played = max([self.last_played, *own])
        made = [each for each in self.facts.set_ratings if each.revision == revision]
        if made or undo.set_ratings:
            kept = [each for each in self.facts.set_ratings if each.revision != revision]
            self.facts = replace(self.facts, set_ratings=kept + undo.set_ratings)
        if undo.rules:
            older = [s._replace(toml=undo.rules.get(s.number, s.toml)) for s in self.facts.seasons]
            self.facts = replace(self.facts, seasons=older)
        return (
            bool(undo.rules)
            or any(game and self._can_affect_player(game) for game in touched)
            or any(
                each.player_id == self.player or each.adjustment.moment < self.last_played
                for each in made + undo.set_ratings
            )
        )

    def measure(self) -> float:
        """What the revisions undone since the last measuring did to the rating."""
        games = sorted(game for game in self.games.values() if game and self._is_ratable(game))
        self.snapshot = Snapshot(replace(self.facts, games=games), self.snapshot)
        later = self.rating
        self.rating = self.snapshot.standings.ratings.after_own_games(self.player)
        return later - self.rating

    def _is_ratable(self, game: Game) -> bool:
        """A game that no longer counts may be of a shape that its season's system can't rate."""
        if not game.players[2:]:
            return True
        season = next(each for each in reversed(self.facts.seasons) if each.opens < game.moment)
        return not season.rules.rating.duels_only

    def _can_affect_player(self, game: Game) -> bool:
        return game.involves(self.player) or game.moment <= self.last_played


def _opponent_effects(
    ratings: Ratings, player: int, count: int, changed: list[Game]
) -> list[OpponentEffect]:
    """How far each opponent has moved the player since the first `count` games."""
    then, amounts = ratings.worths(player, count), defaultdict[int, float](float)
    if not then:
        return []
    for game, worth in ratings.worths(player).items():
        amounts[game.duel.seen_by(player).second] += worth - then[game]
    against, since = records_against(player, then), records_of(ratings.games[count:])
    later = [game for game in changed if game > ratings.games[count - 1]]
    effects = [
        OpponentEffect(
            amount,
            opponent,
            against[opponent],
            since.get(opponent, Record()),
            sorted({game.id for game in later if game.involves(opponent)}),
        )
        for opponent, amount in amounts.items()
    ]
    return sorted(effects, key=lambda effect: -abs(effect.amount))
