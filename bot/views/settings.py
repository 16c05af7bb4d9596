"""A league's settings and schedule, for organizers."""

from bot.league.posts import show_schedule
from bot.league.snapshot import Snapshot
from bot.league.times import show, show_dates
from bot.rules.schedule import Schedule
from bot.store.posts import LiveTable
from bot.views import text
from bot.views.message import GREEN, Message, add_field, embed


def created_message(snapshot: Snapshot, missing: list[str]) -> Message:
    league = snapshot.league
    hint = " Change it with /league settings." if league.timezone == "UTC" else ""
    lines = [
        f"It uses the **{league.preset}** rules, and is open in <#{league.channel_id}>.",
        f"Time zone: **{text.escape(league.timezone)}**.{hint}",
        f"Dates: {show_dates(snapshot.season.dates, snapshot.zone)}.",
    ]
    made = embed(f"{text.escape(league.name)} is ready", lines, colour=GREEN)
    steps = [
        "Players: /report a game, and the opponent reacts ✅. There is no sign-up.",
        "/league schedule posts the table regularly.",
        "/league import brings in past results from a spreadsheet.",
        "/rules shows how it counts.",
    ]
    add_field(made, "Next", steps)
    if missing:
        add_field(made, "⚠️ Permissions", [f"In that channel I still need: {text.listed(missing)}."])
    return Message(embed=made)


def settings_message(snapshot: Snapshot) -> Message:
    league = snapshot.league
    role = f" or <@&{league.organizer_role_id}>" if league.organizer_role_id else ""
    fate = "confirmed by itself" if league.auto_confirm else "expires"
    lines = [
        f"Time zone: **{text.escape(league.timezone)}**",
        f"Dates: {show_dates(snapshot.season.dates, snapshot.zone)}",
        f"Results: <#{league.channel_id}>",
        f"Tables and announcements: <#{league.posts_channel}>",
        f"Notices for organizers: <#{league.organizers_channel}>",
        f"Organizers: Manage Server{role}",
        f"With no answer: a reminder after {league.remind_hours} h, "
        f"{fate} after {league.expire_hours} h",
    ]
    return Message(embed=embed(f"Settings of {text.escape(league.name)}", lines))


def schedule_message(
    snapshot: Snapshot, schedule: Schedule | None, live: LiveTable | None, now: int
) -> Message:
    league = snapshot.league
    lines = [f"{text.escape(league.name)} has no scheduled posts."]
    if schedule:
        lines = [
            f"The table is posted in <#{league.posts_channel}> {show_schedule(schedule)} "
            f"({text.escape(league.timezone)}).",
            f"Next: {show(schedule.next_after(now, league.zone), league.zone)}.",
        ]
    if live:
        lines.append(f"One live table in <#{league.posts_channel}> is kept up to date.")
    return Message("\n".join(lines))
