"""/schedule, and the messages about a meeting."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from zoneinfo import ZoneInfo

from discord import ButtonStyle

from bot.league.base.timestamps import relative_timestamp, timestamp
from bot.league.meetings.matchups import ENDINGS, Matchup
from bot.league.meetings.typed_times import EXAMPLE
from bot.league.meetings.zones import zone_label
from bot.queries.base import LeagueInfo
from bot.queries.meetings import AgreedTime, MeetingPage
from bot.queries.paging import Page
from bot.rules.calendar import local
from bot.rules.game import Game
from bot.rules.meetings import GRACE_SECONDS, Step
from bot.views import text
from bot.views.competitions.pings import mention
from bot.views.competitions.wording import due
from bot.views.forms import Field, Form
from bot.views.message import AMBER, GREY, Button, Message, dotted, embed, in_rows, page_buttons

MOST_STEPS_SHOWN = 16
MOST_GAMES_OFFERED = 10
MOST_TIMES_LISTED = 5
COMMON_ZONES = (
    *("America/Los_Angeles", "America/Chicago", "America/New_York", "America/Sao_Paulo"),
    *("Europe/London", "Europe/Berlin", "Asia/Kolkata", "Asia/Tokyo", "Australia/Sydney"),
)

_CITY = Field("Your time zone: a large city near you", "Berlin", 60)
ZONE_FORM = Form("Your time zone", [_CITY])
ANSWER_FORM = Form("Answer the no-show claim", [Field("What happened?", "I was there at 8", 300)])


def times_form(zone: ZoneInfo | None) -> Form:
    label = f"Up to three times, in {zone_label(zone)}" if zone else "Up to three times"
    return Form("Offer times", [Field(label, EXAMPLE, 150), *([] if zone else [_CITY])])


def meeting_message(page: MeetingPage, lead: str = "", pings: Sequence[int] = ()) -> Message:
    """Where a meeting stands, with what the players can do next. `pings` are players."""
    info, found = page.info, page.arrangement
    lines = [f"📅 {_heading(page)}", lead]
    if found.matchup.ending:
        lines.append(ENDINGS[found.matchup.ending])
    else:
        lines += _standing(page)
    if pings:
        lines.append(" ".join(mention(info, player) for player in pings))
    users = [user for player in pings for user in info.accounts_of(player)]
    return Message("\n".join(filter(None, lines)), buttons=_buttons(page), ping_users=users)


def news_message(page: MeetingPage) -> Message:
    """Tells of the latest step, and pings whoever did not take it."""
    found = page.arrangement
    last = found.steps[-1] if found.steps else None
    told = [p for side, p in enumerate(found.meeting.players) if not last or side != last.side]
    is_shown_anyway = last is None or last.kind in ("offer", "accept", "claim")
    return meeting_message(page, "" if is_shown_anyway or not last else _step(page, last), told)


def reminder_message(page: MeetingPage) -> Message:
    return meeting_message(page, "⏰ Your game is coming up.", page.arrangement.meeting.players)


def off_or_on_message(page: MeetingPage) -> Message:
    """For an agreed time whose game has gone, or has come back."""
    meeting, is_off = page.arrangement.meeting, page.arrangement.matchup.ending
    lead = f"The game at {timestamp(meeting.agreed_for or 0)} is {'off' if is_off else 'on again'}."
    return meeting_message(page, lead, meeting.players)


def overtaken_message(page: MeetingPage) -> Message:
    return Message(f"📅 {_heading(page)}\n{text.aside('A newer message has the latest.')}")


def own_message(page: MeetingPage, zone: ZoneInfo | None, lead: str = "") -> Message:
    """A player's private copy."""
    message = meeting_message(page, lead)
    if (report := page.arrangement.report) and not page.arrangement.matchup.ending:
        message.content += f"\n{_unsettled(report)}"
    if page.thread_id:
        message.content += f"\nIts thread: <#{page.thread_id}>"
    if zone:
        message.content += f"\n{text.aside(_zone_note(zone, page.now))}"
    return message


def zone_set_message(zone: ZoneInfo, now: int) -> Message:
    return Message(_zone_note(zone, now))


