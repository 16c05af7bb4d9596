"""One confirmed match, with its working and its players' other games."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.queries.base import LeagueInfo
from bot.queries.competitions.games import CountsFor, counts_for
from bot.queries.ratings.matches import MatchEffect, effect_of
from bot.queries.site.front import Played, played
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.merit import merit_of
from bot.rules.ratings.base import RatingChange
from bot.rules.ratings.working import PlayerWorking
from bot.rules.records import Record
from bot.store.seasons import Season

MEETINGS_LISTED = 5


class HeadToHead(NamedTuple):
    """The other games of the same two sides."""

    record: Record  # of the side that is shown first, this match included
    latest: list[Played]


@dataclass(frozen=True)
class MatchPage:
    info: LeagueInfo
    season: Season
    played: Played
    step: RatingChange
    workings: list[PlayerWorking]
    merit: dict[int, Decimal]
    counts_for: CountsFor | None
    effects: dict[int, MatchEffect]  # of a duel: later games change no other kind
    met_at: dict[int, float]  # the rating that the opponent met, where it is an earlier one
    head_to_head: HeadToHead | None
    earlier: Game | None
    later: Game | None


def find_game(snapshot: Snapshot, number: int) -> Game:
    game = next((each for each in reversed(snapshot.games) if each.id == number), None)
    if game is None:
        raise Refusal(f"No confirmed match has the number {number}. Only those are shown here.")
    return game


def match_page(snapshot: Snapshot, number: int) -> MatchPage:
    game, games = find_game(snapshot, number), snapshot.games
    season, step, place = snapshot.season_at(game.moment), snapshot.step(game), games.index(game)
    rules, ratings = season.rules, snapshot.standings_of(game).ratings
    duellists = game.players if len(game.players) == 2 else []
    openings = {player: ratings.opening(ratings.index(game), player) for player in duellists}
    return MatchPage(
        info=LeagueInfo.of(snapshot),
        season=season,
        played=played(snapshot, game, with_regrouping=True),
        step=step,
        workings=ratings.workings(ratings.index(game)),
        merit=merit_of(rules.merit, rules.results, step) if rules.merit else {},
        counts_for=counts_for(snapshot, game, is_counted=True),
        effects={player: effect_of(snapshot, player, game) for player in duellists},
        met_at={player: at for player, at in openings.items() if at != step.before(player)},
        head_to_head=_head_to_head(snapshot, game) if len(game.sides) == 2 else None,
        earlier=games[place - 1] if place else None,
        later=games[place + 1] if place + 1 < len(games) else None,
    )


def _head_to_head(snapshot: Snapshot, game: Game) -> HeadToHead | None:
    def line_ups(each: Game) -> set[frozenset[int]]:
        return {frozenset(side.players) for side in each.sides}

    first, wanted = min(game.sides, key=lambda side: side.place).players[0], line_ups(game)
    games = [each for each in snapshot.games if each.involves(first) and line_ups(each) == wanted]
    record = Record()
    for each in games:
        record.add(each.outcome_for(first), each.played_at)
    others = [each for each in reversed(games) if each is not game][:MEETINGS_LISTED]
    return HeadToHead(record, [played(snapshot, each) for each in others]) if others else None
