"""What every tab of the rating page has: a title and the row of tabs."""

from typing import Any

from discord import ButtonStyle

from bot.queries.paging import Page
from bot.queries.ratings.player import Profile
from bot.views import text
from bot.views.message import Button, Message, address, dotted, embed, page_buttons

TABS = {
    "card": "Card",
    "matches": "Matches",
    "opponents": "Opponents",
    "why": "Who moved you",
    "days": "Day by day",
    "timeline": "Timeline",
}


def framed(profile: Profile, tab: str, lines: list[str], page: Page[Any] | None = None) -> Message:
    league, player, page = profile.info.league, profile.player, page or Page([], 1, 1)
    styles = {tab: ButtonStyle.primary}
    tabs = [
        Button(label, league.id, "rating", (player, key, 1), styles.get(key, ButtonStyle.secondary))
        for key, label in TABS.items()
        if key != "timeline" or profile.has_timeline
    ]
    return Message(
        embed=embed(_title(profile, tab), lines, dotted(league.name, page.label)),
        buttons=[page_buttons(page, league.id, "rating", player, tab), tabs[:3], tabs[3:]],
        address=address(league.id, "rating", player, tab, page.number),
    )


def _title(profile: Profile, tab: str) -> str:
    name = text.name(profile.info, profile.player, 100)
    if tab in ("days", "timeline"):
        name = text.escape(profile.info.league.name)
    return {"card": name, "why": f"Who moved {name}"}.get(tab, f"{name}: {TABS[tab].lower()}")
