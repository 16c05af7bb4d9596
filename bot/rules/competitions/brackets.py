"""Stages in which losing puts a player out. Each is a list of ties, seated from earlier ties."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from bot.rules.competitions.fixtures import Fixture, Seat, Vacancy
from bot.rules.competitions.layout import Tree
from bot.rules.competitions.stages import Finish, StageKind, StageSetup, StageState, WinsNeeded
from bot.rules.competitions.table import StageRow
from bot.rules.errors import Refusal
from bot.rules.game import FixtureId, Game

TieKey = tuple[int, int]  # the round, from 1, and the position in it, from 0
Played = Mapping[TieKey, Fixture]
Report = Literal["game", "tie"]  # what one result stands for


class Seed(NamedTuple):
    """A seat filled by a seed. A seed that the stage does not have is a bye."""

    number: int  # from 1

    def seat(self, seeds: Sequence[Seat], played: Played) -> Seat:
        return seeds[self.number - 1] if self.number <= len(seeds) else Vacancy.BYE


class WinnerOf(NamedTuple):
    tie: TieKey

    def seat(self, seeds: Sequence[Seat], played: Played) -> Seat:
        fixture = played[self.tie]
        if fixture.winner is not None:
            return fixture.winner
        return Vacancy.BYE if fixture.is_settled else Vacancy.UNDECIDED


class LoserOf(NamedTuple):
    tie: TieKey
    unless_absent: bool = False  # one who forfeited that tie leaves a bye

    def seat(self, seeds: Sequence[Seat], played: Played) -> Seat:
        fixture = played[self.tie]
        if fixture.winner is None:
            return Vacancy.BYE if fixture.is_settled else Vacancy.UNDECIDED
        first, second = fixture.seats
        loser = second if first == fixture.winner else first
        is_absent = self.unless_absent and isinstance(loser, int) and fixture.missed_by(loser)
        return Vacancy.BYE if is_absent else loser


Source = Seed | WinnerOf | LoserOf


class Tie(NamedTuple):
    """A fixture before its players are known."""

    key: TieKey  # stored with its games, so it must never change
    round_name: str
    first: Source
    second: Source
    wins_needed: int
    loser_place: int  # the lowest place in the stage that losing it can lead to
    third_place: bool = False
    reset_of: TieKey | None = None  # if given, it is played only if that tie's second seat wins


class Reach(NamedTuple):
    """The places that a player can still end in."""

    best: int
    worst: int


class Bracket(StageKind):
    wins_needed: WinsNeeded = 1
    report: Report = "game"

    has_table = False

    @property
    def lengths(self) -> set[int]:
        """The numbers of wins that its ties need."""
        return {self.wins_needed}

    @abstractmethod
    def ties(self, setup: StageSetup) -> Iterable[Tie]:
        """By round and position. A tie comes after those that seat it."""

    def fixtures(self, setup: StageSetup) -> list[Fixture]:
        played: dict[TieKey, Fixture] = {}
        for key, name, first, second, wins, loser_place, third_place, reset_of in self.ties(setup):
            if reset_of and played[reset_of].winner != played[reset_of].seats[1]:
                continue
            fixture_id = FixtureId(setup.edition, setup.stage, *key, self.is_title_match)
            seats = first.seat(setup.seats, played), second.seat(setup.seats, played)
            is_whole = self.report == "tie" and wins > 1
            played[key] = setup.decide(
                Fixture(fixture_id, name, seats, wins, loser_place, third_place, is_whole=is_whole)
            )
        return list(played.values())

    def check_game(self, fixture: Fixture, game: Game) -> None:
        """A whole tie has a winner, whose score is the wins needed."""
        if not fixture.is_whole:
            return
        needed, score = fixture.wins_needed or 1, game.duel.score
        if score and max(score) == needed and min(score) in range(needed):
            return
        fault = f"{max(score):g}-{min(score):g} can't be its score" if score else "it needs a score"
        fault = "it can't be a draw" if game.duel.winner is None else fault
        raise Refusal(
            f"{fixture.round_name} is first to {needed}, and one result is the whole tie, so "
            f"{fault}. Once it is over, give the games that each won, like "
            f"{needed}-{needed - 1} or {needed}-0."
        )

    def check_scores(self, allowed: Collection[str]) -> None:
        """Refuses whole ties that could not be reported under a league's list of scores."""
        lengths = sorted(self.lengths - {1}) if allowed and self.report == "tie" else []
        for wins in lengths:
            for score in (f"{wins}-{lost}" for lost in range(wins)):
                if score not in allowed:
                    raise Refusal(
                        f"A tie that is first to {wins} can end {score}, which is not a score in "
                        f"this league. Allowed scores: {', '.join(allowed)}. Change first_to, or "
                        "set report to game."
                    )

    def trees(self, stage: StageState) -> list[Tree]:
        """Its layout, if it is drawn as a bracket."""
        return []

    def table(self, stage: StageState) -> tuple[StageRow, ...]:
        return ()

    def places(self, stage: StageState) -> dict[int, int]:
        """Those who go out in the same round share a place."""
        settled = {p: best for p, (best, worst) in self.reach(stage).items() if best == worst}
        return dict(sorted(settled.items(), key=lambda item: item[1]))

    def finishes(self, stage: StageState, exhaustive_games: int) -> dict[int, set[Finish]]:
        return {player: set(map(Finish, reach)) for player, reach in self.reach(stage).items()}

    def reach(self, stage: StageState) -> dict[int, Reach]:
        reach = reach_by_results(stage, stage.survivors)
        if stage.is_finished:
            _replace_withdrawn(stage, reach)
            place_survivors(stage, reach)
        return reach


def reach_by_results(stage: StageState, survivors: int) -> dict[int, Reach]:
    """The places that each player can still end in, going by their latest tie."""
    reach = dict.fromkeys(stage.seeds, Reach(1, survivors))
    latest = {seat: fixture for fixture in stage.fixtures for seat in fixture.seats}
    for player in reach:
        if (fixture := latest.get(player)) is None:
            continue
        worst = fixture.loser_place
        best = worst - 1 if fixture.third_place else 1
        if not fixture.is_settled:
            reach[player] = Reach(best, worst)
        elif fixture.winner == player:
            reach[player] = Reach(best, best if fixture.third_place else survivors)
        else:
            reach[player] = Reach(worst, worst)
    return reach


def place_survivors(stage: StageState, reach: dict[int, Reach]) -> None:
    """Those who are left when the stage ends take the top places, in seed order."""
    through = [player for player in stage.seeds if reach[player].best == 1]
    reach.update({player: Reach(place, place) for place, player in enumerate(through, 1)})


def _replace_withdrawn(stage: StageState, reach: dict[int, Reach]) -> None:
    """One who won through and withdrew gives way to a loser who turned up and stayed.

    That is the loser who came furthest: the one whom they beat, or else the best seed.
    """
    for player in stage.seeds:
        if player not in stage.withdrawn or reach[player].best != 1:
            continue
        beaten = {f.loser for f in stage.fixtures if f.winner == player}
        out = stage.withdrawn | {each.player for f in stage.fixtures for each in f.absences}
        losers = [p for p in stage.seeds if reach[p].best != 1 and p not in out]
        if losers:
            substitute = min(losers, key=lambda p: (reach[p].best, p not in beaten))
            reach[substitute] = reach[player]
        reach[player] = Reach(stage.survivors + 1, stage.survivors + 1)
