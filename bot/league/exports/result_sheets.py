"""A league's results as the rows of a spreadsheet, in a layout that import reads."""

from collections.abc import Iterator, Mapping, Sequence

from bot.files.partners import JOINER
from bot.files.tables import PLACINGS_HEADER, RESULT_WORDS, RESULTS_HEADER, Value
from bot.league.base.snapshot import Snapshot
from bot.rules.calendar import local
from bot.rules.game import Game


class ResultSheet:
    """Duels take a row each. If any game is no duel, every player of every game takes one."""

    def __init__(self, snapshot: Snapshot, games: Sequence[Game], notes: Mapping[int, str]) -> None:
        self._snapshot, self._notes = snapshot, notes
        self._are_duels = all(map(_is_duel, games)) and not self._may_split()
        self._has_seasons = len(snapshot.by_season) > 1
        self._has_notes = not self._are_duels or any(game.id in notes for game in games)
        self.header = list(RESULTS_HEADER if self._are_duels else PLACINGS_HEADER)
        self._has_drawn_games = any(game.drawn_games for game in games)
        self.header += ["drawn_games"] * self._has_drawn_games
        self.header += ["season"] * self._has_seasons + ["note"] * self._has_notes

    def length(self, games: Sequence[Game]) -> int:
        return len(games) if self._are_duels else sum(len(game.players) for game in games)

    def rows(self, games: Sequence[Game]) -> Iterator[list[Value]]:
        snapshot, editions = self._snapshot, self._snapshot.facts.editions
        for game in games:
            edition = editions.get(game.fixture_id.edition) if game.fixture_id else None
            shared: list[Value] = [edition.name if edition else None]
            if self._has_drawn_games:
                shared.append(game.drawn_games or None)
            if self._has_seasons:
                shared.append(snapshot.season_at(game.moment).number)
            note = self._notes.get(game.id)
            for cells in [self._duel(game)] if self._are_duels else self._placings(game):
                yield [*cells, *shared, *[note] * self._has_notes]
                note = None

    def _duel(self, game: Game) -> list[Value]:
        first, second, outcome, score = game.duel
        day, name = local(game.played_at, self._snapshot.zone), self._snapshot.name
        return [day, name(first), name(second), *(score or (None, None)), RESULT_WORDS[outcome]]

    def _placings(self, game: Game) -> Iterator[list[Value]]:
        day, name = local(game.played_at, self._snapshot.zone), self._snapshot.name
        for number, side in enumerate(game.sides, 1):
            place = "DNF" if side.dnf else side.place
            for player in side.players:
                yield [game.id, day, name(player), place, number, side.score]

    def _may_split(self) -> bool:
        """Whether a name in a duel's cell could be read back as two partners."""
        has_partners = any(s.rules.results.side_size > 1 for s in self._snapshot.facts.seasons)
        return has_partners and any(JOINER.search(p.name) for p in self._snapshot.players.values())


def _is_duel(game: Game) -> bool:
    return len(game.players) == 2 and not any(side.dnf for side in game.sides)
