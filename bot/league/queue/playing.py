"""A queue's game before its report: Ready, the sides, picks, substitutes and calling it off."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.queue.checks import admit, news, require_phase
from bot.league.queue.lobby import editing, writing
from bot.rules.errors import Refusal
from bot.rules.queue.games import UNDER_WAY, WAITS_FOR_PRESS, Entry, Phase, QueueGame, entry_of
from bot.rules.queue.lobby import Lobby
from bot.store import queues
from bot.store.sql import Db


@asynccontextmanager
async def editing_game(
    db: Db, context: LeagueContext, game_id: int
) -> AsyncIterator[tuple[Lobby, QueueGame]]:
    game = await queues.game(db, context.league.id, game_id)
    if game is None:
        raise Refusal("That game has been over for days. /history lists what was reported.")
    async with editing(db, context.league.id, context.now(), [game]) as lobby:
        yield lobby, game


def own_entry(context: LeagueContext, game: QueueGame) -> Entry:
    if entry := entry_of(game.entries, context.actor.user_id):
        return entry
    raise Refusal(f"You are not in this game. {news(game)} /queue join is for the next one.")


async def ready(context: LeagueContext, game_id: int) -> Lobby:
    async with writing(context) as db, editing_game(db, context, game_id) as (lobby, game):
        entry = own_entry(context, game)
        _require_ready_check(lobby, game, entry)
        entry.is_ready, entry.active_at = True, lobby.now
        return lobby


async def decline(context: LeagueContext, game_id: int) -> QueueGame:
    async with writing(context) as db, editing_game(db, context, game_id) as (lobby, game):
        entry = own_entry(context, game)
        _require_ready_check(lobby, game, entry)
        lobby.drop(entry.user_id)
        return game


async def make_sides(context: LeagueContext, game_id: int) -> None:
    """Does nothing unless the game waits for this. The slow part is outside the transaction."""
    async with context.store.read() as db:
        game = await queues.game(db, context.league.id, game_id)
    if game is None or game.phase is not Phase.DRAWING:
        return
    drawn = await compute(_drawn, await context.snapshot(), game, context.now())
    async with writing(context) as db, editing_game(db, context, game_id) as (_, current):
        if current == game:  # whatever changed it meanwhile has queued this again
            for field, value in drawn:
                setattr(current, field, value)


async def restart_clock(context: LeagueContext, game_id: int) -> None:
    """Gives a game's players the full time again, because they were pinged late."""
    async with writing(context) as db, editing_game(db, context, game_id) as (lobby, game):
        if game.phase in WAITS_FOR_PRESS:
            game.since = lobby.now


async def game_to_pick_in(context: LeagueContext, game_id: int) -> QueueGame:
    async with writing(context) as db, editing_game(db, context, game_id) as (_, game):
        _require_turn(context, game)
        return game


async def pick(context: LeagueContext, game_id: int, user_id: int) -> list[Entry]:
    """Gives the party that was picked."""
    async with writing(context) as db, editing_game(db, context, game_id) as (lobby, game):
        _require_turn(context, game)
        party = next((each for each in game.choices if entry_of(each, user_id)), None)
        if party is None:
            raise Refusal("That player can no longer be picked. Choose another.")
        game.pick(party, lobby.now)
        return party


async def call_off(context: LeagueContext, game_id: int) -> QueueGame:
    """An organizer calls a game off at once. A player's press is a vote."""
    if context.is_organizer:
        async with (
            context.ruling("queue call off") as change,
            editing_game(change.db, context, game_id) as (lobby, game),
        ):
            require_phase(game, *UNDER_WAY, Phase.TAKEN_BACK)
            game.enter(Phase.CALLED_OFF, lobby.now)
            change.log(name=str(game.size))
            return game
    async with writing(context) as db, editing_game(db, context, game_id) as (lobby, game):
        require_phase(game, *UNDER_WAY, Phase.TAKEN_BACK)
        own_entry(context, game).wants_off = True
        if sum(each.wants_off for each in game.entries) >= game.votes_needed:
            game.enter(Phase.CALLED_OFF, lobby.now)
        return game


async def substitute(context: LeagueContext, player: Member, replacement: Member) -> None:
    """The replacement takes the player's side. The others stay where they are."""
    async with (
        context.ruling("queue substitute") as change,
        editing(change.db, change.league_id, change.now) as lobby,
    ):
        game = lobby.game_of(player.user_id)
        old = entry_of(game.entries, player.user_id) if game else None
        if game is None or old is None:
            raise Refusal(
                f"{player.name} is in no game of the queue. For a game that has been reported, "
                "use /result edit."
            )
        name = await admit(change.db, context, lobby, replacement)
        lobby.drop(replacement.user_id)
        new = lobby.queue_for(game).new_entry(replacement.user_id, name, lobby.now)
        new.side, new.is_captain = old.side, old.is_captain
        game.entries[game.entries.index(old)] = new
        both = [(await enrolment.enrol(change, each)).id for each in (player, replacement)]
        change.log(name=str(game.size), players=both)
        if game.phase in WAITS_FOR_PRESS:
            game.ask_again(lobby.now)
        else:
            game.enter(Phase.DRAWING, lobby.now)  # for the new win chance


def _require_turn(context: LeagueContext, game: QueueGame) -> None:
    require_phase(game, Phase.PICKING)
    captain = game.sides[game.picking_side][0]
    if captain.user_id != context.actor.user_id:
        raise Refusal(f"It is {captain.name}'s turn to pick.")


def _require_ready_check(lobby: Lobby, game: QueueGame, entry: Entry) -> None:
    if game.phase is Phase.NOT_READY:
        if lobby.game_of(entry.user_id):
            advice = "You are in another game by now: /queue show has its buttons."
        elif lobby.queue_of(entry.user_id):
            advice = "You are in the queue, and will be pinged when it fills."
        else:
            advice = "To play, press Join on the queue again."
        raise Refusal(f"{news(game)} {advice}")
    require_phase(game, Phase.READY_CHECK)


def _drawn(snapshot: Snapshot, game: QueueGame, now: int) -> QueueGame:
    model, ratings = snapshot.rules.rating, snapshot.standings.ratings
    known = {user: snapshot.by_user.get(user) for user in game.users}
    rated = {
        user: ratings.rating_at(player.id, now) if player else model.new_rating()
        for user, player in known.items()
    }
    drawn = game.model_copy(deep=True)
    drawn.draw(model, rated, Random(), now)
    return drawn
