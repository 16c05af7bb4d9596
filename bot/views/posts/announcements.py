"""News for the league's channel."""

from collections.abc import Callable

from bot.league.base.snapshot import Snapshot
from bot.league.boosters.deliveries import packs_of, unsettled_packs
from bot.league.posts.announcements import Announcement
from bot.league.tables.building import build_table
from bot.rules.rulebook import Boosters
from bot.views import text
from bot.views.message import GREEN, Message, add_field, embed
from bot.views.tables.table import text_lines


def announcement_message(snapshot: Snapshot, news: Announcement, now: int) -> Message | None:
    return _WRITERS[news.kind](snapshot, news, now)


def who_pays(rules: Boosters) -> str:
    return "The entry fee covers packs." if rules.fee_covers_packs else "Players buy their packs."


def _alpha(snapshot: Snapshot, news: Announcement, now: int) -> Message | None:
    standings = snapshot.by_season[snapshot.season_number(int(news.key))]
    if standings.rules.alpha is None:
        return None
    title = f"{text.escape(standings.rules.alpha.name)} in {text.escape(snapshot.league.name)}"
    if not news.new:
        return Message(f"🐺 {title} is vacant again: nobody has {standings.alpha_minimum} matches.")
    verb = "is now" if len(news.new) == 1 else "now share"
    deposed = [player for player in news.old or () if player not in news.new]
    taken = f", taking over from {text.names(snapshot, deposed)}" if deposed else ""
    return Message(f"🐺 {text.names(snapshot, news.new)} {verb} {title}{taken}.")


def _boosters(snapshot: Snapshot, news: Announcement, now: int) -> Message | None:
    season, player = map(int, news.key.split(":"))
    rules = snapshot.by_season[snapshot.season_number(season)].rules.boosters
    if rules is None or player not in snapshot.players:
        return None
    packs, who, gained = (
        packs_of(snapshot, player, season),
        text.bold(snapshot, player),
        news.new - (news.old or 0),
    )
    tally = f"{packs.delivered} / {news.new} delivered"
    if gained < 0:
        over = " Organizers: see /booster owed." if packs.delivered > news.new else ""
        return Message(
            f"🎁 A correction took back {text.count(-gained, 'booster')} from {who}: {tally}.{over}"
        )
    fee = who_pays(rules)
    unlocked = "a booster" if gained == 1 else f"{gained} boosters"
    return Message(
        f"🎁 {who} unlocked {unlocked} in {text.escape(snapshot.league.name)}! {tally}. {fee}"
    )


def _ended(snapshot: Snapshot, news: Announcement, now: int) -> Message | None:
    league = text.escape(snapshot.league.name)
    if not news.new:
        return Message(f"{league} has a new end date, and is open again.")
    season = int(news.key)
    table, alpha = build_table(snapshot, now, season=season), snapshot.by_season[season].rules.alpha
    lines = []
    if alpha:
        holders = text.names(snapshot, news.new["alphas"])
        vacant = f"vacant, as nobody played {table.standings.alpha_minimum} matches"
        lines.append(f"🐺 {text.escape(alpha.name)}: {holders or vacant}")
    games = text.count(len(table.standings.ratings.games), "match", "matches")
    lines += [
        f"{games}, {text.count(len(table.rows), 'player')}.",
        "",
        *text_lines(table, table.rows[:10]),
    ]
    title = f"{league}: the final result was corrected" if news.old else f"🏁 {league} has ended"
    made = embed(title, lines, "/table has everyone", GREEN)
    if owed := sum(max(packs.owed, 0) for packs in unsettled_packs(snapshot)):
        add_field(made, "Boosters", [f"{text.count(owed, 'pack')} still to be collected."])
    return Message(embed=made)


_WRITERS: dict[str, Callable[[Snapshot, Announcement, int], Message | None]] = {
    "alpha": _alpha,
    "boosters": _boosters,
    "ended": _ended,
}
