"""What Discord is told of a league's web site."""

from urllib.parse import urlencode

from bot.league.site.names import Hidden
from bot.queries.tables.table import TablePage
from bot.store.leagues import League
from bot.views import text
from bot.views.message import Message

_WHO_SEES = {
    "link": "Anyone who has this address can read it. Search engines are told to keep out.",
    "public": "Anyone can read it, and search engines may list it.",
}
_HOW_TO_HIDE = "`/web name:hidden` keeps your name off it."


def access_message(league: League, link: str | None, is_changed: bool) -> Message:
    """The answer to an organizer."""
    lines = [_state(league, link)]
    if link is None:
        lines.append("`access:link` gives it an unlisted address, `access:public` a readable one.")
    elif league.site_access == "link":
        lines.append("If it gets out, `/league web replace:True` ends it and makes a new one.")
    if is_changed:
        lines.append(f"Any earlier address has stopped working. I'll tell <#{league.channel_id}>.")
    return Message("\n".join(lines))


def site_news(league: League, link: str | None) -> Message:
    """For the league's channel."""
    if link is None:
        return Message(f"🌐 The web site of **{text.escape(league.name)}** is switched off.")
    return Message(f"🌐 {_state(league, link)} {_HOW_TO_HIDE}")


def site_message(league: League, link: str | None, is_hidden: bool) -> Message:
    """The answer to a player."""
    own = "Your name is hidden on it. `/web name:shown` undoes that." if is_hidden else _HOW_TO_HIDE
    return Message(f"{_state(league, link)}\n{own if link or is_hidden else ''}".strip())


def hidden_message(league: League, hidden: Hidden, link: str | None) -> Message:
    name, site = text.one_line(hidden.name, 100), f"the site of {text.escape(league.name)}"
    said = (
        f"The name **{name}** is hidden on {site}. Results stay, and Discord still shows the name."
        if hidden.is_hidden
        else f"The name **{name}** is shown on {site}."
    )
    return Message(said if link else f"{said} The site is off just now.")


def table_address(table: TablePage) -> str:
    """Where a table is, under its league's address."""
    options = {
        "by": table.by if table.by != table.orders[0] else None,
        "season": table.season if table.season != table.info.season.number else None,
        "year": None if table.is_current_year else table.year,
    }
    query = urlencode({key: value for key, value in options.items() if value})
    return f"?{query}" if query else ""


def _state(league: League, link: str | None) -> str:
    name = f"**{text.escape(league.name)}**"
    if link is None:
        return f"{name} has no web site."
    return f"{name} is on the web: {link}\n{_WHO_SEES[league.site_access]}"
