"""Whether it is time to play a fixture. Before that, a game of its players may be a friendly."""

from collections.abc import Collection

from bot.rules.competitions.state import EditionState
from bot.rules.game import FixtureId, Game


def is_due(
    state: EditionState, fixture_id: FixtureId, game: Game, reported: Collection[FixtureId]
) -> bool:
    """Whether it was when the game was played. Fixtures in `reported` count as played."""
    stage, number, fixture = state.stages[-1], fixture_id.round, state.fixture(fixture_id)
    deadlines = {d.round: d.at for d in state.edition.deadlines if d.stage == stage.index}
    if fixture is None or not stage.definition.asks_if_early(has_deadlines=bool(deadlines)):
        return True
    if any(at <= game.played_at for each, at in deadlines.items() if each >= number - 1):
        return True
    earlier = [
        each
        for each in state.open_fixtures()
        if each.id.round < number and each.group == fixture.group and each.id not in reported
    ]
    if number - 1 in deadlines:
        return not earlier
    return not any({*each.players} & {*fixture.players} for each in earlier)
