"""How games, forfeits and withdrawals decide a fixture."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.rules.competitions.edition import Edition, Forfeit, Withdrawal
from bot.rules.competitions.fixtures import Absence, Fixture, FixtureState, Vacancy
from bot.rules.game import FixtureId, Game


class Resolver:
    """Decides an edition's fixtures by its games and rulings, and keeps those that fit none."""

    def __init__(self, edition: Edition, games: Iterable[Game]) -> None:
        self._edition = edition
        self._games: dict[FixtureId | None, tuple[Game, ...]] = defaultdict(tuple)
        for game in games:
            self._games[game.fixture_id] += (game,)
        self._forfeits = {forfeit.fixture_id: forfeit for forfeit in edition.forfeits}
        self._withdrawals = {withdrawal.player: withdrawal for withdrawal in edition.withdrawals}

    def misfits(self) -> tuple[Game | Forfeit, ...]:
        games = sorted(game for unused in self._games.values() for game in unused)
        return *games, *self._forfeits.values()

    def decide(self, seeds: Sequence[int], fixture: Fixture) -> Fixture:
        """`seeds` are those of the fixture's stage."""
        if Vacancy.UNDECIDED in fixture.seats:
            return fixture
        if Vacancy.BYE in fixture.seats:
            return fixture._replace(
                state=FixtureState.BYE, winner=next(iter(fixture.players), None)
            )
        if fixture.id in self._games:
            fixture = self._apply_games(fixture)
        return fixture if fixture.is_settled else self._apply_rulings(fixture)

    def _apply_games(self, fixture: Fixture) -> Fixture:
        fixture, self._games[fixture.id] = _with_games(fixture, self._games[fixture.id])
        return fixture

    def _apply_rulings(self, fixture: Fixture) -> Fixture:
        players = fixture.players
        forfeit = self._forfeits.get(fixture.id)
        if forfeit and {*forfeit.missed} <= {*players}:
            del self._forfeits[fixture.id]
            return forfeited(fixture, forfeit)
        gone = [self._withdrawals[player] for player in players if player in self._withdrawals]
        if not gone:
            is_open = fixture.state is FixtureState.OPEN
            return fixture if is_open else fixture._replace(state=FixtureState.OPEN)
        if len(gone) == 2:
            earlier, later = sorted(gone, key=self._edition.withdrawals.index)
            if self._keeps(later, fixture):
                gone = [earlier]
        absences = [Absence(withdrawal.player, withdrawal.notice) for withdrawal in gone]
        at = max(withdrawal.at for withdrawal in gone)
        fixture = _missed(fixture, absences, at, None)
        if len(gone) == 2 and self._edition.is_revised(fixture.id.stage):
            return fixture._replace(state=FixtureState.FORFEITED, settled_at=at)  # nobody goes on
        return fixture

    def _keeps(self, later: Withdrawal, fixture: Fixture) -> bool:
        """Whether a player who withdrew keeps a win over one who had withdrawn before them."""
        stage = fixture.id.stage
        if later.stage > stage and self._edition.is_revised(stage):
            return True  # the next stage was drawn from this one's table
        if self._edition.definition.stages[stage].drops_keep_place:
            return True
        if fixture.wins_needed is None:
            return False
        later_games = (game for unused in self._games.values() for game in unused)
        return any(game.involves(later.player) for game in later_games)


# Each new result replays its edition, in which all the other fixtures come out as before.
@lru_cache(maxsize=4096)
def _with_games(fixture: Fixture, games: tuple[Game, ...]) -> tuple[Fixture, tuple[Game, ...]]:
    """The fixture after its games, and those of them that it has no use for."""
    needed = 1 if fixture.is_whole else fixture.wins_needed
    used: list[Game] = []
    wins: Counter[int | None] = Counter()
    for game in games:
        duel = game.duel
        if duel.first not in fixture.seats or duel.second not in fixture.seats:
            continue
        used.append(game)
        wins[winner := duel.winner] += 1
        if needed is None or (winner is not None and wins[winner] == needed):
            decided = FixtureState.DECIDED
            fixture = fixture._replace(state=decided, winner=winner, settled_at=game.played_at)
            break
    return fixture._replace(games=tuple(used)), tuple(game for game in games if game not in used)


def forfeited(fixture: Fixture, ruling: Forfeit) -> Fixture:
    absences = [Absence(player, ruling.notice) for player in ruling.missed]
    return _missed(fixture, absences, ruling.at, ruling.goes_on)


def _missed(fixture: Fixture, absences: list[Absence], at: int, goes_on: int | None) -> Fixture:
    absent = {absence.player for absence in absences}
    winner = next((player for player in fixture.players if player not in absent), goes_on)
    if winner is None and fixture.wins_needed is not None:
        return fixture._replace(state=FixtureState.NEEDS_RULING, absences=tuple(absences))
    return fixture._replace(
        state=FixtureState.FORFEITED, winner=winner, absences=tuple(absences), settled_at=at
    )
