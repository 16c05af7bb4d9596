"""/titles."""

from collections.abc import Sequence
from string import digits

from bot.league.base.snapshot import Snapshot
from bot.rules.calendar import local
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.definitions import Title
from bot.rules.errors import Refusal
from bot.views import text
from bot.views.competitions.wording import format_in_words, held_by, named, place_name
from bot.views.message import Button, Message, Page, add_field, address, dotted, embed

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


def titles_message(snapshot: Snapshot, number: int = 1) -> Message:
    league = snapshot.league
    if not snapshot.rules.titles:
        raise Refusal(f"{league.name} has no titles. Organizers can add some with /league rules.")
    page = Page(snapshot.rules.titles, number, 7)
    made = embed(f"Titles of {text.escape(league.name)}", _key(snapshot, page.items), page.label)
    for title in page.items:
        lines = [held_by(snapshot, title)]
        if winners := _winners(snapshot, title, 25)[:3]:
            lines.append(f"Past winners: {', '.join(winners)}")
        rank = f"{title.rank.capitalize()} title"
        add_field(
            made,
            _heading(snapshot, title),
            [*lines, text.aside(dotted(rank, text.one_line(title.calendar, 100)))],
        )
    buttons = [Button(text.clip(t.name, 30), league.id, "title", (t.key, 1)) for t in page.items]
    rows = [buttons[first : first + 2] for first in range(0, len(buttons), 2)]
    return Message(
        embed=made,
        buttons=[*rows, page.buttons(league.id, "titles")],
        address=address(league.id, "titles", page.number),
    )


def title_message(snapshot: Snapshot, title: Title, number: int = 1) -> Message:
    league_id, history = snapshot.league.id, snapshot.competitions
    lines = [held_by(snapshot, title), f"Format: {format_in_words(title)}."]
    lines += [f"Calendar: {text.one_line(title.calendar, 200)}."] if title.calendar else []
    lines += [f"Points: {payout}."] if (payout := _payout(title)) else []
    page = Page(history.finished(title.key)[::-1], number, 10)
    lines += _key(snapshot, [title])
    if page.items:
        lines += ["", "**Past winners**"]
    lines += [
        f"{named(state.edition, 60)}: "
        f"{text.name(snapshot, state.winner) if state.winner else 'nobody'}"
        for state in page.items
    ]
    others = [Button("All titles", league_id, "titles", (1,))]
    if current := history.running(title.key) or history.taking_entries(title.key):
        others.append(Button("Fixtures", league_id, "fixtures", (current.edition.id,)))
    made = embed(_heading(snapshot, title), lines, dotted(snapshot.league.name, page.label))
    return Message(
        embed=made,
        buttons=[page.buttons(league_id, "title", title.key), others],
        address=address(league_id, "title", title.key, page.number),
    )


def _heading(snapshot: Snapshot, title: Title) -> str:
    tag = snapshot.competitions.tag(title.key, title.round_tag)
    return text.one_line(title.name, 80) + (f" [{tag}]" if tag else "")


def _key(snapshot: Snapshot, titles: Sequence[Title]) -> list[str]:
    """What the tags beside these titles mean."""
    tags = dict.fromkeys(snapshot.competitions.tag(title.key, title.round_tag) for title in titles)
    meanings = [f"[{tag}] {_meaning(tag)}" for tag in tags if tag]
    return [text.aside(dotted(*meanings))] if meanings else []


def _meaning(tag: str) -> str:
    letters = tag.rstrip(digits)
    return _TAGS[letters].format(tag.removeprefix(letters))


def _winners(snapshot: Snapshot, title: Title, width: int) -> list[str]:
    return [
        f"{text.name(snapshot, state.winner, width)} "
        f"({local(state.finished_at, snapshot.zone).year})"
        for state in reversed(snapshot.competitions.finished(title.key))
        if state.winner and state.finished_at is not None
    ]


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
