"""What the pictures of all stage kinds share."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from bot.queries.base import LeagueInfo
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.fixtures import Fixture, Seat, Vacancy
from bot.rules.competitions.stages import StageState
from bot.views import text
from bot.views.pictures.ties import SeatLabel, Tie


class Picture(NamedTuple):
    """One page of a stage. It is only drawn when it is shown."""

    stage: StageState
    draw: Callable[[], bytes]
    relevance: tuple[int, ...]  # of a stage's pages, the highest is shown first
    part: str = ""  # where a stage has several, such as "Losers' bracket", each gets a button


class Drawing(NamedTuple):
    """A stage to draw, with its headings and the player to highlight."""

    info: LeagueInfo
    stage: StageState
    title: str
    subtitle: str
    asker: int | None

    def picture(
        self, relevance: tuple[int, ...], draw: Callable[..., bytes], *content: object
    ) -> Picture:
        return Picture(self.stage, partial(draw, self.title, self.subtitle, *content), relevance)

    def tie(self, fixture: Fixture) -> Tie:
        return Tie(*(self._label(fixture, seat) for seat in fixture.seats))

    def _label(self, fixture: Fixture, seat: Seat) -> SeatLabel | str:
        if isinstance(seat, Vacancy):
            return "Bye" if seat is Vacancy.BYE else "To be decided"
        score = ""
        if fixture.games and fixture.wins_needed != 1:
            score = str(fixture.wins(seat))
        elif fixture.games and (points := fixture.games[-1].side_of(seat).score) is not None:
            score = f"{points:.13g}"
        return SeatLabel(
            self.info.name(seat),
            seed=None if fixture.id.title_match else self.stage.seeds.index(seat) + 1,
            score=score,
            won=fixture.winner == seat,
            forfeited=fixture.missed_by(seat),
            marked=seat == self.asker,
        )


def relevance_of(ties: Iterable[Tie]) -> tuple[int, int]:
    """Whether the asker has one of these ties to play, then how many players do."""
    waiting = [seat for tie in ties for seat in tie.waiting_to_play]
    return any(seat.marked for seat in waiting), len(waiting)


def alt_text(info: LeagueInfo, stage: StageState) -> str:
    def name(seat: Seat) -> str:
        return seat.value if isinstance(seat, Vacancy) else text.clip(info.name(seat), 25)

    parts = [f"{row.place}. {name(row.player)} {format_points(row.points)}" for row in stage.table]
    parts = parts or [
        f"{each.round_name}: {' v '.join(map(name, each.seats))}"
        + (f", won by {name(each.winner)}" if each.winner else "")
        for each in reversed(stage.fixtures)
        if each.players
    ]
    return "; ".join(parts)
