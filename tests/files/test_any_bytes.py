"""Whatever a reader is given, it answers with sound rows or a Refusal."""

import io
import math
import random
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.options import ReadOptions
from bot.files.reading import read_file
from bot.files.result_rows import ResultsFile
from bot.files.tables import write_xlsx
from bot.rules.errors import Refusal

SETTLED = ReadOptions(timezone="Asia/Tokyo", date_order="mdy", year=2024, score_dates="dmy")
HEADERS = ["date,time,p1,p2,score", "p1,p2,score1,score2,winner", "player,rating,merit,date"]
PIECES = [*"0123456789-:/.,½²+ T'\"\n\0", "Jan", "2024", "pm", "Ann", "Bob", "1e999", "9999", "年"]


def check(data):
    for options in (ReadOptions(), SETTLED, ReadOptions(columns="date,home,score,away")):
        try:
            file = read_file(data, options)
        except Refusal as refusal:
            assert 0 < len(str(refusal)) < 1500
            continue
        for row in file.rows:
            if isinstance(file, ResultsFile):
                assert all(row.names) and len(set(row.names)) == len(row.names)
                assert all(0 <= (side.score or 0) < math.inf for side in row.sides)
            else:
                assert row.player and math.isfinite(row.rating)


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 3)] = rng.choice([rng.randbytes(1), *map(str.encode, PIECES)])
    return bytes(data)


@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"winner,loser\n"]), st.binary())
def test_any_bytes(start, rest):
    check(start + rest)


@settings(max_examples=150)
@given(st.sampled_from(HEADERS), st.integers())
def test_any_cells_below_a_header(header, seed):
    rng = random.Random(seed)

    def cell():
        return "".join(rng.choices(PIECES, k=rng.randint(0, 6)))

    rows = [";".join(cell() for _ in header.split(",")) for _ in range(5)]
    check("\n".join([header.replace(",", ";"), *rows]).encode())


def test_mutated_real_files(real_data):
    rng = random.Random(1)
    for path in sorted(real_data.glob("*.csv")):
        start = path.read_bytes()[:600]
        for _ in range(40):
            check(mutated(start, rng))


def test_mutated_workbooks():
    rng = random.Random(2)
    data = write_xlsx({"Games": (["date", "p1", "p2", "score"], [[45366, "Ann", "Bob", "3-1"]])})
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for victim in list(parts) * 8:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for name, part in parts.items():
                body = mutated(part, rng) if name == victim else part
                archive.writestr(zipfile.ZipInfo(name), body)
        check(output.getvalue())
        check(mutated(output.getvalue(), rng))
