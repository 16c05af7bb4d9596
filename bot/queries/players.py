"""What an organizer is shown of players before and after linking, unlinking or removing them."""

from dataclasses import dataclass

from bot.league.base.snapshot import Snapshot
from bot.league.players.linking import NEWCOMER, Preview
from bot.queries.base import LeagueInfo
from bot.store.players import Player
from bot.store.results import Result


@dataclass(frozen=True)
class PlayerSummary:
    player: Player
    matches: int  # in all seasons
    rating: float | None  # None for one who has neither played nor been given a rating
    is_provisional: bool  # as of their last game

    @classmethod
    def of(cls, snapshot: Snapshot, player: Player) -> "PlayerSummary":
        matches = sum(each.record(player.id).played for each in snapshot.by_season.values())
        ratings = snapshot.standings.ratings
        is_rated = matches or player.id in ratings.current
        rating = ratings.rating(player.id)
        is_provisional = snapshot.rules.rating.is_provisional(rating)
        return cls(player, matches, rating.value if is_rated else None, is_provisional)


@dataclass(frozen=True)
class LinkPage:
    info: LeagueInfo
    absorbed: PlayerSummary  # loses their account, if they have one
    kept: PlayerSummary
    merged: PlayerSummary
    between: list[Result]  # their matches against each other
    is_new_member: bool  # whether `kept` is a member who is not a player yet
    draft_id: int


def link_page(preview: Preview) -> LinkPage:
    """What a link or a merge would do. Call it off the event loop."""
    plan, before = preview.plan, preview.before
    return LinkPage(
        LeagueInfo.of(before),
        PlayerSummary.of(before, plan.joiner),
        PlayerSummary.of(before, plan.heir),
        PlayerSummary.of(preview.after, plan.merged),
        plan.between,
        plan.heir.id == NEWCOMER,
        preview.draft_id,
    )


def has_open_fixtures(snapshot: Snapshot, player: int) -> bool:
    return bool(snapshot.competitions.open_fixtures(player))
