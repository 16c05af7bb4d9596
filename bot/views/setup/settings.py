"""A league's settings and schedule, for organizers."""

import discord

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import dates_timestamps, timestamp
from bot.league.posts.scheduling import show_schedule
from bot.rules.schedule import Schedule
from bot.store.posts import LiveTable
from bot.views import text
from bot.views.message import GREEN, Message, add_field, embed

MOST_FINDINGS = 8


def created_message(snapshot: Snapshot, findings: list[str], sharing: list[str]) -> Message:
    """`sharing` names the channel's other leagues, newest first."""
    league = snapshot.league
    hint = " Change it with /league settings." if league.timezone == "UTC" else ""
    lines = [
        f"It uses the **{league.preset}** rules, and is open in <#{league.channel_id}>.",
        f"Time zone: **{text.escape(league.timezone)}**.{hint}",
        f"Dates: {dates_timestamps(snapshot.season.dates, snapshot.zone)}.",
        *_event(snapshot),
    ]
    if sharing:
        others = text.listed(text.escape(name) for name in sharing)
        lines.append(
            f"This channel also has {others}. Commands here go to the newest league that is "
            "running; the league option picks another."
        )
    made = embed(f"{text.escape(league.name)} is ready", lines, colour=GREEN)
    steps = [
        "Players: /report a game, and the opponent reacts ✅. There is no sign-up.",
        "/league schedule posts the table regularly.",
        "/league import brings in past results from a spreadsheet.",
        "/rules shows how it counts.",
    ]
    add_field(made, "Next", steps)
    _warn(made, findings)
    return Message(embed=made)


def settings_message(snapshot: Snapshot, findings: list[str]) -> Message:
    league = snapshot.league
    role = f" or <@&{league.organizer_role_id}>" if league.organizer_role_id else ""
    fate = "confirmed by itself" if league.auto_confirm else "expires"
    lines = [
        f"Time zone: **{text.escape(league.timezone)}**",
        f"Dates: {dates_timestamps(snapshot.season.dates, snapshot.zone)}",
        *_event(snapshot),
        f"Results: <#{league.channel_id}>",
        f"Tables and announcements: <#{league.posts_channel}>",
        f"Notices for organizers: <#{league.organizers_channel}>",
        f"Organizers: Manage Server{role}",
        f"With no answer: a reminder after {league.remind_hours} h, "
        f"{fate} after {league.expire_hours} h",
    ]
    made = embed(f"Settings of {text.escape(league.name)}", lines)
    _warn(made, findings)
    return Message(embed=made)


def schedule_message(
    snapshot: Snapshot, schedule: Schedule | None, live: LiveTable | None, now: int
) -> Message:
    league = snapshot.league
    lines = [f"{text.escape(league.name)} has no scheduled posts."]
    if schedule:
        lines = [
            f"The table is posted in <#{league.posts_channel}> {show_schedule(schedule)} "
            f"({text.escape(league.timezone)}).",
            _next_post(snapshot, schedule, now),
        ]
    if live:
        lines.append(f"One live table in <#{league.posts_channel}> is kept up to date.")
    return Message("\n".join(lines))


def _next_post(snapshot: Snapshot, schedule: Schedule, now: int) -> str:
    starts, ends = snapshot.season.dates
    due = schedule.next_after(max(now, (starts or now) - 1), snapshot.zone)
    if ends is not None and due >= ends:
        return "Its end date comes before the next one, and posts stop once it has ended."
    return f"Next: {timestamp(due)}."


def _event(snapshot: Snapshot) -> list[str]:
    """What the dates mean for an event, as a slip in them changes who can be Alpha."""
    standings, lines = snapshot.standings, []
    if alpha := snapshot.rules.alpha:
        length = "a one-night" if standings.is_one_night else "a long"
        minimum = text.count(standings.alpha_minimum, "match", "matches")
        lines.append(f"That is {length} event, so {text.escape(alpha.name)} takes {minimum}.")
    if snapshot.rules.event and standings.dates.ends is None:
        lines.append("Give it an end in /league settings, and it wraps itself up.")
    return lines


def _warn(to: discord.Embed, findings: list[str]) -> None:
    for finding in findings[:MOST_FINDINGS]:
        add_field(to, "⚠️ To fix", [text.advice(finding, 280)])
    if more := findings[MOST_FINDINGS:]:
        add_field(to, f"⚠️ And {len(more)} more", ["Fix those above to see them."])
