import re
from pathlib import Path

import pytest

from bot.files.presets import PRESETS, preset_text
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.rulebook import Rulebook, parse_rules
from bot.rules.scores import parse_score

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("preset", "old", "new", "named"),
    [
        ("elo", "k = 32", "k = -1", r"rating.k: must be more than 0\.$"),
        ("elo", "k = 32", 'k = "high"', r"rating.k: must be a number\.$"),
        ("elo", "k = 32", "k = 32\nk = 16", "line 8 has been set already: k = 16"),
        ("elo", "k = 32", "k = 32\nstrat = 1", r"no such setting \(did you mean start\?"),
        ("elo", "k = 32", "k = 32\ndraws = true", "draws: there is no such setting in this place"),
        ("club", "draws = false", "draws = 3", "results.draws: must be true or false"),
        ("elo", "k = 32", "k = nan", "rating.k"),
        ("elo", "k = 32", "kk = 32", "rating.kk: there is no such setting"),
        ("elo", "k = 32", "k = ", "not valid TOML.*line 7"),
        ("event", "sigma = 79", "sigma = inf", "rating.sigma"),
        ("event", "losses_per_pack = 3", "losses_per_pack = 0", "boosters.losses_per_pack"),
        ("club", "gap_up_to = 50,", "gap_up_to = 20,", "rating.bands: gap_up_to must rise"),
        ("club", "underdog_wins = 10", "underdog_wins = nan", r"rating.bands\[2\].underdog_wins"),
        ("club", '"3-1"', '"1-3"', "results.scores"),
        ("club", "draws = false", "draws = true", "results.draws"),
        ("club", "= 0.5,", '= "1e-99999",', r"rating.bands\[7\].favourite_wins"),
        ("elo", 'system = "elo"', 'system = "dice"', 'rating.system: must be one of "elo"'),
        ("elo", 'system = "elo"', "", "rating.system: this setting is missing"),
        pytest.param("elo", "k = 32", "k = " + "9" * 5000, "not valid TOML", id="endless"),
        ("event", "per_pair = 3", "per_pair = " + "9" * 30, "rating.games_per_pair"),
        ("event", "equal_within = 0.001", "equal_within = 0", "rating.equal_within"),
        ("circuit", "size = 4,", "size = 1,", r"used. titles\[6\].stages\[1\].size: [^;]*$"),
        ("circuit", '"ladder", wins', '"lottery", wins', r"titles\[3\].stages\[1\].kind: must"),
    ],
)
def test_a_bad_setting_is_refused_by_its_key(preset, old, new, named):
    with pytest.raises(Refusal, match=named):
        parse_rules(preset_text(preset).replace(old, new))


@pytest.mark.parametrize("text", ["3-1", "1-3", "3:1", " 3 – 1 ", "3 1", "３－１", "3 to 1"])
def test_a_score_reads_in_either_order(text):
    assert (parse_score(text, WIN), parse_score(text, LOSS)) == ((3, 1), (1, 3))


@pytest.mark.parametrize(
    ("text", "score"),
    [
        *((text, (2, 1)) for text in ("11-7 9-11 11-3", "7:11, 11:9, 3:11", "6-7(5) 6-3 [10-7]")),
        ("3-1 (11-7, 9-11, 11-3, 11-5)", (3, 1)),
        ("2-0-1", (2, 0)),
        ("B+3.5", (3.5, 0)),
        ("W+R", None),
        ("4-6 2-1 ret.", None),
    ],
)
def test_sets_drawn_games_and_margins_are_scores(text, score):
    assert parse_score(text, WIN) == score
    assert parse_score(text, LOSS) == (score and score[::-1])


@pytest.mark.parametrize("preset", PRESETS)
def test_no_wrong_value_gets_the_validators_words(preset):
    lines = preset_text(preset).splitlines()
    keys = {line.split(" = ")[0]: at for at, line in enumerate(lines) if re.match(r"\w+ = ", line)}
    for key, at in keys.items():
        for value in '"?"', "-1.5", "[[]]", "{}", "1e30":
            try:
                parse_rules("\n".join([*lines[:at], f"{key} = {value}", *lines[at + 1 :]]))
            except Refusal as refusal:
                assert not re.search("should|Input|tuple|ction-|used here", str(refusal))


def test_half_points():
    assert parse_score("½-½", DRAW) == (0.5, 0.5)
    assert parse_score("1½-2,5", WIN) == (2.5, 1.5)


@pytest.mark.parametrize(
    "text", ["31", "three-one", "-3-1", "3-1-2-4", "2½", "6-4 4-6", "nan-1", "1e9-1"]
)
def test_an_unreadable_score_is_refused(text):
    with pytest.raises(Refusal, match="Write it like 3-1"):
        parse_score(text, WIN)


def keys_of(schema):
    return {key for model in [schema, *schema["$defs"].values()] for key in model["properties"]}


def test_the_manual_names_every_key():
    manual = (DOCS / "rules-file.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`\[*(\w+)\]*`", manual))
    assert keys_of(Rulebook.model_json_schema(mode="serialization")) <= named


@pytest.mark.parametrize("preset", PRESETS)
def test_the_title_in_the_manual_can_be_added_to_any_preset(preset):
    example = (DOCS / "titles.md").read_text(encoding="utf-8").split("```")[1].removeprefix("toml")
    assert parse_rules(preset_text(preset) + example).titles[-1].name == "Club Cup"
