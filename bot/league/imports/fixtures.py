"""Puts imported games into the editions that their rows name."""

from collections import defaultdict

from bot.files.names import name_key
from bot.files.problems import quote
from bot.files.result_rows import ResultRow
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.integrity import stranded
from bot.rules.competitions.edition import Status
from bot.rules.competitions.engine import play
from bot.rules.competitions.placing import fixture_for, with_game
from bot.rules.errors import Refusal
from bot.rules.game import FixtureId, Game


class FixtureFinder:
    def __init__(self, snapshot: Snapshot) -> None:
        # Of two editions with one name, a cancelled one gives way, and then the older.
        states = sorted(
            snapshot.competitions.states.values(),
            key=lambda s: s.edition.status != Status.CANCELLED,
        )
        self._states = {name_key(state.edition.name): state for state in states}
        # By edition, the round-robin games that its state does not hold yet. They change no other
        # fixture, and replaying a large league after each one would take minutes.
        self._waiting: dict[int, dict[FixtureId, Game]] = defaultdict(dict)

    def place(self, game: Game, row: ResultRow) -> Game:
        """Give the games in the order they were played."""
        name = row.edition or ""
        state = self._states.get(name_key(name))
        if state is None:
            raise Refusal(
                f"There is no edition {quote(name)}. Start or record it with /competition, "
                "or add editions:False to ignore that column."
            )
        if state.edition.status is Status.CANCELLED:
            return game
        if state.edition.status is Status.OPEN:
            raise Refusal(f"{quote(name)} has not started. Use /competition start first.")
        if len(game.players) > 2:
            raise Refusal(
                f"The fixtures of {quote(name)} are one against one, and this game is not. "
                "Leave its edition empty, or add editions:False to ignore that column."
            )
        waiting = self._waiting[state.edition.id]
        for fixture in state.open_fixtures(*game.players):
            if fixture.wins_needed is None and fixture.id not in waiting:
                waiting[fixture.id] = game._replace(fixture_id=fixture.id)
                state.check_game(waiting[fixture.id])
                return waiting[fixture.id]
        if waiting:
            state = play(state.edition, tuple(sorted((*state.games, *waiting.values()))))
            self._states[name_key(name)] = state
            waiting.clear()
        game = game._replace(fixture_id=fixture_for(state, game))
        if game.fixture_id is None:
            pair = " and ".join(map(quote, row.names))
            raise Refusal(f"{quote(name)} has no fixture left for {pair}.")
        state.check_game(game)
        if state.edition.status is Status.STARTED:
            self._states[name_key(name)] = with_game(state, game)
        return game


def require_fixtures_kept(before: Snapshot, after: Snapshot, refused: str) -> None:
    broken = stranded(before, after.competitions)
    if not broken:
        return
    game = broken[-1]
    assert game.fixture_id is not None
    is_stored = game.id <= before.league.last_result
    raise Refusal(
        f"{refused}: {f'match #{game.id}' if is_stored else 'its game'}, "
        f"{' v '.join(map(after.name, game.players))}, would lose its fixture in "
        f"{after.facts.editions[game.fixture_id.edition].name}. "
        + (
            "First void it, or make it independent with /result edit."
            if is_stored
            else "Check the file's rows for that edition."
        )
    )
