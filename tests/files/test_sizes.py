"""Commands and files are held to the same limits."""

import gzip
import json
import tracemalloc

import pytest

from bot.files.exports.reading import read_archive
from bot.files.exports.records import Archive
from bot.files.options import MIB
from bot.files.presets import preset_text
from bot.store import seasons
from tests.cogs.test_exports import export, move_in
from tests.files.test_archive import SAMPLE, refusal


def unlimited(schema, path=""):
    """The texts and numbers that a schema leaves open."""
    ends = {"maxLength", "pattern", "maximum", "exclusiveMaximum", "enum", "const"}
    is_value = isinstance(schema, dict) and schema.get("type") in ("string", "integer", "number")
    if is_value and not schema.keys() & ends:
        yield path
    if isinstance(schema, dict | list):
        for key, part in schema.items() if isinstance(schema, dict) else enumerate(schema):
            yield from unlimited(part, f"{path}.{key}")


def test_every_text_and_number_of_a_record_has_a_limit():
    assert list(unlimited({"anyOf": [{"type": "string"}, {"type": "null"}]})) == [".anyOf.0"]
    kinds = Archive.model_json_schema(mode="serialization")["$defs"]
    records = {name: each for name, each in kinds.items() if "prefixItems" in each}
    del records["FixtureId"]  # part of an edition, all of which `check_sizes` walks
    assert {"LogLine", "Result", "Settings"} <= records.keys()
    assert not list(unlimited(records))


@pytest.mark.parametrize(
    ("section", "change", "cause"),
    [
        ("log", {"reason": "x" * 6001}, "log[1].reason"),
        ("log", {"detail": "x" * 100_001}, "log[1].detail"),
        ("rules", {"toml": "#" * 300_000}, "rules[1].toml"),
        ("editions", {"name": "x" * 6001}, "name is longer than 6,000 characters"),
        ("editions", {"placings": [{"player": 1, "place": 2**70}]}, "placings[1].place is beyond"),
        ("editions", {"pairings": [[]] * 70_000}, "pairings has more than 65,536 items"),
    ],
)
def test_what_is_too_large_is_named(section, change, cause):
    document = json.loads(SAMPLE)
    document[section][0] |= change
    assert cause in refusal(json.dumps(document).encode())


def test_a_small_file_of_huge_reasons_is_never_unpacked_whole():
    data = gzip.compress(b'{"log":[') + gzip.compress(b'{"reason":"%b"},' % (b"x" * MIB)) * 150
    tracemalloc.start()
    try:
        assert "200 times its size" in refusal(data)
        assert tracemalloc.get_traced_memory()[1] < 80 * MIB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("size", [64, 256])
def test_a_later_round_robin_is_held_to_the_limit(size):
    document = json.loads(SAMPLE)
    field = list(range(1001, 1257))
    document["players"] += [{"id": each, "name": f"P{each}"} for each in field]
    stages = [{"kind": "knockout"}, {"kind": "round_robin", "double": True, "size": size}]
    cup = {"id": 99, "name": "Cup", "status": "started", "started_at": 1_767_225_600}
    document["editions"].append(cup | {"entrants": field, "definition": {"stages": stages}})
    data = json.dumps(document).encode()
    if size == 64:
        assert len(read_archive(data).editions[-1].entrants) == 256
    else:
        assert "Cup has more than 64 entrants" in refusal(data)


async def test_the_largest_things_that_commands_build_come_back(server):
    async def organize(command, **options):
        await server.run(server.boss, f"competition {command}", **options)

    await server.create()
    await server.run(server.boss, "player add", name=",".join(f"P{n}" for n in range(65)))
    await organize("open", name="Full", format="round robin of 64, then title match")
    await organize("enter", players="everyone")
    await organize("open", name="Slow", format="ladder")
    await organize("enter", competition="Slow", players="everyone")
    await organize("start", competition="Slow")
    await organize("deadline", competition="Slow", due="2999-12-31", every_days=366)
    before = (await server.snapshot()).facts.editions
    await move_in(server, *(await export(server)).values())
    after = (await server.snapshot("Ladder (2)")).facts.editions
    assert len(after[1].entrants) == 65 and after[2].deadlines == before[2].deadlines


async def test_commands_stop_where_an_export_would_be_refused(server, monkeypatch):
    await server.create("circuit")
    title = '\n[[titles]]\nkey = "x"\nname = "X"\nstages = [{kind = "ladder"}]\npoints.places = '
    file = "rules.toml", f"{preset_text('circuit')}{title}{[1] * 1001}".encode()
    said = await server.refused(server.boss, "league rules", file=file)
    assert "points.places has more than 1,000 items" in said

    await server.enter(server.ann, server.bo)
    monkeypatch.setattr(seasons, "MOST_SEASONS", 1)
    question = await server.run(server.boss, "league season")
    label = question.components[0].children[0].label
    assert "can have 1 seasons" in await server.press_refused(server.boss, question, label)
