import gzip
import json
import lzma
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.exports import reading
from bot.files.exports.reading import is_archive, read_archive
from bot.files.exports.records import DUEL_FIELDS
from bot.rules.errors import Refusal

SAMPLE = (Path(__file__).parent / "export-version-1.json").read_bytes()
NO_DUEL = dict.fromkeys(DUEL_FIELDS)
CROWD = {"players": list(range(2, 19)), "place": 2}
EARLY_DNF = {"players": [3], "place": 1, "dnf": True}
FIXTURE = {"edition": 1, "stage": 0, "round": 0, "position": 0}


def sides(*places):
    return [{"players": [player], "place": place} for player, place in enumerate(places, 1)]


def refusal(data):
    with pytest.raises(Refusal) as raised:
        read_archive(data)
    return str(raised.value)


@given(
    st.binary(max_size=30),
    st.integers(0, len(SAMPLE)),
    st.integers(0, 30),
    st.sampled_from([SAMPLE, gzip.compress(SAMPLE, mtime=0), lzma.compress(SAMPLE), b""]),
)
def test_any_bytes_give_an_archive_or_a_refusal(noise, at, dropped, base):
    at %= len(base) + 1
    with suppress(Refusal):
        assert read_archive(base[:at] + noise + base[at + dropped :]).version == 1


def test_an_export_opens_after_an_editor_has_saved_it():
    saved = json.dumps(json.loads(SAMPLE), indent=4, sort_keys=True).replace("\n", "\r\n")
    assert read_archive(saved.encode("utf-8-sig")) == read_archive(SAMPLE)


@pytest.mark.parametrize(
    ("section", "change", "cause"),
    [
        ("results", {"outcome": 0.3}, "results[1].outcome"),
        ("results", {"played_at": 10**18}, "results[1].played_at"),
        ("results", {"score1": float("nan")}, "results[1].score1"),
        ("results", {"colour": "red"}, "results[1].colour"),
        ("results", {"first": 999}, "results name player 999"),
        ("results", {"first": 1, "second": 1}, "same player on both sides"),
        ("results", {"first": None}, "needs either sides, or first"),
        ("results", {"sides": sides(1, 2)}, "needs either sides, or first"),
        ("results", NO_DUEL | {"sides": sides(1)}, "results[1].sides"),
        ("results", NO_DUEL | {"sides": sides(1, 1, 2)}, "places that don't run like"),
        ("results", NO_DUEL | {"sides": sides(2, 2)}, "places that don't run like"),
        ("results", NO_DUEL | {"sides": sides(1) * 2}, "the same player twice"),
        ("results", NO_DUEL | {"sides": sides(*range(1, 8))}, "results name player 7"),
        ("results", NO_DUEL | {"sides": sides(*range(1, 34))}, "results[1].sides"),
        ("results", NO_DUEL | {"sides": [*sides(1), CROWD]}, "results[1].sides[2].players"),
        ("results", NO_DUEL | {"sides": [EARLY_DNF, *sides(1, 1)]}, "DNF that is not after"),
        ("results", NO_DUEL | FIXTURE | {"sides": sides(1, 2, 3)}, "is in a competition, but"),
        ("results", NO_DUEL | {"sides": sides(1, 2, 3)}, "grouped system of its season rates"),
        ("results", {"id": 2}, "match 2 is there twice"),
        ("results", {"stage": 0}, "needs all of edition"),
        ("players", {"name": "\ud800"}, "players[1].name"),
        ("players", {"user_id": str(2**63)}, "players[1].user_id"),
        ("rules", {"toml": "rating = 1"}, "season 1: The rules can't be used"),
        ("seasons", {"number": 5}, "seasons don't start at the first"),
        ("editions", {"entrants": [999]}, "editions name player 999"),
        ("editions", {"ended_at": 10**15}, "impossible date"),
    ],
)
def test_a_fault_is_named(section, change, cause):
    document = json.loads(SAMPLE)
    document[section][0] |= change
    assert cause in refusal(json.dumps(document).encode())


def test_other_files_are_told_apart():
    assert not is_archive(b"{Ann},Bo,3,1")
    assert "not a leaguebot export" in refusal(b'{"players": []}')
    assert "not a leaguebot export" in refusal(gzip.compress(b"winner,loser"))
    assert "version 7" in refusal(b'{"format": "leaguebot", "version": 7, "teams": []}')
    assert "not valid JSON" in refusal(b'{"a":' + b"[" * 100_000)


def test_a_small_file_cannot_unpack_without_end(monkeypatch):
    assert "1,500,000 records" in refusal(gzip.compress(b'{"a":[' + b"[]," * 1_500_000))
    monkeypatch.setattr(reading, "MOST_UNPACKED", 2**20)
    for packing in gzip, lzma:
        assert read_archive(packing.compress(SAMPLE)) == read_archive(SAMPLE)
        assert "limit of 1 MiB" in refusal(packing.compress(b" " * 2**21))
