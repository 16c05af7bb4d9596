import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.pictures.fonts import can_draw, glyph
from bot.views.pictures.text import Names, Style, measure

STYLE = Style(32)


def shown(name, width=400):
    return Names().fit(name, STYLE, width)[0]


@pytest.mark.parametrize("name", ["大名戦", "ﾏｽﾀｰｽﾞ", "Daimyō", "Łč", "⅕", "3½", "김민준", "Ваня"])
def test_covered_names_are_drawn_as_written(name):
    assert shown(name) == name
    missing = glyph("\U0010fffd", 32, False).mask.tobytes()
    for character in name:
        mask = glyph(character, 32, False).mask
        assert mask.getbbox() and mask.tobytes() != missing


def test_decomposed_accents_are_composed():
    assert shown("Daimyo\u0304") == "Daimyō"


@pytest.mark.parametrize(
    ("name", "spelt"),
    [("🐺", ":wolf:"), ("𝓯𝓪𝓷𝓬𝔂", "fancy"), ("محمد", "mhmd"), ("राहुल", "rahul")],
)
def test_missing_characters_are_spelt_out(name, spelt):
    assert shown(name) == spelt


@pytest.mark.parametrize("width", [120, 400])
def test_names_that_respell_alike_stay_apart(width):
    names = ["fancy", "𝓯𝓪𝓷𝓬𝔂", "𝐟𝐚𝐧𝐜𝐲", "👍🏻", "👍🏿", "ข้าว", "ขาว", "\u3164", "\u2800"]
    names += ["🔥" * 30, "🔥" * 31, "דוד" * 30 + "א", "דוד" * 30 + "ב"]
    names += ["Bob", "🔥Bob", "W" * 99 + "a", "W" * 99 + "b"]
    picture = Names()
    assert len({picture.fit(name, STYLE, width)[0] for name in names}) == len(names)


def test_emoji_give_way_to_the_name():
    assert shown("🔥" * 9 + "Bob" + "🔥" * 9) == "Bob"


def test_stacked_marks_and_controls_are_dropped():
    assert shown("q" + "\u0301" * 50 + "\u202e\x00\nx") == "q\u0301 x"


@given(st.text(st.characters(), max_size=100), st.integers(100, 500))
def test_any_name_is_visible_and_fits(name, width):
    text, style = Names().fit(name, STYLE, width)
    assert all(map(can_draw, text))
    assert 0 < measure(text, style) <= width
