"""A player's or a team's page, for one season."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.tables.building import TableRow, as_of, build_table
from bot.queries.base import LeagueInfo
from bot.queries.competitions.points import PointsPage, points_page
from bot.queries.ratings.league_wide import set_ratings
from bot.queries.ratings.matches import Opponent, opponents_of
from bot.queries.ratings.movement import Correction, Movement, read_movement
from bot.queries.ratings.summary import FORM_LENGTH, Summary, summary_of
from bot.queries.tables.points import SeasonPointsPage, season_points_page
from bot.queries.teams import Team, team_of
from bot.rules.audit import Params
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.ratings.base import Ratings
from bot.rules.records import Record
from bot.store.adjustments import SetRating
from bot.store.audit import AuditLine
from bot.store.database import Store

NEIGHBOURS = 5
MOST_SEASONS = 12
MOST_SET_RATINGS = 10


class PastSeason(NamedTuple):
    number: int
    rank: int | None  # on its main table
    record: Record


@dataclass(frozen=True)
class PlayerPage:
    snapshot: Snapshot
    info: LeagueInfo  # with the season that is shown, and its rules
    player: int
    at: int  # now, or the end of a closed season
    summary: Summary
    games: list[Game]  # oldest first
    team: Team | None

    @property
    def ratings(self) -> Ratings:
        return self.snapshot.by_season[self.info.season.number].ratings

    def form(self) -> list[Game]:
        return [self.ratings.games[i] for i in self.ratings.indexes_of(self.player)[-FORM_LENGTH:]]

    def neighbours(self) -> list[TableRow]:
        """The player's row on the main table, among those around it."""
        rows = build_table(self.snapshot, self.at, season=self.info.season.number).rows
        own = next((index for index, row in enumerate(rows) if row.player == self.player), None)
        if own is None:
            return []
        return rows[max(0, min(own - NEIGHBOURS // 2, len(rows) - NEIGHBOURS)) :][:NEIGHBOURS]

    def opponents(self) -> list[Opponent]:
        return opponents_of(self.snapshot, self.player, self.at, self.info.season.number)

    def gains_by_opponent(self) -> dict[int, float]:
        """What the duels with each opponent add to the rating."""
        ratings, gains = self.ratings, defaultdict[int, float](float)
        worths = ratings.worths(self.player)
        for index in ratings.indexes_of(self.player):
            if len((game := ratings.games[index]).players) == 2:
                gain = worths[game] if worths else ratings.step(index).change(self.player)
                gains[game.duel.seen_by(self.player).second] += gain
        return dict(gains)

    def set_ratings(self) -> list[tuple[SetRating, float]]:
        """The latest that organizers have set, each with the rating that it replaced."""
        own = sum(each.player_id == self.player for each in self.snapshot.facts.set_ratings)
        if not own:
            return []
        return [*set_ratings(self.snapshot, self.player, 1, min(own, MOST_SET_RATINGS)).items]

    def season_points(self) -> SeasonPointsPage:
        return season_points_page(self.snapshot, self.player, self.info.season.number, self.at)

    def ranking_points(self) -> PointsPage:
        return points_page(self.snapshot, self.player, self.at, self.info.season.number)


def player_page(snapshot: Snapshot, player: int, season: int | None, now: int) -> PlayerPage:
    """Without a season it shows the open one, and has the games of all seasons."""
    if player not in snapshot.players:
        raise Refusal("This league has no such player. They may have been merged with another.")
    number = snapshot.season_number(season)
    shown = next(each for each in snapshot.facts.seasons if each.number == number)
    at = now if shown is snapshot.season else as_of(snapshot, number, now)
    seasons = [snapshot.by_season[season]] if season else snapshot.by_season.values()
    return PlayerPage(
        snapshot,
        replace(LeagueInfo.of(snapshot), season=shown, rules=shown.rules),
        player,
        at,
        summary_of(snapshot, player, at, number),
        [each.ratings.games[i] for each in seasons for i in each.ratings.indexes_of(player)],
        team_of(snapshot, player) if snapshot.rules.has_teams else None,
    )


async def public_movement(store: Store, snapshot: Snapshot, player: int, now: int) -> Movement:
    """As /rating has it, but a correction tells only its kind, its time and its match."""

    def public(amount: float, line: AuditLine | None) -> Correction:
        if line:
            params: Params = {"match": line.params["match"]} if "match" in line.params else {}
            line = AuditLine(line.revision, line.at, None, line.action, params, None)
        return Correction(amount, line)

    moved = await read_movement(store, snapshot, player, now)
    return replace(moved, corrections=[public(*each) for each in moved.corrections])


def past_seasons(snapshot: Snapshot, player: int, now: int) -> list[PastSeason]:
    """The latest closed seasons in which the player played, the newest first."""
    *closed, _ = snapshot.by_season
    played_in = [each for each in closed if player in snapshot.by_season[each].records]
    found = []
    for number in reversed(played_in[-MOST_SEASONS:]):
        rows = build_table(snapshot, now, season=number).rows
        rank = next((row.rank for row in rows if row.player == player), None)
        found.append(PastSeason(number, rank, snapshot.by_season[number].record(player)))
    return found
