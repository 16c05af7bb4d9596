"""Whom a player could challenge, and the challenges that they are in."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.challenges.friendlies import WAIT_TO_ASK_AGAIN
from bot.league.challenges.ladders import is_on, ladder_to_join
from bot.league.competitions.finding import editions_that
from bot.queries.base import LeagueInfo
from bot.queries.challenges.card import ChallengeCard, friendly_card, ladder_card
from bot.rules.challenges import ChallengeId, Status
from bot.rules.competitions.challenge_ladder.moves import Bar, bar_to
from bot.rules.competitions.challenge_ladder.state import ladder_of
from bot.rules.competitions.edition import Edition
from bot.rules.game import DAY
from bot.store import challenges

SUGGESTIONS, MOST_TARGETS = 3, 4
ACTIVE_DAYS, MET_LATELY_DAYS = 30, 7


class Suggestion(NamedTuple):
    player: int
    win_chance: float  # of the one who asks
    met_lately: bool


class Target(NamedTuple):
    player: int
    place: int
    bar: Bar | None


class OwnLadder(NamedTuple):
    edition: Edition
    place: int
    targets: list[Target]  # those in reach, the nearest first
    live: list[ChallengeCard]


@dataclass(frozen=True)
class Opponents:
    info: LeagueInfo
    asker: int  # 0 for a member who has yet to play
    suggestions: list[Suggestion]
    live: list[ChallengeCard]
    is_switched_off: bool
    ladders: list[OwnLadder]
    to_join: Edition | None  # a ladder, if they are on none


async def read_opponents(context: LeagueContext) -> Opponents:
    snapshot, now, league_id = await context.snapshot(), context.now(), context.league.id
    player = snapshot.by_user.get(context.actor.user_id)
    info, own = LeagueInfo.of(snapshot), player.id if player else 0
    async with context.store.read() as db:
        opted_out = await challenges.opted_out(db, league_id)
        live = await challenges.live(db, league_id, own)
        made = await challenges.made_since(db, league_id, own, now - WAIT_TO_ASK_AGAIN)
    asked = [*live, *(each for each in made if each.status is not Status.PLAYED)]
    barred = opted_out.union(*(each.players for each in asked))
    suggestions = await compute(_suggest, snapshot, own, barred, now)
    cards = [friendly_card(info, each, now) for each in live]
    cards = [each for each in cards if each.status.is_live]
    ladders = await compute(_own_ladders, snapshot, own, now)
    cards = [*(card for each in ladders for card in each.live), *cards]
    to_join = ladder_to_join(snapshot, context.actor.user_id)
    return Opponents(info, own, suggestions, cards, own in opted_out, ladders, to_join)


def _own_ladders(snapshot: Snapshot, own: int, now: int) -> list[OwnLadder]:
    found = []
    for state in editions_that(snapshot, lambda state: is_on(state, own)):
        ladder = ladder_of(state.stages[0])
        targets = [
            Target(each, ladder.places[each], bar_to(ladder, own, each, now))
            for each in ladder.in_reach(own, now)[:MOST_TARGETS]
        ]
        live = [
            ladder_card(snapshot, ChallengeId(state.edition.id, number))
            for number, each in ladder.live.items()
            if own in each.players
        ]
        found.append(OwnLadder(state.edition, ladder.places[own], targets, live))
    return found


def _suggest(snapshot: Snapshot, own: int, barred: set[int], now: int) -> list[Suggestion]:
    """The nearest in strength. Those met lately come up only if there is nobody else."""
    active, met = set[int](), set[int]()
    for game in reversed(snapshot.games):
        if game.played_at < now - ACTIVE_DAYS * DAY:
            break
        active.update(game.players)
        if game.played_at > now - MET_LATELY_DAYS * DAY and game.involves(own):
            met.update(game.players)
    free = active - barred - snapshot.standings.removed - {own}
    free = {player for player in free if snapshot.accounts_of(player)}
    ratings, system = snapshot.standings.ratings, snapshot.rules.rating
    rating = ratings.rating_at(own, now)
    found = [
        Suggestion(each, system.win_chance(rating, ratings.rating_at(each, now)), each in met)
        for each in free - met or free
    ]
    return sorted(found, key=lambda each: (abs(each.win_chance - 0.5), each.player))[:SUGGESTIONS]
