"""The packs that are owed, and those just handed over."""

from bot.league.boosters.deliveries import Packs
from bot.queries.base import LeagueInfo
from bot.queries.paging import Page
from bot.views import text
from bot.views.message import Button, Message, embed, in_rows, page_buttons


def owed_message(info: LeagueInfo, unsettled: list[Packs], number: int, note: str) -> Message:
    league, page = info.league, Page(unsettled, number, 12)
    lines = [packs_line(info, packs) for packs in page.items]
    # A player who is owed packs of several seasons gets one button, for the oldest.
    oldest: dict[int, Packs] = {}
    for packs in page.items:
        if packs.owed > 0:
            oldest.setdefault(packs.player, packs)
    buttons = [
        Button(
            f"+1 {text.clip(info.name(packs.player), 32)}",
            league.id,
            "deliver",
            (packs.player, packs.season, packs.delivered, page.number),
        )
        for packs in oldest.values()
    ]
    total = sum(max(packs.owed, 0) for packs in unsettled)
    title = f"{text.count(total, 'pack')} owed in {text.escape(league.name)}"
    made = embed(title, lines or ["Everyone has had their packs."], page.label)
    return Message(note, made, [*in_rows(buttons, 3), page_buttons(page, league.id, "owed")])


def delivered_message(info: LeagueInfo, packs: Packs, count: int) -> Message:
    done = f"{'Delivered' if count > 0 else 'Took back'} {text.count(abs(count), 'pack')}."
    undo = f"\nTo undo it, use /booster deliver with count:{-count}."
    return Message(f"{done} {packs_line(info, packs)}{undo}")


def packs_line(info: LeagueInfo, packs: Packs) -> str:
    season = f" (season {packs.season})" if packs.season != info.season.number else ""
    who = text.bold(info, packs.player)
    line = f"{who}{season}: {packs.delivered} / {packs.available} delivered"
    if packs.owed < 0:
        return f"{line}. ⚠️ {-packs.owed} more than is available, after a correction."
    return f"{line}, {packs.owed} owed."
