"""Lines that `bot.views` words for Discord, as HTML or plain text, so that both say the same."""

import re
from zoneinfo import ZoneInfo

from markupsafe import Markup, escape

from bot.league.base.timestamps import without_timestamps

_STYLES = {
    r"\*\*(.+?)\*\*": r"<b><bdi>\1</bdi></b>",
    r"~~(.+?)~~": r"<s>\1</s>",
    r"(?m)^_(.+)_$": r'<span class="dim">\1</span>',
}


def as_html(words: str, zone: ZoneInfo) -> Markup:
    """What `text.escape` has escaped becomes a character reference, which no style matches."""
    html = str(escape(without_timestamps(words, zone)))
    html = re.sub(
        r"\\([^&])|\\(?=&)", lambda found: f"&#{ord(found[1])};" if found[1] else "", html
    )
    for pattern, element in _STYLES.items():
        html = re.sub(pattern, element, html)
    return Markup(html.replace("\n", "<br>\n"))


def as_plain(words: str, zone: ZoneInfo) -> str:
    return as_html(words, zone).striptags()
