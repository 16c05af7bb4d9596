"""Two sides' head-to-head, and what their next game would do."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.games import Unclear, place_report
from bot.league.results.lifecycle import UNNUMBERED
from bot.queries.base import LeagueInfo
from bot.queries.competitions.games import CountsFor, counts_for
from bot.queries.results.match import RatingMove, rating_moves
from bot.queries.tables.points import GamePaid, game_paid
from bot.rules.errors import Refusal
from bot.rules.game import Game, Score, Side
from bot.rules.ratings.base import Rating
from bot.rules.ratings.rate import with_game
from bot.rules.records import Record
from bot.rules.sides import check_shape

Lineup = tuple[int, ...]


class Stake(NamedTuple):
    """One way that the next game could go."""

    winner: Lineup | None
    scores: list[Score]  # all that give these moves, the winner's points first
    moves: tuple[RatingMove, ...]
    paid: GamePaid | None  # in a league with a points table


@dataclass(frozen=True)
class Versus:
    info: LeagueInfo  # its players include members who have yet to play
    own: Lineup
    other: Lineup
    ratings: dict[Lineup, Rating]
    provisional: set[Lineup]  # the sides with a provisional player
    win_chance: float  # of `own`
    games: list[Game]
    games_this_season: int
    record: Record | None  # of `own`; None if they have never met
    next_fixture: CountsFor | None
    stakes: list[Stake]


async def read_versus(context: LeagueContext, own: list[Who], other: list[Who]) -> Versus:
    """With nobody in `own`, it is the member who asks."""
    snapshot, own = await context.snapshot(), own or [context.actor]
    check_shape(snapshot.rules.results, [len(own), len(other)])
    ids, snapshot = enrolment.as_guests(snapshot, [*own, *other])
    if twice := [each for each in ids if ids.count(each) > 1]:
        if len(ids) == 2:
            raise Refusal("Pick two different players.")
        raise Refusal(f"{snapshot.name(twice[0])} is there twice. Name each player once.")
    sides = tuple(ids[: len(own)]), tuple(ids[len(own) :])
    return await compute(versus_of, snapshot, *sides, context.now())


def versus_of(snapshot: Snapshot, own: Lineup, other: Lineup, now: int) -> Versus:
    ratings, system = snapshot.standings.ratings, snapshot.rules.rating
    members = {side: [ratings.rating_at(player, now) for player in side] for side in (own, other)}
    rated = {side: system.side_rating(each) for side, each in members.items()}
    games, record = [game for game in snapshot.games if _have_met(game, own, other)], Record()
    for game in games:
        record.add(game.side_of(own[0]).outcome_against(game.side_of(other[0])), game.played_at)
    upcoming = _placed(snapshot, Game(now, UNNUMBERED, (Side(own, 1), Side(other, 2))))
    return Versus(
        info=LeagueInfo.of(snapshot),
        own=own,
        other=other,
        ratings=rated,
        provisional={side for side in members if any(map(system.is_provisional, members[side]))},
        win_chance=system.win_chance(rated[own], rated[other]),
        games=games,
        games_this_season=sum(game.moment > snapshot.season.opens for game in games),
        record=record if games else None,
        next_fixture=counts_for(snapshot, upcoming, False) if upcoming.fixture_id else None,
        stakes=_stakes(snapshot, upcoming),
    )


def _have_met(game: Game, own: Lineup, other: Lineup) -> bool:
    """Whether each line-up played together, against the other. They may have had more partners."""
    if not (game.involves(own[0]) and game.involves(other[0])):
        return False
    one, two = game.side_of(own[0]), game.side_of(other[0])
    return one != two and set(own) <= set(one.players) and set(other) <= set(two.players)


def _stakes(snapshot: Snapshot, upcoming: Game) -> list[Stake]:
    rules, ratings = snapshot.rules, snapshot.standings.ratings
    alike: dict[object, list[Score]] = {}
    if rules.rating.uses_score_factors:
        for key, rule in rules.results.scores.items():
            high, low = map(float, key.split("-"))
            alike.setdefault((rule.winner_factor, rule.loser_factor), []).append((high, low))
    own, other = (side.players for side in upcoming.sides)
    stakes = []
    for winner in (own, None, other) if rules.results.draws else (own, other):
        for scores in alike.values() or [[]]:
            most, least = scores[0] if scores else (None, None)
            sides = (
                Side(each, 1 if winner in (each, None) else 2, most if each == winner else least)
                for each in (own, other)
            )
            game = upcoming._replace(sides=tuple(sides))
            moves = rating_moves(with_game(ratings, game), game)
            stakes.append(Stake(winner, scores, moves, game_paid(snapshot, game, True)))
    return stakes


def _placed(snapshot: Snapshot, game: Game) -> Game:
    """The game in the fixture that a report would take, as a title match is rated differently."""
    try:
        return place_report(snapshot, game, None)
    except Unclear as unclear:
        return game._replace(fixture_id=unclear.fixture_ids[0])
