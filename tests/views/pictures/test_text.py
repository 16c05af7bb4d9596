import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.pictures import fonts, spelling
from bot.views.pictures.fonts import can_draw, glyph, pieces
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
    [("🐺", ":wolf:"), ("𝓯𝓪𝓷𝓬𝔂", "fancy")],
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
    for emoji in "🔥", "👍🏿", "🇩🇪", "❤️", "👨‍👩‍👧", "❌", "⭐":
        assert shown(emoji * 9 + "Bob" + emoji) == "Bob"
    assert shown("🔥!") == ":fire:!"


@pytest.mark.skipif(not fonts.CAN_SHAPE, reason="this host's Pillow has no raqm")
def test_arabic_hindi_and_thai_are_shaped():
    for name in "محمد علي 7", "क्षत्रिय", "ปิ่นเกล้า", "علی\u200cرضا":
        assert pieces(shown(name)) == [name]
    # Letters join into one stroke, and the tall alif that starts a word is drawn on the right.
    joined = glyph("محمد", 32, False).mask
    assert all(joined.crop(joined.getbbox()).getprojection()[0])
    word = glyph("اسم", 32, False).mask
    assert word.crop((0, 0, word.width, 3)).getbbox()[0] > word.width * 0.75
    assert shown("ปิ่น" * 30, 200).removesuffix("…").endswith(("ปิ่", "น"))


def test_without_raqm_those_scripts_are_transliterated(monkeypatch):
    monkeypatch.setattr(fonts, "CAN_SHAPE", False)
    spell = spelling.drawable.__wrapped__
    assert [spell(name) for name in ("محمد", "राहुल", "สมชาย")] == ["mhmd", "rahul", "smchay"]


def test_stacked_marks_and_controls_are_dropped():
    assert shown("q" + "\u0301" * 50 + "\u202e\x00\nx") == "q\u0301 x"


@given(st.text(st.characters(), max_size=100), st.integers(100, 500))
def test_any_name_is_visible_and_fits(name, width):
    text, style = Names().fit(name, STYLE, width)
    assert all(map(can_draw, text))
    assert 0 < measure(text, style) <= width
