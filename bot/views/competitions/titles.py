"""/titles."""

from collections.abc import Sequence
from string import digits

from bot.queries.base import LeagueInfo
from bot.queries.competitions.titles import TitleSummary
from bot.queries.paging import Page
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.definitions import Title
from bot.views import text
from bot.views.competitions.kinds import format_in_words
from bot.views.competitions.wording import held_by, named, place_name
from bot.views.message import (
    Button,
    Message,
    add_field,
    address,
    dotted,
    embed,
    in_rows,
    page_buttons,
)

_TAGS = {
    "Pre": "entries or qualifying",
    "LR": "league round {}",
    "R": "round {}",
    "QF": "quarter-finals",
    "SF": "semi-finals",
    "F": "final",
    "Run": "run {} of the ladder",
    "End": "finished",
}


def titles_message(info: LeagueInfo, titles: list[TitleSummary], number: int = 1) -> Message:
    league, page = info.league, Page(titles, number, 7)
    made = embed(f"Titles of {text.escape(league.name)}", _key(page.items), page.label)
    buttons = []
    for summary in page.items:
        title = summary.title
        lines = [held_by(info, title, summary.holder)]
        winners = [f"{text.name(info, p.winner, 25)} ({p.year})" for p in summary.past if p.winner]
        if winners:
            lines.append(f"Past winners: {', '.join(winners[:3])}")
        rank = f"{title.rank.capitalize()} title"
        lines.append(text.aside(dotted(rank, text.one_line(title.calendar, 100))))
        add_field(made, _heading(summary), lines)
        buttons.append(Button(text.clip(title.name, 30), league.id, "title", (title.key, 1)))
    return Message(
        embed=made,
        buttons=[*in_rows(buttons, 2), page_buttons(page, league.id, "titles")],
        address=address(league.id, "titles", page.number),
    )


def title_message(info: LeagueInfo, summary: TitleSummary, number: int = 1) -> Message:
    league_id, title, page = info.league.id, summary.title, Page(summary.past, number, 10)
    lines = [held_by(info, title, summary.holder), f"Format: {format_in_words(title)}."]
    lines += [f"Calendar: {text.one_line(title.calendar, 200)}."] if title.calendar else []
    lines += [f"Points: {payout}."] if (payout := _payout(title)) else []
    lines += _key([summary])
    if page.items:
        lines += ["", "**Past winners**"]
    lines += [
        f"{named(past.edition, 60)}: {text.name(info, past.winner) if past.winner else 'nobody'}"
        for past in page.items
    ]
    others = [Button("All titles", league_id, "titles", (1,))]
    if summary.current:
        others.append(Button("Fixtures", league_id, "fixtures", (summary.current.id,)))
    return Message(
        embed=embed(_heading(summary), lines, dotted(info.league.name, page.label)),
        buttons=[page_buttons(page, league_id, "title", title.key), others],
        address=address(league_id, "title", title.key, page.number),
    )


def _heading(summary: TitleSummary) -> str:
    return text.one_line(summary.title.name, 80) + (f" [{summary.tag}]" if summary.tag else "")


def _key(titles: Sequence[TitleSummary]) -> list[str]:
    """What the tags beside these titles mean."""
    tags = dict.fromkeys(each.tag for each in titles if each.tag)
    return [text.aside(dotted(*(f"[{tag}] {_meaning(tag)}" for tag in tags)))] if tags else []


def _meaning(tag: str) -> str:
    letters = tag.rstrip(digits)
    return _TAGS[letters].format(tag.removeprefix(letters))


def _payout(title: Title) -> str:
    payout = title.points
    needed, first = len(payout.match), 3 if payout.match else 1
    runner_up = f"{place_name(title, 2)} " if title.place_prefix else ""
    parts = [
        f"a {needed}-{games} match {format_points(winner)} and {runner_up}{format_points(loser)}"
        for games, (winner, loser) in enumerate(payout.match[:5])
    ]
    parts += [f"{format_points(payout.shared)} shared by score"] if payout.shared else []
    parts += [
        f"{place_name(title, n)} {format_points(points)}"
        for n, points in enumerate(payout.places[:20], first)
    ]
    return ", ".join(parts + ([f"lower {format_points(payout.lower)}"] if payout.lower else []))
