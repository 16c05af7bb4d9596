"""All that a page is given. It has no store, and so no way to anything private."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.ranking import ledger_at, ranking
from bot.league.tables.building import as_of
from bot.queries.meetings import times_by_fixture
from bot.rules.calendar import local
from bot.rules.game import FixtureId
from bot.turns import give_way_in_thread
from bot.web.responses import Content
from bot.web.routes import Arguments, Route, tabs
from bot.web.templating import Templates


@dataclass(frozen=True)
class Visit:
    snapshot: Snapshot  # from `public_snapshot`
    now: int
    stored: Any  # what its route `reads`
    address: str
    route: Route
    arguments: Arguments
    templates: Templates
    began: float  # by `perf_counter`. It pauses for whoever has acted since

    def pause(self) -> None:
        """Lets a person in Discord go first. Call it between slow steps, holding no lock."""
        give_way_in_thread(self.began)

    def rank_ahead(self, season: int = 0) -> None:
        """Works out the open season's ranking points with pauses. The snapshot keeps them."""
        number = self.snapshot.season.number
        if self.snapshot.rules.points and season in (0, number):
            for step in ledger_at, ranking:
                step(self.snapshot, number, as_of(self.snapshot, number, self.now))
                self.pause()

    def html(self, template: str, /, **values: object) -> Content:
        """Every template also gets `visit`, `league` and `tabs`."""
        shared = {"visit": self, "league": self.snapshot.league, "tabs": tabs(self.snapshot)}
        return Content(self.templates.render(template, self.pause, **shared, **values))

    def link(self, path: str = "", /, **query: object) -> str:
        """To a page of this league. A value that is empty, 0 or None is left out."""
        asked = urlencode({name: value for name, value in query.items() if value})
        return f"{self.templates.prefix}/{self.address}/{path}{'?' * bool(asked)}{asked}"

    def url(self, path: str = "", /, **query: object) -> str:
        """As `link`, with the scheme and the host."""
        return self.templates.origin + self.link(path, **query)

    def picture(self, path: str, /, **query: object) -> str:
        """To a preview. Chat apps keep one by its address, so each change gives it a new one."""
        return self.url(path, **query, v=self.snapshot.league.revision)

    def agreed_time(self, fixture_id: FixtureId) -> str:
        """Like "Sat 3 Jan 20:00". Empty if the fixture has none."""
        if (time := times_by_fixture(self.snapshot).get(fixture_id)) is None:
            return ""
        at = local(time, self.snapshot.zone)
        return f"{at:%a} {at.day} {at:%b %H:%M}"

    def here(self, **changes: object) -> str:
        """To this page, with some of its parameters changed."""
        values = dict(self.arguments) | changes
        in_path = {name: values.pop(name) for name in self.route.pattern.groupindex}
        return self.link(self.route.path.format(**in_path), **values)
