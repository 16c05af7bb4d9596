"""A page of a league's log."""

from bot.league.log import PAGE_SIZE, LogPage
from bot.league.snapshot import Snapshot
from bot.league.timestamps import timestamp
from bot.store import audit
from bot.views import text
from bot.views.message import Button, Message, Page, add_field, dotted, embed


def log_message(snapshot: Snapshot, log: LogPage) -> Message:
    league, (match, player, with_reports) = snapshot.league, log.wanted
    page = Page(range(log.total), log.number, PAGE_SIZE)
    title = dotted(
        f"Log of {text.escape(league.name)}",
        f"match #{match}" if match else None,
        text.name(snapshot, player) if player else None,
    )
    made = embed(title, [] if log.lines else ["Nothing yet."], dotted(page.label, league.timezone))
    for line in log.lines:
        add_field(made, text.one_line(line.action.capitalize(), 30), _entry(snapshot, line))
    where = match or 0, player or 0
    toggle = "Hide reports" if with_reports else "Show reports too"
    return Message(
        embed=made,
        buttons=[
            page.buttons(league.id, "log", *where, int(with_reports)),
            [Button(toggle, league.id, "log", (*where, int(not with_reports), 1))],
        ],
    )


def _entry(snapshot: Snapshot, line: audit.Line) -> list[str]:
    """Escaping can double a text, and eight of these must fit in 6,000 characters."""
    detail = text.clip(text.one_line(text.with_names(snapshot, line.detail), 260), 280)
    reason = f"Reason: {text.clip(text.one_line(line.reason, 300), 305)}" if line.reason else None
    return list(filter(None, [detail, reason, f"by {_author(line.user_id)}, {timestamp(line.at)}"]))


def _author(user_id: int | None) -> str:
    if user_id is None:
        return "the bot"
    return "a former member" if user_id == audit.ANONYMOUS else f"<@{user_id}>"
