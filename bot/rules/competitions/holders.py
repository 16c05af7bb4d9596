"""All of a league's editions together: who holds each title, and who won it before."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from zoneinfo import ZoneInfo

from bot.rules.calendar import instant, local
from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Edition, Forfeit, Status
from bot.rules.competitions.engine import play
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.state import EditionState
from bot.rules.game import DAY, Game

HALF_A_YEAR = 183 * DAY


class Competitions:
    """A league's editions and holders. An edition that has not changed is not replayed."""

    def __init__(self, editions: Iterable[Edition], games: Sequence[Game]) -> None:
        """`games` are all the confirmed games, in order."""
        self.games = games
        self.states: dict[int, EditionState] = {}  # by id, the oldest first
        self.holders: dict[str, int] = {}  # by title key; a vacant title is left out
        # By title key, the oldest first: those started or recorded, and not cancelled.
        self.played: dict[str, list[EditionState]] = {}
        games_of: dict[int, list[Game]] = defaultdict(list)
        in_order = sorted(editions, key=lambda e: (e.dated is None, e.dated or 0, e.id))
        for game in games if in_order else ():
            if game.fixture_id:
                games_of[game.fixture_id.edition].append(game)
        for edition in in_order:
            self._add(edition, tuple(games_of[edition.id]))

    def until(self, time: int) -> "Competitions":
        """The competitions as they stood at an earlier instant."""
        editions = [
            edition.changed(
                forfeits=[each for each in edition.forfeits if each.at <= time],
                ladder=edition.ladder.until(time),
                withdrawals=[each for each in edition.withdrawals if each.at <= time],
            )
            for edition in (state.edition for state in self.states.values())
            if edition.dated is None or edition.dated <= time
        ]
        return Competitions(editions, [game for game in self.games if game.played_at <= time])

    def finished(self, title: str) -> list[EditionState]:
        """The oldest first. Their `winner`s are the title's past winners."""
        return [state for state in self.played.get(title, ()) if state.is_finished]

    def running(self, title: str) -> EditionState | None:
        return next((state for state in self.played.get(title, ()) if state.is_running), None)

    def taking_entries(self, title: str) -> EditionState | None:
        states = (state for state in self.states.values() if state.edition.title == title)
        return next((state for state in states if state.edition.status is Status.OPEN), None)

    def tag(self, title: str, league_round: str = "LR") -> str:
        """A short label for how far a title's edition has come. Empty if it has had none."""
        played = self.played.get(title, [])
        current = self.running(title) or self.taking_entries(title)
        if current is None:
            return "End" if played else ""
        return current.tag(played.index(current) + 1 if current.is_running else 1, league_round)

    def open_fixtures(self, *players: int) -> list[Fixture]:
        """In every running edition: one player's, or a pair's."""
        running = (state for state in self.states.values() if state.is_running)
        return [fixture for state in running for fixture in state.open_fixtures(*players)]

    def overdue_since(self, title: Title, now: int, zone: ZoneInfo) -> date | None:
        """The title's latest calendar date, if no edition has been opened for it."""
        if title.opens is None or self.running(title.key) or self.taking_entries(title.key):
            return None
        day = title.opens.latest(local(now, zone).date())
        began = instant(day, zone)
        # An edition that started early is this year's, unless it is nearer to last year's date.
        held = any(
            (state.finished_at or 0) >= began and (state.edition.dated or 0) > began - HALF_A_YEAR
            for state in self.finished(title.key)
        )
        return None if held else day

    def broken_since(self, before: "Competitions") -> list[Game | Forfeit]:
        """The games and rulings that a change has left without their fixture, games first."""
        known = {misfit for state in before.states.values() for misfit in state.misfits}
        broken = [each for state in self.states.values() for each in state.misfits]
        return sorted(
            (each for each in broken if each not in known),
            key=lambda each: (0, each.played_at) if isinstance(each, Game) else (1, each.at),
        )

    def _add(self, edition: Edition, games: tuple[Game, ...]) -> None:
        title = edition.title
        if title is None or edition.status in (Status.OPEN, Status.CANCELLED):
            self.states[edition.id] = _play(edition, games, False)
            return
        in_doubt = edition.inherits_holder and self.running(title) is not None
        if edition.inherits_holder and not in_doubt:
            edition = _with_holder(edition, self.holders.get(title))
        state = self.states[edition.id] = _play(edition, games, in_doubt)
        self.played.setdefault(title, []).append(state)
        if state.winner is not None:
            self.holders[title] = state.winner
        elif edition.holder is not None and not in_doubt:
            self.holders[title] = edition.holder
        elif edition.definition.title_match and not in_doubt:
            self.holders.pop(title, None)


def _play(edition: Edition, games: tuple[Game, ...], holder_in_doubt: bool) -> EditionState:
    """An edition that the first release finished stays as it was.

    One that is still running takes today's rules, from the first stage at which that leaves
    every game and ruling its fixture, and every open fixture its players, who may have reported.
    """
    state = play(edition, games, holder_in_doubt)
    if edition.revised_from is not None or not state.is_running:
        return state
    revised = (
        play(edition.changed(revised_from=stage), games, holder_in_doubt)
        for stage in range(len(edition.definition.stages) + 1)
    )
    return next(
        each
        for each in revised
        if {*each.misfits} <= {*state.misfits} and {*state.open_fixtures()} <= {*each.fixtures}
    )


def _with_holder(edition: Edition, holder: int | None) -> Edition:
    """After a correction moved the title, its two holders trade seats and all else stands."""
    if holder is None or edition.holder is None or holder == edition.holder:
        return edition
    if edition.definition.title_match is None:
        return edition.changed(holder=holder)
    traded = edition.remapped({edition.holder: holder, holder: edition.holder})
    # Forfeits and withdrawals stay with the players who made them.
    return traded.changed(forfeits=edition.forfeits, withdrawals=edition.withdrawals)
