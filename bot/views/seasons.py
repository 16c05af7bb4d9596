"""Closing and reopening a season: the questions, and the news."""

from discord import ButtonStyle

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import dates_timestamps
from bot.league.seasons.closing import ClosingPreview, ReopeningPreview, show_carry, starts_afresh
from bot.league.tables.building import build_table
from bot.rules.calendar import Dates
from bot.rules.differences import differences
from bot.store.seasons import Season
from bot.views import text
from bot.views.message import AMBER, GREEN, Button, Message, add_field, embed
from bot.views.rulebook.changes import cancel_button, change_lines, rules_file
from bot.views.tables.changes import NAME_WIDTH, ROWS_SHOWN, table_changes
from bot.views.tables.table import text_lines


def closing_question(preview: ClosingPreview, note: str = "") -> Message:
    table, snapshot = preview.final, preview.final.snapshot
    league, old, new = snapshot.league, table.season, snapshot.season
    lines = [
        f"I will post its final table, which stays in /table season:{old}.",
        season_opening(snapshot, new),
    ]
    if moved := len(snapshot.standings.ratings.games):
        lines.append(f"It takes over the {text.count(moved, 'result')} played since its start.")
    if preview.open_reports:
        reports = text.count(preview.open_reports, "unconfirmed report")
        lines.append(f"⚠️ {reports} will count for season {old} if confirmed later.")
    if new.carry and (minimum := new.rules.table.min_games):
        lines.append(f"Players are ranked again after {text.count(minimum, 'game')} in it.")
    options = "starts and ends" if starts_afresh(new.rules) else "ratings, starts and ends"
    footer = f"To choose otherwise, run /league season with its options: {options}."
    made = embed(f"Close season {old} of {text.escape(league.name)}?", lines, footer, AMBER)
    ratings, decimals = snapshot.standings.ratings, new.rules.rating.decimals
    final = []
    for row in table.rows[:ROWS_SHOWN]:
        was, now = (text.rounded(each, decimals) for each in (row.rating, ratings.of(row.player)))
        who = text.name(snapshot, row.player, NAME_WIDTH)
        final.append(f"`{row.rank:>2}` {who} {was} → **{now}**")
    add_field(made, f"Final places, and ratings in season {new.number}", final)
    close = Button(
        f"Close season {old}", league.id, "close-season", (preview.draft,), ButtonStyle.danger
    )
    return Message(note, made, [[close, cancel_button(league.id)]])


def reopening_question(preview: ReopeningPreview, note: str = "") -> Message:
    before, after = preview.effect
    league, old, new = before.snapshot.league, before.season, after.season
    lines = [f"Season {old} goes, and season {new} carries on as if it had never been closed."]
    if games := len(before.standings.ratings.games):
        lines.append(f"It takes over the {text.count(games, 'result')} of season {old}.")
    made = embed(f"Reopen season {new} of {text.escape(league.name)}?", lines, colour=AMBER)
    changes = differences(before.standings.rules, after.standings.rules)
    add_field(made, f"The rules go back (season {old}'s are attached)", change_lines(changes))
    add_field(made, "The table", table_changes(preview.effect))
    reopen = Button(
        f"Reopen season {new}", league.id, "reopen-season", (preview.draft,), ButtonStyle.danger
    )
    files = [rules_file(before.snapshot)] if changes else []
    return Message(note, made, [[reopen, cancel_button(league.id)]], files)


def closed_answer(snapshot: Snapshot) -> Message:
    return Message(
        f"Season {snapshot.season.number - 1} is closed. "
        f"{season_opening(snapshot, snapshot.season)}\n"
        "If that was a mistake, use /league season reopen:True."
    )


def closed_news(snapshot: Snapshot, number: int, with_table: bool, now: int) -> Message | None:
    """An event that ended by its date has had its table posted."""
    if number >= snapshot.season.number:
        return None  # it was reopened before this could be sent
    league = text.escape(snapshot.league.name)
    opening = season_opening(snapshot, snapshot.facts.seasons[number])
    if not with_table:
        return Message(f"🆕 **{league}**: {opening}")
    table = build_table(snapshot, now, season=number)
    standings, lines = table.standings, []
    if standings.rules.alpha and standings.alphas:
        alpha = text.escape(standings.rules.alpha.name)
        lines.append(f"🐺 {alpha}: {text.names(snapshot, standings.alphas)}")
    games = text.count(len(standings.ratings.games), "match", "matches")
    lines += [f"{games}, {text.count(len(standings.records), 'player')}.", ""]
    lines += [*text_lines(table, table.rows[:ROWS_SHOWN]), "", opening]
    title = f"🏁 {league}: the final table of season {number}"
    return Message(embed=embed(title, lines, f"/table season:{number} has everyone", GREEN))


def reopened_news(snapshot: Snapshot, number: int) -> Message:
    return Message(
        f"Season {number} of **{text.escape(snapshot.league.name)}** is open again, "
        "with every result since it was closed."
    )


def season_opening(snapshot: Snapshot, season: Season) -> str:
    runs = (
        "starts now"
        if season.dates == Dates()
        else f"runs {dates_timestamps(season.dates, snapshot.zone)}"
    )
    packs = " Losses and boosters count from zero." if season.rules.boosters else ""
    return f"Season {season.number} {runs}: {show_carry(season.carry)}.{packs}"
