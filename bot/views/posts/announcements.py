"""News for the league's channel."""

from typing import assert_never

from bot.queries.base import LeagueInfo
from bot.queries.posts import AlphaChanged, BoostersChanged, EventEnded, EventReopened, News
from bot.rules.rulebook import Boosters
from bot.views import text
from bot.views.message import GREEN, Message, add_field, embed
from bot.views.tables.table import top_lines


def announcement_message(info: LeagueInfo, news: News) -> Message:
    league = text.escape(info.league.name)
    match news:
        case AlphaChanged():
            return Message(f"🐺 {_alpha(info, league, news)}")
        case BoostersChanged():
            return Message(f"🎁 {_boosters(info, league, news)}")
        case EventEnded():
            return _ended(info, league, news)
        case EventReopened():
            return Message(f"{league} has a new end date, and is open again.")
    assert_never(news)


def who_pays(rules: Boosters) -> str:
    return "The entry fee covers packs." if rules.fee_covers_packs else "Players buy their packs."


def _alpha(info: LeagueInfo, league: str, news: AlphaChanged) -> str:
    title = f"{text.escape(news.title)} in {league}"
    if not news.holders:
        return f"{title} is vacant again: nobody has {news.minimum} matches."
    verb = "is now" if len(news.holders) == 1 else "now share"
    taken = f", taking over from {text.names(info, news.deposed)}" if news.deposed else ""
    return f"{text.names(info, news.holders)} {verb} {title}{taken}."


def _boosters(info: LeagueInfo, league: str, news: BoostersChanged) -> str:
    who, tally = text.bold(info, news.player), f"{news.delivered} / {news.available} delivered"
    if news.gained < 0:
        lost = text.count(-news.gained, "booster")
        over = " Organizers: see /booster owed." if news.delivered > news.available else ""
        return f"A correction took back {lost} from {who}: {tally}.{over}"
    unlocked = "a booster" if news.gained == 1 else f"{news.gained} boosters"
    return f"{who} unlocked {unlocked} in {league}! {tally}. {who_pays(news.rules)}"


def _ended(info: LeagueInfo, league: str, news: EventEnded) -> Message:
    table, lines = news.table, []
    if alpha := table.rules.alpha:
        vacant = f"vacant, as nobody played {table.alpha_minimum} matches"
        lines.append(f"🐺 {text.escape(alpha.name)}: {text.names(info, news.alphas) or vacant}")
    games = text.count(table.match_count, "match", "matches")
    lines += [
        f"{games}, {text.count(len(table.rows), text.competitor(info))}.",
        "",
        *top_lines(table),
    ]
    corrected = f"{league}: the final result was corrected"
    title = corrected if news.is_correction else f"🏁 {league} has ended"
    made = embed(title, lines, "/table has everyone", GREEN)
    if news.packs_owed:
        owed = text.count(news.packs_owed, "pack")
        add_field(made, "Boosters", [f"{owed} still to be collected."])
    return Message(embed=made)
