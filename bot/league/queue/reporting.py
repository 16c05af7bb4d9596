"""Reporting a queue's game by its buttons."""

from dataclasses import replace

from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.member import Member
from bot.league.competitions.naming import INDEPENDENT
from bot.league.queue.checks import require_phase
from bot.league.queue.lobby import writing
from bot.league.queue.playing import editing_game, own_entry
from bot.league.results import reports
from bot.league.results.entries import Entry
from bot.league.results.rematches import UNPLACED, Rematch
from bot.league.results.wording import in_words
from bot.rules.errors import Refusal
from bot.rules.game import Game, Side
from bot.rules.queue.games import REPORTABLE, Phase, QueueGame
from bot.rules.ratings.definitions import Results
from bot.store import players, results
from bot.store.results import OPEN, Result
from bot.store.sql import Db


async def begin(context: LeagueContext, game_id: int, places: str) -> tuple[QueueGame, Rematch]:
    """The game, and the places that the member has given its sides so far."""
    rules = (await context.snapshot()).rules.results
    async with writing(context) as db, editing_game(db, context, game_id) as (_, game):
        return game, await _placing(db, context, game, rules, places)


def with_outcome(placing: Rematch, outcome: str) -> Rematch:
    """For two sides. The member's own has "won" or "lost", or else it is a draw."""
    winner = {"won": placing.own_side, "lost": 1 - placing.own_side}.get(outcome)
    places = placing.with_rest_level() if winner is None else placing.with_next(winner)
    return replace(placing, places=places)


async def report(context: LeagueContext, game_id: int, places: str, score: str | None) -> Result:
    """An ordinary report, of no competition. Of two at once, the second is told of the first."""
    async with context.change("report") as change:
        snapshot = change.snapshot
        async with editing_game(change.db, context, game_id) as (_, game):
            placing = await _placing(change.db, context, game, snapshot.rules.results, places)
            game.is_being_reported = True
        # A player goes by name: an entry's name is no news of what they are called in Discord.
        people: dict[int, Who] = {
            each.user_id: known.name
            if (known := snapshot.by_user.get(each.user_id))
            else Member(each.user_id, each.name)
            for each in game.entries
        }
        people[context.actor.user_id] = context.actor
        entry = Entry(placing.entered(people.__getitem__), score, competition=INDEPENDENT)
        return await reports.report_new(change, entry)


async def _placing(
    db: Db, context: LeagueContext, game: QueueGame, rules: Results, places: str
) -> Rematch:
    if game.phase is Phase.REPORTED and (
        result := await results.get(db, context.league.id, game.match or 0)
    ):
        # From the store, as that report may have signed them up since the snapshot.
        found = [await players.get(db, context.league.id, each) for each in result.game.players]
        names = {player.id: player.name for player in found if player}
        advice = " React ✅ or ❌ on its card, or use /pending." if result.state in OPEN else ""
        raise Refusal(
            f"This game has been reported as match #{game.match}, which is {result.state}: "
            f"{in_words(result.game.sides, names.__getitem__, most=16)}.{advice}"
        )
    require_phase(game, *REPORTABLE)
    own = own_entry(context, game).side or 0
    sides = tuple(Side(tuple(each.user_id for each in side), 1) for side in game.sides)
    places = places or UNPLACED * len(sides)
    return Rematch(Game(game.since, game.id, sides), rules, own, places, is_from_queue=True)
