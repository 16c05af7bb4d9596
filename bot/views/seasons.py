"""Closing and reopening a season: the questions, and the news."""

from discord import ButtonStyle

from bot.league.base.timestamps import dates_timestamps
from bot.league.seasons.closing import show_carry, starts_afresh
from bot.queries.base import LeagueInfo
from bot.queries.seasons import ClosedSeason
from bot.queries.tables.table import TablePage
from bot.rules.calendar import Dates
from bot.rules.differences import differences
from bot.store.seasons import Season
from bot.views import text
from bot.views.message import AMBER, GREEN, Button, Message, add_field, embed
from bot.views.rulebook.changes import cancel_button, change_lines, rules_file
from bot.views.tables.changes import SHORT_NAME_WIDTH, table_changes
from bot.views.tables.table import TOP_ROWS, top_lines


def closing_question(closed: ClosedSeason, draft: int, open_reports: int, note: str) -> Message:
    table, info = closed.final, closed.final.info
    league, old, new = info.league, table.season, closed.following
    lines = [
        f"I will post its final table, which stays in /table season:{old}.",
        _opening(info, new),
    ]
    if moved := closed.new_match_count:
        lines.append(f"It takes over the {text.count(moved, 'result')} played since its start.")
    if open_reports:
        reports = text.count(open_reports, "unconfirmed report")
        lines.append(f"⚠️ {reports} will count for season {old} if confirmed later.")
    if new.carry and (minimum := new.rules.table.min_games):
        lines.append(f"Players are ranked again after {text.count(minimum, 'game')} in it.")
    options = "starts and ends" if starts_afresh(new.rules) else "ratings, starts and ends"
    footer = f"To choose otherwise, run /league season with its options: {options}."
    made = embed(f"Close season {old} of {text.escape(league.name)}?", lines, footer, AMBER)
    final = []
    for row in table.rows[:TOP_ROWS]:
        carried, system = closed.new_ratings[row.player], new.rules.rating
        was = text.rating(row.rating, system.decimals, row.is_provisional)
        now = text.rating(carried.value, system.decimals, system.is_provisional(carried))
        who = text.name(info, row.player, SHORT_NAME_WIDTH)
        who += f" {text.points(row.scored.points)}," if row.scored else ""
        final.append(f"`{row.rank:>2}` {who} {was} → **{now}**")
    add_field(made, f"Final places, and ratings in season {new.number}", final)
    close = Button(f"Close season {old}", league.id, "close-season", (draft,), ButtonStyle.danger)
    return Message(note, made, [[close, cancel_button(league.id)]])


def reopening_question(before: TablePage, after: TablePage, draft: int, note: str) -> Message:
    league, old, new = before.info.league, before.season, after.season
    lines = [f"Season {old} goes, and season {new} carries on as if it had never been closed."]
    if games := before.match_count:
        lines.append(f"It takes over the {text.count(games, 'result')} of season {old}.")
    made = embed(f"Reopen season {new} of {text.escape(league.name)}?", lines, colour=AMBER)
    changes = differences(before.rules, after.rules)
    add_field(made, f"The rules go back (season {old}'s are attached)", change_lines(changes))
    add_field(made, "The table", table_changes(before, after))
    reopen = Button(
        f"Reopen season {new}", league.id, "reopen-season", (draft,), ButtonStyle.danger
    )
    files = [rules_file(before.info)] if changes else []
    return Message(note, made, [[reopen, cancel_button(league.id)]], files)


def closed_answer(info: LeagueInfo) -> Message:
    return Message(
        f"Season {info.season.number - 1} is closed. "
        f"{_opening(info, info.season)}\n"
        "If that was a mistake, use /league season reopen:True."
    )


def closed_news(closed: ClosedSeason, with_table: bool) -> Message:
    """`with_table` is false for an event that ended by its date: its table is posted already."""
    table, info, number = closed.final, closed.final.info, closed.final.season
    league, opening = text.escape(info.league.name), _opening(info, closed.following)
    if not with_table:
        return Message(f"🆕 **{league}**: {opening}")
    lines = []
    if table.rules.alpha and table.alphas:
        lines.append(f"🐺 {text.escape(table.rules.alpha.name)}: {text.names(info, table.alphas)}")
    games = text.count(table.match_count, "match", "matches")
    lines += [f"{games}, {text.count(closed.player_count, text.competitor(info))}.", ""]
    lines += [*top_lines(table), "", opening]
    title = f"🏁 {league}: the final table of season {number}"
    return Message(embed=embed(title, lines, f"/table season:{number} has everyone", GREEN))


def reopened_news(info: LeagueInfo, number: int) -> Message:
    return Message(
        f"Season {number} of **{text.escape(info.league.name)}** is open again, "
        "with every result since it was closed."
    )


def _opening(info: LeagueInfo, season: Season) -> str:
    runs = (
        "starts now"
        if season.dates == Dates()
        else f"runs {dates_timestamps(season.dates, info.zone)}"
    )
    packs = " Losses and boosters count from zero." if season.rules.boosters else ""
    points = " Points count from zero." if season.rules.scoring else ""
    return f"Season {season.number} {runs}: {show_carry(season.carry)}.{points}{packs}"
