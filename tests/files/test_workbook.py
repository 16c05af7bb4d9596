import io
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from bot.files.options import MIB, ReadOptions
from bot.files.ratings import read_ratings
from bot.files.tables import write_xlsx
from bot.rules.errors import Refusal
from tests.files.rows import read_duels

SHEET = "xl/worksheets/sheet1.xml"
RESULTS = (["winner", "loser"], [["Ann", "Bob"]])


def saved(*rows, epoch=None):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    for row in rows:
        book.active.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def edited(data, old, new, path=SHEET):
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(path)
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new) if name == path else part)
    return output.getvalue()


def read(data, **options):
    return read_duels(data, ReadOptions(**options))


@pytest.mark.parametrize("epoch", [None, MAC_EPOCH])
def test_typed_cells_below_a_title(epoch):
    header = [None, "Date", "Time", "Home", "Away", "Home score", "Away score"]
    game = [None, date(2024, 3, 15), time(20, 30), "Ann", 7, 2.5, 1.125]
    [row] = read(saved(["Spring"], [], header, game, epoch=epoch)).rows
    played_at = datetime.fromisoformat("2024-03-15T20:30Z").timestamp()
    assert row == (4, played_at, "Ann", "7", 1, (2.5, 1.125), None, True)


def test_scores_that_became_dates_and_times():
    scores = date(2024, 1, 3), date(2000, 2, 1), time(1, 4)
    data = saved(["home", "away", "score"], *(["A", "B", score] for score in scores))
    with pytest.raises(Refusal, match=r"Line 2.*score_dates:dmy"):
        read(data, style="discord")
    assert [row.score for row in read(data, score_dates="dmy").rows] == [(3, 1), (2, 0), (1, 4)]


def test_an_uncalculated_formula_is_not_an_unplayed_game():
    file = read(saved(["home", "away", "score"], ["A", "B", "=D2"]))
    assert (file.unplayed, len(file.problems)) == (0, 1)


def test_the_sheet_is_found_by_its_header():
    data = write_xlsx({"Table": (["player", "rating"], [["Ann", 1216]]), "Games": RESULTS})
    assert read(data).rows[0].second == "Bob"
    assert read_ratings(data, ReadOptions()).rows[0].rating == 1216


def test_two_sheets_of_results_need_a_choice():
    data = write_xlsx({"Spring": RESULTS, "Autumn": (RESULTS[0], [["Cy", "Di"]])})
    with pytest.raises(Refusal, match=r'"Spring", "Autumn".*--sheet'):
        read(data)
    with pytest.raises(Refusal, match='no sheet "Winter"'):
        read(data, sheet="Winter")
    assert read(data, sheet="autumn").rows[0].first == "Cy"


def test_claimed_dimensions_cost_nothing():
    data = edited(saved(["winner", "loser"], ["A", "B"]), b"A1:B2", b"A1:XFD1048576")
    data = edited(data, b'<row r="2"', b'<row r="2000000000"')
    assert [row.line for row in read(data).rows] == [2_000_000_000]


def test_limits_are_refused_by_name():
    data = saved(["winner", "loser"], ["A", "B"], ["B", "A"])
    with pytest.raises(Refusal, match="limit of 1 rows"):
        read(data, max_rows=1)
    with pytest.raises(Refusal, match="unpacks to"):
        read(data, max_unpacked_bytes=1000)
    with pytest.raises(Refusal, match="unpacks to 17"):
        read(edited(data, b"</sheetData>", b" " * 17 * MIB + b"</sheetData>"))
    with pytest.raises(Refusal, match="limit of 256 columns"):
        read(edited(data, b'r="B2"', b'r="XFD2"'))
    with pytest.raises(Refusal, match="damaged"):
        read(edited(data, b"<worksheet", b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet'))


@pytest.mark.parametrize(
    ("length", "message"), [(900_000, "Line 2 has a cell over"), (30_000, "cells come to over")]
)
def test_rows_that_share_one_long_text_are_refused(length, message):
    row = b'<row><c t="s"><v>0</v></c><c t="s"><v>0</v></c></row>'
    data = edited(saved(["winner", "loser"]), b"</sheetData>", row * 5000 + b"</sheetData>")
    link = b'<Relationship Id="s" Type="sharedStrings" Target="texts.xml"/></Relationships>'
    book = io.BytesIO(edited(data, b"</Relationships>", link, "xl/_rels/workbook.xml.rels"))
    with zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/texts.xml", f"<sst><si><t>{'x' * length}</t></si></sst>")
    with pytest.raises(Refusal, match=message):
        read(book.getvalue())
