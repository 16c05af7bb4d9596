from datetime import date
from fractions import Fraction

import pytest
from pydantic import TypeAdapter, ValidationError

from bot.rules.competitions.amounts import format_points, parse_points
from bot.rules.competitions.definitions import Title, Titles
from bot.rules.points.definitions import PointsRules
from tests.rules.competitions.league import TITLES

KNOCKOUT, LEAGUE, MATCH = {"kind": "knockout"}, {"kind": "round_robin"}, {"kind": "title_match"}


@pytest.mark.parametrize("written", [7.5, "7.5", "7½", "7 ½", "7 1/2", "15/2", Fraction(15, 2)])
def test_points_can_be_written_in_several_ways(written):
    assert parse_points(written) == Fraction(15, 2)


@pytest.mark.parametrize("written", [-1, "1/0", "½½", "", "many", True, float("nan"), "1e99", [1]])
def test_anything_else_is_not_points(written):
    with pytest.raises(ValueError, match="written like"):
        parse_points(written)


@pytest.mark.parametrize(
    ("amount", "shown"),
    {"7/2": "3½", "21/4": "5¼", "26/5": "5⅕", "1/2": "½", "0": "0", "100": "100",
     "-15/4": "−3¾", "109/20": "5.45", "37/10": "3.7", "16/7": "2.29"}.items(),
)  # fmt: skip
def test_points_show_as_glyphs_or_else_decimals(amount, shown):
    assert format_points(Fraction(amount)) == shown


def test_an_increase_shows_its_sign():
    assert format_points(Fraction(15, 2), signed=True) == "+7½"


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ({"stages": []}, "at least 1"),
        ({"stages": [MATCH, KNOCKOUT]}, "must be the last"),
        ({"stages": [KNOCKOUT, LEAGUE]}, "needs a size"),
        ({"stages": [KNOCKOUT | {"third_place": True}, MATCH]}, "third-place"),
        ({"stages": [LEAGUE | {"draw": 2}]}, "a win must pay more"),
        ({"stages": [LEAGUE | {"tiebreaks": ["wins", "wins"]}]}, "twice"),
        ({"points": {"places": [1, 2]}}, "lower place"),
        ({"points": {"shared": 24}}, "one round robin"),
        ({"stages": [MATCH], "points": {"match": [[2, 1]]}}, "each final score"),
        ({"opens": {"month": 2, "day": 29}}, "every year"),
        ({"opens": {"month": 2}, "rolling": {}}, "not both"),
    ],
)
def test_a_title_that_cannot_work_is_refused(settings, fault):
    with pytest.raises(ValidationError, match=fault):
        Title(**{"key": "cup", "name": "Cup", "stages": [KNOCKOUT]} | settings)


def test_titles_need_keys_of_their_own():
    with pytest.raises(ValidationError, match="same key"):
        TypeAdapter(Titles).validate_python([TITLES["phoenix"]] * 2)


def test_bands_must_rise():
    with pytest.raises(ValidationError, match="lowest rating to the highest"):
        PointsRules(bands=[{"rating": 1300, "points": 1}, {"rating": 1100, "points": 2}])


def test_a_calendar_date_comes_every_year():
    opens = TITLES["phoenix"].opens
    assert opens.latest(date(2026, 11, 30)) == date(2025, 12, 1)
    assert opens.latest(date(2026, 12, 1)) == date(2026, 12, 1)
