"""In a Swiss or a double elimination, a drop's forfeit gives way to a result for its fixture."""

from bot.rules.competitions.engine import play
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.state import EditionState
from bot.rules.game import DAY, Game


def awaits_result(state: EditionState, fixture: Fixture) -> bool:
    """Whether it is forfeited only because a player dropped."""
    edition = state.edition
    return (
        bool(fixture.absences)
        and edition.definition.stages[fixture.id.stage].drops_keep_place
        and all(ruling.fixture_id != fixture.id for ruling in edition.forfeits)
    )


def before_drops(state: EditionState, game: Game, is_named: bool) -> EditionState:
    """The state without the drops that forfeited this game's fixture, if any did.

    Unless its report names the competition, a game more than a day after them is a friendly.
    """
    players, withdrawals = set(game.players), state.edition.withdrawals
    own = [each for each in withdrawals if each.player in players]
    if not any(is_named or game.played_at <= each.at + DAY for each in own):
        return state
    if not any(set(f.players) == players and awaits_result(state, f) for f in state.fixtures):
        return state
    kept = [each for each in withdrawals if each not in own]
    return play(state.edition.changed(withdrawals=kept), state.games)
