import io
from concurrent.futures import ThreadPoolExecutor

from PIL import Image, ImageChops

from bot.views.pictures import theme
from bot.views.pictures.fonts import glyph
from bot.views.pictures.table import Column, Line, draw_table

RATING = [Column("Rating", "main")]


def picture(*lines):
    return Image.open(io.BytesIO(draw_table("League", "", RATING, lines)))


def test_a_crowded_table_cuts_names_but_never_numbers(labels):
    columns = [Column("Points", "main"), Column("Potential", "red"), Column("Elo"), Column("W-D-L")]
    cells = ("103½", "+12⅕", "1843", "120-13-45")
    lines = [Line(f"{n}=", "W名" * 50, cells, -n, note="大名 " * 40) for n in range(101, 126)]
    draw_table("T" * 100, "sub " * 100, columns, lines, "foot " * 100)
    labels.assert_tidy()
    assert [labels.texts().count(cell) for cell in cells] == [25] * 4
    assert sum(text.startswith("W名") and text.endswith("…") for text in labels.texts()) == 25
    assert {label.colour for label in labels if label.text == "+12⅕"} == {theme.RED}


def test_an_empty_table_says_so(labels):
    picture()
    assert labels.texts() == ["League", "Nobody is on the table yet"]


def test_ten_rows_are_opaque_and_no_taller_than_wide():
    image = picture(*[Line("1", "Ann", ("1200",))] * 10)
    assert image.mode == "RGB"
    assert image.height <= image.width


def test_up_and_down_differ_in_shape():
    up, down = (
        picture(Line("2", "Ann", ("1200",), movement)).convert("L").point(lambda v: 255 * (v > 90))
        for movement in (3, -3)
    )
    assert ImageChops.difference(up, down).histogram()[255] > 100


def test_stacked_marks_stay_inside_their_row(labels):
    plain = picture(Line("2", "A", ("1200",)))
    y = labels.one("A").y
    stacked = picture(Line("2", "Ǻ" + "\u0352\u0316" * 40 + "\n\nq\u0329", ("1200",)))
    _, top, _, bottom = ImageChops.difference(plain, stacked).getbbox()
    assert y - 28 <= top < bottom <= y + 28


def test_threads_draw_the_same_pictures():
    def draw(n):
        return draw_table("大名戦", "", RATING, [Line("1", chr(0x4E00 + n) + "Łč", (str(n),))])

    expected = list(map(draw, range(16)))
    glyph.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(draw, range(16))) == expected