def zone_question(info: LeagueInfo, now: int, draft_id: int, lead: str = "") -> Message:
    league_id, buttons = info.league.id, []
    for name in dict.fromkeys((info.league.timezone, *COMMON_ZONES)):
        zone = ZoneInfo(name)
        label = f"{local(now, zone):%H:%M} {zone_label(zone).removesuffix(' time')}"
        buttons.append(Button(label, league_id, "schedule-zone", (draft_id, name)))
    buttons.append(Button("Another city", league_id, "schedule-city", (draft_id,)))
    words = "Which time zone are you in? I ask once. Each button shows the time there now."
    return Message(f"{text.one_line(lead, 300)}\n{words}".strip(), buttons=in_rows(buttons, 3))


def games_message(
    info: LeagueInfo,
    player: int,
    games: Sequence[Matchup],
    agreed: Sequence[AgreedTime],
    draft_id: int,
) -> Message:
    """Asks which game is meant. The draft, if any, holds the times that were typed."""
    times = {each.matchup.subject: each.time for each in agreed}
    lines, buttons = ["Which game?"], []
    for number, game in enumerate(games[:MOST_GAMES_OFFERED], 1):
        opponent, time = game.opponent_of(player), times.get(game.subject)
        about = dotted(text.one_line(game.name, 50), f"📅 {timestamp(time)}" if time else "")
        lines.append(f"{number}. v {text.bold(info, opponent, 25)}: {about}")
        label = f"{number}. {text.clip(info.name(opponent), 25)}"
        buttons.append(Button(label, info.league.id, "schedule", (game.subject, draft_id)))
    if more := len(games[MOST_GAMES_OFFERED:]):
        lines.append(f"…and {more} more. Name one in the opponent option.")
    return Message(embed=embed("Your games", lines), buttons=in_rows(buttons, 2))


def agreed_lines(info: LeagueInfo, agreed: Sequence[AgreedTime]) -> list[str]:
    lines = [
        f"{timestamp(time)}: {' v '.join(text.name(info, p, 25) for p in matchup.players)}"
        for time, _, matchup in agreed[:MOST_TIMES_LISTED]
    ]
    more = len(agreed) - len(lines)
    return lines + [f"…and {more} more."] * bool(more)


def case_message(page: MeetingPage) -> Message:
    """For organizers: who offered what and when, and a button for each decision."""
    info, found = page.info, page.arrangement
    meeting, ending, deadline = found.meeting, found.matchup.ending, found.matchup.deadline
    lines = [_heading(page)]
    # Only the latest answer, so that many can't push the offers out of sight.
    answer = next((s for s in reversed(found.steps) if s.kind == "answer"), None)
    steps = [s for s in found.steps if s.kind != "answer" or s is answer]
    if hidden := len(steps[:-MOST_STEPS_SHOWN]):
        lines.append(f"…after {text.count(hidden, 'earlier step')}:")
    lines += [f"- {timestamp(s.at)}: {_step(page, s)}" for s in steps[-MOST_STEPS_SHOWN:]]
    for side, player in enumerate(meeting.players):
        if not any(s.side == side and s.kind in ("offer", "accept") for s in steps):
            lines.append(f"{text.bold(info, player)} has neither offered nor accepted a time.")
    if ending:
        return Message(embed=embed("Settled", [*lines, ENDINGS[ending]], colour=GREY))
    if not found.claim and (deadline is None or deadline > page.now):
        return Message(embed=embed("Still to be played", lines, colour=GREY))
    if found.claim and (answer is None or answer.at < found.claim.at):
        lines.append("The claim has had no answer yet.")
    if found.report:
        lines.append(_unsettled(found.report))

    def decision(label: str, action: str, *args: object) -> Button:
        return Button(label, info.league.id, action, (meeting.id, len(found.steps), *args))

    forfeits = [
        decision(f"{text.clip(info.name(player), 30)} forfeits", "meeting-forfeit", side)
        for side, player in enumerate(meeting.players)
    ]
    others = [decision("Both forfeit", "meeting-forfeit", 0, 1)]
    if not found.matchup.fixture:
        forfeits, others = [], [decision("Uphold: call the challenge off", "no-show-uphold")]
    others += [decision("Dismiss the claim", "no-show-dismiss")] if found.claim else []
    made = embed("No-show claim" if found.claim else "Past its deadline", lines, colour=AMBER)
    return Message(embed=made, buttons=[forfeits, others])


