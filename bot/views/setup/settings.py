"""A league's settings and schedule, for organizers."""

import discord

from bot.league.base.timestamps import dates_timestamps, timestamp
from bot.league.posts.scheduling import show_schedule
from bot.queries.base import LeagueInfo
from bot.queries.setup import SettingsPage
from bot.rules.schedule import Schedule
from bot.store.leagues import League
from bot.store.posts import LiveTable
from bot.views import text
from bot.views.message import GREEN, Message, add_field, embed
from bot.views.setup.help import how_to_report

MOST_FINDINGS = 8


def created_message(page: SettingsPage, findings: list[str], sharing: list[str]) -> Message:
    """`sharing` names the channel's other leagues, newest first."""
    league = page.info.league
    hint = " Change it with /league settings." if league.timezone == "UTC" else ""
    lines = [
        f"It uses the **{league.preset}** rules, and is open in <#{league.channel_id}>.",
        f"Time zone: **{text.escape(league.timezone)}**.{hint}",
        f"Dates: {dates_timestamps(page.info.season.dates, league.zone)}.",
        *_event_notes(page),
    ]
    if sharing:
        others = text.listed(text.escape(name) for name in sharing)
        lines.append(
            f"This channel also has {others}. Commands here go to the newest league that is "
            "running; the league option picks another."
        )
    made = embed(f"{text.escape(league.name)} is ready", lines, colour=GREEN)
    steps = [
        *_how_to_play(page.info),
        "/league schedule posts the table regularly.",
        "/league import brings in past results from a spreadsheet.",
        "/rules shows how it counts, and /help what else it can do.",
    ]
    add_field(made, "Next", steps)
    _warn(made, findings)
    return Message(embed=made)


def _how_to_play(info: LeagueInfo) -> list[str]:
    results = info.rules.results
    if info.rules.has_teams:
        return [
            "Players: /team create, then /report a game, and the other team reacts ✅.",
            "/league rules roster:3-5 sets a team's size. /competition open draws up fixtures.",
        ]
    if results.duels_only:
        return ["Players: /report a game, and the opponent reacts ✅. There is no sign-up."]
    lines = [f"A player types {how_to_report(info)}. The others react ✅. There is no sign-up."]
    if results.sides > 2 and not (results.winner_only or info.rules.scoring):
        lines.append("If only a pod's winner counts, use /league rules winner_only:True.")
    if (scoring := info.rules.scoring) and scoring.places and not scoring.best_of:
        lines.append("/league rules best_of:8 counts only each player's best 8 results.")
    if scoring and scoring.min_sides > 2:
        lines.append(
            f"A race of fewer than {scoring.min_sides} is rated, but pays no points. "
            "That is `min_sides` in the file from /league rules."
        )
    return lines


def settings_message(page: SettingsPage, findings: list[str]) -> Message:
    league = page.info.league
    role = f" or <@&{league.organizer_role_id}>" if league.organizer_role_id else ""
    fate = "confirmed by itself" if league.auto_confirm else "expires"
    lines = [
        f"Time zone: **{text.escape(league.timezone)}**",
        f"Dates: {dates_timestamps(page.info.season.dates, league.zone)}",
        *_event_notes(page),
        f"Results: <#{league.channel_id}>",
        f"Tables and announcements: <#{league.posts_channel}>",
        f"Notices for organizers: <#{league.organizers_channel}>",
        f"Organizers: Manage Server{role}",
        f"With no answer: a reminder after {league.remind_hours} h, "
        f"{fate} after {league.expire_hours} h",
    ]
    if league.fixture_threads:
        lines.append("Each fixture gets a thread when its turn comes.")
    made = embed(f"Settings of {text.escape(league.name)}", lines)
    _warn(made, findings)
    return Message(embed=made)


def schedule_message(
    league: League, schedule: Schedule | None, live: LiveTable | None, next_post: int | None
) -> Message:
    lines = [f"{text.escape(league.name)} has no scheduled posts."]
    if schedule:
        lines = [
            f"The table is posted in <#{league.posts_channel}> {show_schedule(schedule)} "
            f"({text.escape(league.timezone)}).",
            f"Next: {timestamp(next_post)}."
            if next_post
            else "Its end date comes before the next one, and posts stop once it has ended.",
        ]
    if live:
        lines.append(f"One live table in <#{league.posts_channel}> is kept up to date.")
    elif not schedule:
        lines.append("`every:weekly` posts the table each week, and `live:True` keeps one pinned.")
    return Message("\n".join(lines))


def _event_notes(page: SettingsPage) -> list[str]:
    """What the dates mean for an event, since a mistake in them changes who can be Alpha."""
    info, lines = page.info, []
    if alpha := info.rules.alpha:
        length = "a one-night" if page.is_one_night else "a long"
        minimum = text.count(page.alpha_minimum, "match", "matches")
        lines.append(f"That is {length} event, so {text.escape(alpha.name)} takes {minimum}.")
    if info.rules.event and info.season.dates.ends is None:
        lines.append("Give it an end in /league settings, and it wraps itself up.")
    return lines


def _warn(to: discord.Embed, findings: list[str]) -> None:
    for finding in findings[:MOST_FINDINGS]:
        add_field(to, "⚠️ To fix", [text.advice(finding, 280)])
    if more := findings[MOST_FINDINGS:]:
        add_field(to, f"⚠️ And {len(more)} more", ["Fix those above to see them."])
