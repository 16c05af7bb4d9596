import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.league.base.timestamps import timestamp
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.numbers import round_half_up
from bot.rules.scores import parse_score
from bot.views import text
from bot.views.text import escape, escape_refusal


@given(st.text("\\*_~|`<>[]#+-:/@. a1", max_size=30))
def test_escaped_text_reads_as_typed_and_holds_no_markdown(typed):
    escaped = text.escape(typed)
    assert re.sub(r"\\(.)", r"\1", escaped) == typed
    assert not re.search(r"[*_~|`<>\[\]]|://|^[#+-]", re.sub(r"\\.", "E", escaped))


def test_clipping_never_splits_an_emoji():
    assert text.clip("🐺" * 5, 6) == "🐺🐺…"


def test_a_right_to_left_name_leaves_the_numbers_after_it_in_place():
    assert text.one_line("محمد", 40) == "محمد\u200e"
    assert text.one_line("大名", 40) == "大名"


def test_a_change_is_that_of_the_figures_shown():
    assert text.moved(1216.284, 1231.127, 0) == "+15, 1216 to 1231"
    assert text.moved(1000.4, 1000.5, 0) == "+1, 1000 to 1001"


@given(st.floats(1000, 1400), st.lists(st.floats(-50, 50), max_size=12))
def test_parts_add_up_as_shown_and_each_stays_within_a_unit(start, parts):
    total = round_half_up(start + sum(parts), 1) - round_half_up(start, 1)
    shown = text.adding_up(parts, total, 1)
    assert sum(shown) == total
    assert all(abs(a - Decimal(b)) <= Decimal("0.1001") for a, b in zip(shown, parts, strict=True))


@pytest.mark.parametrize(
    ("typed", "outcome", "score"),
    [
        ("1-3", WIN, (3, 1)),
        ("3 – 1", LOSS, (1, 3)),
        ("３：１", WIN, (3, 1)),
        ("2½-1,5", WIN, (2.5, 1.5)),
        ("1/2-1/2", DRAW, (0.5, 0.5)),
    ],
)
def test_a_score_is_read_in_either_order(typed, outcome, score):
    assert parse_score(typed, outcome) == score


def test_a_refusal_keeps_its_timestamps_but_a_name_does_not():
    when = timestamp(1767225600)
    assert escape_refusal(f"*Ann* <@1> played {when}.") == f"\\*Ann\\* \\<@1\\> played {when}."
    assert when not in escape(when)
