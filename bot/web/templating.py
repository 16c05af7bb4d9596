"""The templates and the static files, for a site at one public address."""

from collections.abc import Callable, Iterator
from importlib.resources import files
from itertools import islice
from urllib.parse import urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.league.base.times import show, show_day
from bot.rules.calendar import local
from bot.rules.collector import collect_newest
from bot.rules.competitions.amounts import format_points
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.numbers import round_half_up
from bot.views import text
from bot.views.competitions.wording import ordinal
from bot.web.markdown import as_html, as_plain
from bot.web.responses import Content, Prepared, is_for_programs, json_content

PIECES_BETWEEN_PAUSES = 50
STYLESHEET = "site.css"
_TYPES = {
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}


class Templates:
    def __init__(self, url: str) -> None:
        self.url, self.prefix = url, urlsplit(url).path
        self.origin = url.removesuffix(self.prefix)
        self.static = {name: Prepared.of(content) for name, content in _static_files()}
        self._jinja = Environment(
            loader=PackageLoader("bot.web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.globals.update(static=self._static_url, WIN=WIN, DRAW=DRAW, LOSS=LOSS)
        self._jinja.filters.update(
            counted=text.count,
            rating=text.rating,
            rounded=text.rounded,
            signed=text.signed,
            trimmed=text.trimmed,
            record=text.wins_draws_losses,
            points=format_points,
            as_shown=round_half_up,
            ordinal=ordinal,
            worded=as_html,
            plain=as_plain,
            date=show_day,
            time=show,
            day=lambda at, zone: show_day(local(at, zone).date()),
        )

    def render(
        self, template: str, pause: Callable[[], None] = lambda: None, /, **values: object
    ) -> bytes:
        """`pause` is called every few rows."""
        pieces, html = self._jinja.get_template(template).generate(values), ""
        while some := list(islice(pieces, PIECES_BETWEEN_PAUSES)):
            html += "".join(some)
            pause()
        # Jinja's macros leave cycles that hold the snapshot. Many of those make one long pause.
        collect_newest()
        return html.encode(errors="replace")

    def problem(self, path: str, status: int, heading: str, advice: str, home: str = "") -> Content:
        if is_for_programs(path):
            return json_content({"error": advice}, status)
        body = self.render("problem.html", heading=heading, advice=advice, home=home)
        return Content(body, status=status)

    def _static_url(self, name: str) -> str:
        """It changes with the file, so browsers may keep each version for ever."""
        return f"{self.prefix}/static/{name}?v={self.static[name].etag[3:11]}"


def _static_files() -> Iterator[tuple[str, Content]]:
    """The stylesheets are joined into one, with base.css first."""
    styles = []
    found = files("bot.web").joinpath("static").iterdir()
    for each in sorted(found, key=lambda each: (each.name != "base.css", each.name)):
        ending = each.name.rpartition(".")[2]
        if ending == "css":
            styles.append(each.read_bytes())
        elif ending in _TYPES:
            yield each.name, Content(each.read_bytes(), _TYPES[ending])
    yield STYLESHEET, Content(b"\n".join(styles), _TYPES["css"])
