"""A game as JSON, as revisions, drafts and exports hold it. Never change either form."""

from typing import Any

from bot.rules.game import Duel, FixtureId, Game, Side, as_duel


def encode(game: Game) -> object:
    """A plain duel is version 1's list, which programs read in exports. Others are objects."""
    fixture = game.fixture_id and list(game.fixture_id)
    if duel := as_duel(game.sides):
        first, second, outcome, score = duel
        return [game.played_at, game.id, first, second, outcome, score and list(score), fixture]
    sides = [
        {"players": list(players), "place": place, "score": score}
        | ({"dnf": True} if dnf else {})
        | ({"drawn_games": drawn_games} if drawn_games else {})
        for players, place, score, dnf, drawn_games in game.sides
    ]
    return {"played_at": game.played_at, "id": game.id, "sides": sides, "fixture": fixture}


def decode(value: Any) -> Game:
    if isinstance(value, dict):
        played_at, number, fixture = value["played_at"], value["id"], value["fixture"]
        sides = tuple(Side(**side | {"players": tuple(side["players"])}) for side in value["sides"])
    else:
        played_at, number, first, second, outcome, score, fixture = value
        sides = Duel(first, second, outcome, score).sides
    return Game(played_at, number, sides, fixture and FixtureId(*fixture))
