"""What every tab of the rating page has: a title and the row of tabs."""

from typing import Any

from discord import ButtonStyle

from bot.league.base.snapshot import Snapshot
from bot.views import text
from bot.views.message import Button, Message, Page, address, dotted, embed


def framed(
    snapshot: Snapshot, player: int, tab: str, lines: list[str], page: Page[Any] | None = None
) -> Message:
    league_id, tabs = snapshot.league.id, _tabs(snapshot)
    buttons = [
        Button(
            label,
            league_id,
            "rating",
            (player, each, 1),
            ButtonStyle.primary if each == tab else ButtonStyle.secondary,
        )
        for each, label in tabs.items()
    ]
    title = text.name(snapshot, player, 100) + (
        "" if tab == "card" else f": {tabs.get(tab, tab).lower()}"
    )
    if tab in ("days", "timeline"):
        title = f"{text.escape(snapshot.league.name)}: {tabs.get(tab, tab).lower()}"
    if tab == "why":
        title = f"Who moved {text.name(snapshot, player, 100)}"
    paging = page.buttons(league_id, "rating", player, tab) if page else []
    return Message(
        embed=embed(title, lines, dotted(snapshot.league.name, page.label if page else "")),
        buttons=[paging, buttons[:3], buttons[3:]],
        address=address(league_id, "rating", player, tab, page.number if page else 1),
    )


def _tabs(snapshot: Snapshot) -> dict[str, str]:
    tabs = {"card": "Card", "matches": "Matches", "opponents": "Opponents"}
    tabs |= {"why": "Who moved you", "days": "Day by day"}
    if snapshot.facts.set_ratings:
        tabs["timeline"] = "Timeline"
    return tabs
