"""A player's matches and opponents."""

from decimal import Decimal
from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.queries.paging import Page
from bot.rules.game import Game
from bot.rules.merit import merit_of
from bot.rules.ratings.working import PlayerWorking
from bot.rules.records import Record, records_against
from bot.store import audit, results, statements
from bot.store.results import State


class MatchEffect(NamedTuple):
    """What a match did for one player."""

    before: float
    after: float
    change_at_the_time: float  # before later games regrouped it
    worth: float | None  # now, in a system that rates all the games together
    merit: Decimal | None
    decimals: int  # that its season shows
    provisional: tuple[bool, bool]  # before and after
    working: PlayerWorking | None


class PlayerMatch(NamedTuple):
    game: Game
    season: int
    effect: MatchEffect | None  # None if it is void
    ruling: audit.AuditLine | None
    note: str | None
    dispute_notes: str | None


class Opponent(NamedTuple):
    player: int
    rating: float
    record: Record  # against them
    is_provisional: bool
    has_met_in_a_field: bool  # in a game of more than two sides


async def read_matches(
    context: LeagueContext, snapshot: Snapshot, player: int, number: int, size: int
) -> Page[PlayerMatch]:
    """Newest first, void ones included."""
    games = await compute(lambda: [game for game in snapshot.games if game.involves(player)])
    async with context.store.read() as db:
        voided = await results.unconfirmed(db, context.league.id, State.VOID)
        void = {result.game.id: result.game for result in voided if result.game.involves(player)}
        games = sorted([g for g in games if g.id not in void] + list(void.values()), reverse=True)
        page = Page(games, number, size)
        numbers = [game.id for game in page.items]
        rulings = await audit.rulings(db, context.league.id, numbers)
        notes = {r.game.id: r.note for r in await results.numbered(db, context.league.id, numbers)}
        disputes = await statements.notes(db, context.league.id, numbers)

    def describe(game: Game) -> PlayerMatch:
        effect = None if game.id in void else effect_of(snapshot, player, game)
        season = snapshot.season_at(game.moment).number
        said = notes.get(game.id), disputes.get(game.id)
        return PlayerMatch(game, season, effect, rulings.get(game.id), *said)

    return await compute(page.map, describe)


def opponents_of(
    snapshot: Snapshot, player: int, now: int, season: int | None = None
) -> list[Opponent]:
    """In one season, by default the open one. Those met most often come first."""
    ratings = snapshot.by_season[snapshot.season_number(season)].ratings
    games = [game for game in ratings.games if game.involves(player)]
    in_fields = {each for game in games if len(game.sides) > 2 for each in game.players}
    found = [
        Opponent(p, ratings.of(p), record, ratings.is_provisional(p, now), p in in_fields)
        for p, record in records_against(player, games).items()
    ]
    return sorted(found, key=lambda each: (-each.record.played, each.player))


def effect_of(snapshot: Snapshot, player: int, game: Game) -> MatchEffect:
    standings = snapshot.standings_of(game)
    ratings, rules = standings.ratings, standings.rules
    index = ratings.index(game)
    step = ratings.step(index)
    return MatchEffect(
        before=step.before(player),
        after=step.after(player),
        change_at_the_time=ratings.step_at_the_time(index, player).change(player),
        worth=ratings.worths(player).get(game),
        merit=merit_of(rules.merit, rules.results, step).get(player) if rules.merit else None,
        decimals=rules.rating.decimals,
        provisional=rules.rating.provisional_around(step, player),
        working=next((each for each in rules.rating.workings(step) if each.player == player), None),
    )
