"""The places in a table that no result can change any more."""

from typing import NamedTuple

from bot.rules.competitions.state import EditionState


class Clinch(NamedTuple):
    stage: int
    player: int
    place: int


def clinched(state: EditionState, exhaustive_games: int) -> list[Clinch]:
    return [
        Clinch(stage.index, player, places.pop())
        for stage in state.stages
        if stage.definition.has_table and stage.fixtures
        for player, ways in stage.finishes(exhaustive_games).items()
        if player not in stage.withdrawn and len(places := {finish.place for finish in ways}) == 1
    ]
