"""Which fixture of an edition a game belongs to."""

from bot.rules.competitions.edition import Status
from bot.rules.competitions.engine import play
from bot.rules.competitions.fixtures import FixtureState
from bot.rules.competitions.state import EditionState
from bot.rules.game import FixtureId, Game


def fixture_for(state: EditionState, game: Game) -> FixtureId | None:
    """The game's own fixture if it still fits, else the pair's first open one, else any that fits.

    A forfeited fixture fits, as a played game overrules a forfeit. So does a decided tie, for
    a game that was played before the deciding one.
    """
    if state.edition.status is Status.RECORDED:
        return FixtureId(state.edition.id, 0, 0, 0)
    if any(each.id == game.id for each in state.games):
        state = play(state.edition, tuple(each for each in state.games if each.id != game.id))
    first, second = game.players
    theirs = [f for f in state.fixtures if first in f.seats and second in f.seats]
    theirs.sort(key=lambda f: (f.id != game.fixture_id, f.state is not FixtureState.OPEN))
    for fixture in theirs:
        if not fixture.games or _fits(state, game._replace(fixture_id=fixture.id)):
            return fixture.id
    return None


def with_game(state: EditionState, game: Game) -> EditionState:
    """`game` has its fixture id. To place many games, take them in the order they were played."""
    return play(state.edition, tuple(sorted((*state.games, game))))


def _fits(state: EditionState, game: Game) -> bool:
    misfits = with_game(state, game).misfits
    return not any(
        isinstance(each, Game) and each.fixture_id == game.fixture_id for each in misfits
    )
