"""Where each of a player's ranking points comes from."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import title_of
from bot.league.competitions.ranking import ledger_at, ranking
from bot.queries.base import LeagueInfo
from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Edition
from bot.rules.errors import Refusal
from bot.rules.points.ledger import PointsLine, Source
from bot.rules.points.ranking import Ranked
from bot.rules.points.replacement import Outlook

# In the order that they are listed.
SECTIONS = {
    "titles": (Source.EDITION, Source.MISSED, Source.RUNNING),
    "deductions": (Source.DEDUCTION,),
    "independent": (Source.TOP_UP, Source.WIN),
}


class Beaten(NamedTuple):
    match: int
    opponent: int
    rating: float  # the opponent's, from which the win's points follow


class Placed(NamedTuple):
    title: Title | None
    place: int


class PointsEntry(NamedTuple):
    line: PointsLine
    earned_by: Beaten | Placed | None


@dataclass(frozen=True)
class PointsPage:
    info: LeagueInfo
    player: int
    total: Fraction
    row: Ranked | None  # the player's, on the ranking list
    players_ranked: int
    subtotals: dict[str, Fraction]  # of the sections that have entries
    entries: list[PointsEntry]
    outlooks: list[Outlook]  # in the editions that are still being played
    editions: Mapping[int, Edition]


def points_page(snapshot: Snapshot, player: int, now: int, season: int | None = None) -> PointsPage:
    """Where a player's points came from. Call it off the event loop."""
    if player not in snapshot.players:
        raise Refusal("That player is no longer in this league. Run /points again.")
    season = snapshot.season_number(season)
    ledger = ledger_at(snapshot, season, now)
    rows, lines = ranking(snapshot, season, now), ledger.lines(player)
    subtotals, entries = {}, []
    for name, sources in SECTIONS.items():
        if section := [line for line in lines if line.source in sources]:
            subtotals[name] = sum((line.amount for line in section), ZERO)
            entries += [PointsEntry(line, _earned_by(snapshot, player, line)) for line in section]
    return PointsPage(
        LeagueInfo.of(snapshot),
        player,
        ledger.total(player),
        next((row for row in rows if row.player == player), None),
        len(rows),
        subtotals,
        entries,
        [each for each in ledger.outlooks(player) if each.most or each.old],
        snapshot.facts.editions,
    )


def _earned_by(snapshot: Snapshot, player: int, line: PointsLine) -> Beaten | Placed | None:
    if game := line.game:
        opponent, ratings = game.duel.seen_by(player).second, snapshot.standings_of(game).ratings
        return Beaten(game.id, opponent, ratings.opening(ratings.index(game), opponent))
    if line.source is Source.EDITION and line.edition:
        state = snapshot.competitions.states[line.edition]
        if place := state.placings.get(player):
            return Placed(title_of(snapshot, state.edition.title), place)
    return None
