"""A page of a league's log."""

import re

from bot.league.base.timestamps import timestamp
from bot.league.log import wording
from bot.queries.base import LeagueInfo
from bot.queries.log import PAGE_SIZE, LogPage
from bot.queries.paging import Page
from bot.rules.audit import Params
from bot.store import audit
from bot.views import text
from bot.views.message import Button, Message, add_field, dotted, embed, page_buttons


def log_message(log: LogPage, authors: dict[int, str]) -> Message:
    """`authors` has names by user id: in an embed, a mention can show as a raw id."""
    info, league, (match, player, with_reports) = log.info, log.info.league, log.wanted
    page = Page(range(log.total), log.number, PAGE_SIZE)
    title = dotted(
        f"Log of {text.escape(league.name)}",
        f"match #{match}" if match else None,
        text.name(info, player) if player else None,
    )
    made = embed(title, [] if log.lines else ["Nothing yet."], dotted(page.label, league.timezone))
    for line in log.lines:
        add_field(made, text.one_line(line.action.capitalize(), 30), _entry(info, line, authors))
    where = match or 0, player or 0
    toggle = "Hide reports" if with_reports else "Show reports too"
    return Message(
        embed=made,
        buttons=[
            page_buttons(page, league.id, "log", *where, int(with_reports)),
            [Button(toggle, league.id, "log", (*where, int(not with_reports), 1))],
        ],
    )


def log_detail(info: LeagueInfo, action: str, params: Params) -> str:
    """A line in words, with today's names. It is not yet escaped."""
    return wording.detail(
        action, params, lambda player: text.clip(info.name(player), text.NAME_WIDTH), info.zone
    )


def _entry(info: LeagueInfo, line: audit.AuditLine, authors: dict[int, str]) -> list[str]:
    """Escaping can double a text, and eight of these must fit in 6,000 characters."""
    detail = log_detail(info, line.action, line.params)
    detail = text.clip(text.one_line(detail, 260), 280)
    if line.action == "league settings":
        detail = re.sub(r"(channel|role): (\w+) to (\w+)", _with_links, detail)
    reason = f"Reason: {text.clip(text.one_line(line.reason, 300), 305)}" if line.reason else None
    return list(
        filter(None, [detail, reason, f"by {_author(line.user_id, authors)}, {timestamp(line.at)}"])
    )


def _with_links(setting: re.Match[str]) -> str:
    """Turns the ids of channels or roles in a changed setting into mentions."""
    kind, *values = setting.groups()
    sign = "#" if kind == "channel" else "@&"
    old, new = (f"<{sign}{each}>" if each.isdecimal() else each for each in values)
    return f"{kind}: {old} to {new}"


def _author(user_id: int | None, authors: dict[int, str]) -> str:
    if user_id is None:
        return "the bot"
    return text.clip(text.one_line(authors.get(user_id, "a former member"), 32), 40)
