import pytest

from bot.files.presets import PRESETS, preset_text
from bot.files.rule_edits import with_scores, with_values
from bot.rules.errors import Refusal
from bot.rules.rulebook import parse_rules

RATING = 'rating = { system = "elo", start = 1200, k = 32 }\n'
LAYOUTS = [
    *map(preset_text, PRESETS),
    RATING,
    RATING.strip(),
    RATING + 'results = { draws = false, scores = { "3-0" = {} } }',
    RATING + "results = { draws = false }\ntable.hide_after_days = 3",
    RATING + '[results.scores."3-0"]\nconsolation = 0.5\n[merit]\n[results]\ndraws = false',
]


@pytest.mark.parametrize("toml", LAYOUTS, ids=range(len(LAYOUTS)))
def test_only_what_was_asked_changes_however_the_file_is_laid_out(toml):
    expected = parse_rules(toml).model_dump()
    expected["rating"]["start"], expected["table"]["min_games"] = 900, 4
    plain = {"winner_factor": 1, "loser_factor": 1, "consolation": 0}
    had = expected["results"]["scores"]
    expected["results"]["scores"] = {"3-0": had.get("3-0", plain), "2-1": plain}

    edited = with_values(toml, {"rating.start": 900.0, "table.min_games": 4})
    edited = with_scores(edited, ["3-0", "2-1"])
    assert parse_rules(edited).model_dump() == expected
    assert parse_rules(with_scores(edited, [])).results.scores == {}


def test_an_edit_that_would_garble_the_file_is_refused():
    dotted = RATING + "results.draws = false\nresults.backdate_days = 3"
    with pytest.raises(Refusal, match="Make it in the file"):
        with_scores(dotted, ["3-0"])