def overdue_message(case: MeetingPage, page: Page[Matchup], edition: int) -> Message:
    """One of a competition's overdue fixtures. A decision leads on to the next."""
    message, league_id = case_message(case), case.info.league.id
    message.content = f"Overdue fixture {page.number} of {page.count}"
    message.buttons.append(page_buttons(page, league_id, "overdue", edition))
    return message


def with_overdue_button(message: Message, league_id: int, edition: int, page: int = 1) -> Message:
    button = Button("Go through the overdue", league_id, "overdue", (edition, page))
    return replace(message, buttons=[*message.buttons, [button]])


def schedule_button(league_id: int, subject: str = "") -> Button:
    """Without a subject, it is for whichever games the presser has."""
    return Button("Agree a time", league_id, "schedule", (subject,) if subject else ())


def thread_name(page: MeetingPage) -> str:
    matchup = page.arrangement.matchup
    pair = " v ".join(text.clip(page.info.name(player), 25) for player in matchup.players)
    return text.clip(" ".join(f"{pair} · {matchup.name}".split()), 100)


def _heading(page: MeetingPage) -> str:
    info, matchup = page.info, page.arrangement.matchup
    pair = " v ".join(text.bold(info, player) for player in matchup.players)
    deadline = None if matchup.ending else matchup.deadline
    return dotted(pair, text.one_line(matchup.name, 80), due(info, deadline))


def _step(page: MeetingPage, step: Step) -> str:
    words = page.arrangement.in_words(step, partial(text.bold, page.info))
    return words[0].upper() + words[1:] + (f": {text.note(step.note)}" if step.note else ".")


def _standing(page: MeetingPage) -> list[str]:
    found, lines = page.arrangement, []
    if found.claim:
        lines.append(f"{_step(page, found.claim)} The other side may answer. An organizer decides.")
    elif time := found.meeting.agreed_for:
        lines.append(f"Agreed: {_time(page, time)}.")
        grace = f"If your opponent is {GRACE_SECONDS // 60} minutes late, you can claim a no-show."
        lines.append(f"Afterwards, /report it. {grace}")
    if (offer := found.offer) and offer.side is not None:
        who = text.bold(page.info, found.meeting.players[offer.side])
        lines.append(f"{who} offers{' instead' * bool(lines)} (shown in your time zone):")
        lines += [f"{n}. {_time(page, time)}" for n, time in enumerate(offer.times, 1)]
    return lines or ["No time is agreed. Offer some, or just play and /report it."]


def _time(page: MeetingPage, time: int) -> str:
    deadline = page.arrangement.matchup.deadline
    late = ", after the deadline" if deadline is not None and time >= deadline else ""
    return f"{timestamp(time, with_weekday=True)} ({relative_timestamp(time)}{late})"


def _buttons(page: MeetingPage) -> list[list[Button]]:
    found = page.arrangement
    if found.matchup.ending:
        return []

    def button(label: str, action: str, *args: object) -> Button:
        return Button(label, page.info.league.id, action, (found.meeting.id, *args))

    # A label can't show a time in each reader's own zone.
    times = found.offer.times if found.offer else ()
    accepting = [
        button(f"Accept {n}", "meeting-accept", time)._replace(style=ButtonStyle.success)
        for n, time in enumerate(times, 1)
    ]
    agreed = found.meeting.agreed_for
    others = [button("Offer other times" if times or agreed else "Offer times", "meeting-offer")]
    if found.claim:
        others += [button("Answer", "no-show-answer"), button("Drop the claim", "no-show-retract")]
    elif agreed:
        others += [button("Call it off", "meeting-cancel", agreed)] * (page.now < agreed)
        others.append(button("Claim a no-show", "no-show", agreed))
    return [accepting, others]


def _zone_note(zone: ZoneInfo, now: int) -> str:
    is_offset = zone_label(zone).startswith(("UTC+", "UTC-"))
    caution = "That ignores summer time, so a city is safer. " * is_offset
    return (
        f"You type times in {zone_label(zone)}, where it is {local(now, zone):%H:%M}. "
        f"{caution}The timezone option of /schedule changes that."
    )


def _unsettled(report: Game) -> str:
    return f"Match #{report.id} has been reported for it, and is not settled yet."
