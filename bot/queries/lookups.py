"""What players look up."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base import roster
from bot.league.base.context import LeagueContext
from bot.league.base.roster import Who
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.games import Unclear, place_report
from bot.league.results.lifecycle import UNNUMBERED
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN, Duel, FixtureId, Game, Score
from bot.rules.ratings.base import Ratings
from bot.rules.ratings.definitions import Banded
from bot.rules.ratings.rate import with_game
from bot.store import audit, results
from bot.store.results import State


class Stake(NamedTuple):
    """One way the next game could go, and the ratings if it did."""

    game: Game
    scores: list[Score]  # every score that gives these ratings
    ratings: Ratings


@dataclass(frozen=True)
class Versus:
    snapshot: Snapshot
    player: int
    opponent: int
    games: list[Game]
    stakes: list[Stake]


class PlayerMatches(NamedTuple):
    games: list[Game]  # newest first, void ones included
    void: set[int]
    rulings: dict[int, audit.AuditLine]


async def player_id(context: LeagueContext, who: Who | None) -> int:
    snapshot = await context.snapshot()
    if who is None and context.actor.user_id not in snapshot.by_user:
        raise Refusal(
            f"You haven't played in {context.league.name} yet. "
            "/report your first game and you're in."
        )
    return roster.find(snapshot, who or context.actor).id


async def history(context: LeagueContext, snapshot: Snapshot, player: int) -> PlayerMatches:
    games = await compute(lambda: [game for game in snapshot.games if game.involves(player)])
    async with context.services.store.read() as db:
        voided = await results.unconfirmed(db, context.league.id, State.VOID)
        void = {result.game.id: result.game for result in voided if result.game.involves(player)}
        games = sorted([g for g in games if g.id not in void] + list(void.values()), reverse=True)
        rulings = await audit.rulings(db, context.league.id, [game.id for game in games])
    return PlayerMatches(games, set(void), rulings)


async def versus(context: LeagueContext, player: Who | None, opponent: Who) -> Versus:
    snapshot = await context.snapshot()
    (first, second), snapshot = roster.as_guests(snapshot, [player or context.actor, opponent])
    if first == second:
        raise Refusal("Pick two different players.")

    def work_out() -> Versus:
        games = [game for game in snapshot.games if game.involves(first) and game.involves(second)]
        return Versus(
            snapshot, first, second, games, _stakes(snapshot, first, second, context.services.now())
        )

    return await compute(work_out)


def _stakes(snapshot: Snapshot, first: int, second: int, now: int) -> list[Stake]:
    rules, ratings = snapshot.rules, snapshot.standings.ratings
    alike: dict[object, list[Score]] = {}
    if isinstance(rules.rating, Banded):
        for key, rule in rules.results.scores.items():
            high, low = map(float, key.split("-"))
            alike.setdefault((rule.winner_factor, rule.loser_factor), []).append((high, low))
    fixture_id = _next_fixture(snapshot, Game(now, UNNUMBERED, Duel(first, second, WIN).sides))
    stakes = []
    for outcome in (WIN, DRAW, LOSS) if rules.results.draws else (WIN, LOSS):
        for scores in alike.values() or [[]]:
            own = [(high, low) if outcome == WIN else (low, high) for high, low in scores]
            game = Game(
                now, UNNUMBERED, Duel(first, second, outcome, own[0] if own else None).sides
            )
            game = game._replace(fixture_id=fixture_id)
            stakes.append(Stake(game, own, with_game(ratings, game)))
    return stakes


def _next_fixture(snapshot: Snapshot, game: Game) -> FixtureId | None:
    """Where a report would put the game. It matters, as a title match is rated differently."""
    try:
        return place_report(snapshot, game, None).fixture_id
    except Unclear as unclear:
        return unclear.fixture_ids[0]
