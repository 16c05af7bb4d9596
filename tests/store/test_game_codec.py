import json

import pytest

from bot.rules.game import FixtureId, Game, Side
from bot.store.game_codec import decode, encode

ANN_WON = Side((7,), 1, 3.0), Side((8,), 2, 0.5)
FINAL = FixtureId(2, 1, 3, 0, True)


# The texts are as releases stored them: never change one.
@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("[60, 4, 7, 8, 1.0, [3.0, 0.5], [2, 1, 3, 0, true]]", Game(60, 4, ANN_WON, FINAL)),
        ("[60, 4, 8, 7, 0.0, [0.5, 3.0], null]", Game(60, 4, ANN_WON[::-1])),
        ("[60, 0, 7, 8, 0.5, null, null]", Game(60, 0, (Side((7,), 1), Side((8,), 1)))),
        (
            '{"played_at": 60, "id": 4, "sides": [{"players": [7, 9], "place": 2, "score": null}, '
            '{"players": [8], "place": 1, "score": 2.5}], "fixture": [2, 1, 3, 0, true]}',
            Game(60, 4, (Side((7, 9), 2), Side((8,), 1, 2.5)), FINAL),
        ),
        (
            '{"played_at": 60, "id": 4, "sides": [{"players": [7], "place": 1, "score": 3.0}, '
            '{"players": [8], "place": 2, "score": null}], "fixture": null}',
            Game(60, 4, (ANN_WON[0], Side((8,), 2))),
        ),
    ],
)
def test_a_stored_game_keeps_its_form(text, game):
    assert decode(json.loads(text)) == game
    assert encode(game) == json.loads(text)
