"""One match: where it stands, what it counts for, and what it did to its players."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.results import lifecycle, parties, quorum
from bot.queries.base import LeagueInfo
from bot.queries.competitions.games import CountsFor, counts_for
from bot.rules.game import Game
from bot.rules.merit import merit_of
from bot.rules.ratings.base import RatingChange, Ratings
from bot.store import audit, proofs, results
from bot.store.proofs import Proof
from bot.store.results import Result, State
from bot.store.seasons import Season

MOST_BYTES_A_MESSAGE = 24 * 2**20


@dataclass(frozen=True)
class Match:
    info: LeagueInfo
    result: Result
    season: Season  # the one it was played in
    counts_for: CountsFor | None
    without_accounts: list[int]  # a player of each side that an organizer answers for
    step: RatingChange | None = None  # only from `with_figures`

    @property
    def reporter(self) -> int:
        return parties.reporter_of(self.result.game)

    @property
    def awaited(self) -> list[int]:
        return quorum.awaited(self.result)

    @property
    def agreers(self) -> list[int]:
        return quorum.agreers(self.result)

    @property
    def objectors(self) -> list[int]:
        return quorum.objectors(self.result)

    @property
    def sides_missing(self) -> int:
        # If the rules have just been eased, it still takes an answer or the expiry.
        return quorum.sides_missing(self.info.rules.results, self.result) or 1

    @property
    def awaited_without_accounts(self) -> list[int]:
        return [player for player in self.awaited if player in self.without_accounts]

    @property
    def needs_organizer(self) -> bool:
        """Whether too few of the awaited sides have an account to confirm it."""
        able = len(quorum.awaited_sides(self.result)) - len(self.awaited_without_accounts)
        return able < self.sides_missing and bool(self.awaited_without_accounts)

    @property
    def expires_at(self) -> int:
        return lifecycle.expires_at(self.info.league, self.result)

    @property
    def last_answer_at(self) -> int:
        return lifecycle.last_answer_at(self.info.league, self.result)

    @property
    def is_in_closed_season(self) -> bool:
        return self.season.number != self.info.season.number


class RatingMove(NamedTuple):
    player: int
    before: float
    after: float
    regrouped: float  # what the game did to their earlier games; 0 if too small to show
    decimals: int
    provisional: tuple[bool, bool]  # before and after


@dataclass(frozen=True)
class Card:
    """Everything that a match's card shows."""

    match: Match
    ruling: audit.AuditLine | None
    moves: tuple[RatingMove, ...]
    merit: dict[int, Decimal]  # by player, the winner first


async def find_result(context: LeagueContext, number: int) -> Result | None:
    async with context.store.read() as db:
        return await results.get(db, context.league.id, number)


async def read_proofs(context: LeagueContext, result: Result) -> dict[int | None, Proof]:
    """The images that are still kept: the result's own under None, then those of the players."""
    ids = {None: result.proof_id} | {each.player_id: each.proof_id for each in result.statements}
    found, room = dict[int | None, Proof](), MOST_BYTES_A_MESSAGE
    async with context.store.read() as db:
        for player, proof_id in ids.items():
            proof = await proofs.get(db, proof_id) if proof_id and len(found) < 10 else None
            if proof and len(proof.data) <= room:
                found[player], room = proof, room - len(proof.data)
    return found


async def read_match(context: LeagueContext, number: int) -> Match:
    snapshot, result, _ = await _read(context, number)
    return await compute(match_of, snapshot, result)


async def read_card(context: LeagueContext, number: int) -> Card:
    return await compute(_card, *await _read(context, number))


def match_of(snapshot: Snapshot, result: Result) -> Match:
    """The match without its ratings and ranking points, which can take long to work out."""
    game = result.game
    counts = counts_for(snapshot, game, is_counted=False)
    season, unlinked = snapshot.season_at(game.moment), parties.without_accounts(snapshot, result)
    return Match(LeagueInfo.of(snapshot), result, season, counts, unlinked)


def with_figures(snapshot: Snapshot, result: Result) -> Match:
    """The match with its ratings and ranking points. Call it off the event loop."""
    if result.state is not State.CONFIRMED:
        return match_of(snapshot, result)
    game, season = result.game, snapshot.season_at(result.game.moment)
    counts = counts_for(snapshot, game, is_counted=True)
    return Match(LeagueInfo.of(snapshot), result, season, counts, [], snapshot.step(game))


def rating_moves(
    ratings: Ratings, game: Game, with_regrouping: bool = True
) -> tuple[RatingMove, ...]:
    """What a game did to each player's rating, in the order of their places."""
    index, decimals = ratings.index(game), ratings.setup.system.decimals
    step, moves = ratings.step(index), []
    regroupings = ratings.regroupings(index) if with_regrouping else {}
    for player in sorted(game.players, key=lambda each: game.side_of(each).place):
        regrouped = regroupings.get(player, 0)
        shown = regrouped if abs(regrouped) >= 0.5 / 10**decimals else 0
        figures = step.before(player), step.after(player), shown, decimals
        provisional = ratings.setup.system.provisional_around(step, player)
        moves.append(RatingMove(player, *figures, provisional))
    return tuple(moves)


async def _read(
    context: LeagueContext, number: int
) -> tuple[Snapshot, Result, audit.AuditLine | None]:
    # Under the lock, so that the result and the ratings are of one revision.
    async with context.services.change_locks[context.league.id]:
        snapshot = await context.snapshot()
        async with context.store.read() as db:
            result = await lifecycle.fetch(db, snapshot, number)
            rulings = await audit.rulings(db, context.league.id, [number])
    return snapshot, result, rulings.get(number)


def _card(snapshot: Snapshot, result: Result, ruling: audit.AuditLine | None) -> Card:
    match = with_figures(snapshot, result)
    if match.step is None:
        return Card(match, ruling, (), {})
    rules, ratings = match.season.rules, snapshot.standings_of(result.game).ratings
    merit = merit_of(rules.merit, rules.results, match.step) if rules.merit else {}
    return Card(match, ruling, rating_moves(ratings, result.game), merit)
