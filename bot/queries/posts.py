"""News about the Alpha, boosters and the end of an event."""

from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.boosters.deliveries import packs_of, unsettled_packs
from bot.league.posts.announcements import Announcement
from bot.league.tables.building import build_table
from bot.queries.tables.table import TablePage, table_page
from bot.rules.rulebook import Boosters


class AlphaChanged(NamedTuple):
    title: str
    holders: list[int]
    deposed: list[int]
    minimum: int  # of matches


class BoostersChanged(NamedTuple):
    rules: Boosters
    player: int
    gained: int  # negative after a correction
    available: int
    delivered: int


class EventEnded(NamedTuple):
    table: TablePage
    alphas: list[int]
    is_correction: bool
    packs_owed: int


class EventReopened:
    """An event that had ended has a new end date."""


News = AlphaChanged | BoostersChanged | EventEnded | EventReopened


def league_news(snapshot: Snapshot, news: Announcement, now: int) -> News | None:
    """None if the rule or the player has gone since. Call it through `compute`."""
    season, *subject = map(int, news.key.split(":"))
    if news.kind == "ended":
        return _ended(snapshot, news, season, now) if news.new else EventReopened()
    standings = snapshot.by_season[snapshot.season_number(season)]
    if news.kind == "alpha" and (alpha := standings.rules.alpha):
        deposed = [player for player in news.old or () if player not in news.new]
        return AlphaChanged(alpha.name, news.new, deposed, standings.alpha_minimum)
    if news.kind == "boosters" and standings.rules.boosters and subject[0] in snapshot.players:
        packs, gained = packs_of(snapshot, subject[0], season), news.new - (news.old or 0)
        rules = standings.rules.boosters
        return BoostersChanged(rules, packs.player, gained, news.new, packs.delivered)
    return None


def _ended(snapshot: Snapshot, news: Announcement, season: int, now: int) -> EventEnded:
    table = table_page(build_table(snapshot, now, season=season))
    owed = sum(max(packs.owed, 0) for packs in unsettled_packs(snapshot))
    return EventEnded(table, news.new["alphas"], bool(news.old), owed)
