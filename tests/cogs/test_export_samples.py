"""The samples of export 2 in tests/files. Once it is released, add samples and edit none."""

import json

import pytest

from bot.files.exports.records import SECTIONS, Settings
from bot.rules.competitions.kinds import STAGE_KINDS
from tests.cogs.test_exports import VERSION_2, export, move_in

TEAMS = VERSION_2.with_name("export-version-2-teams.json")
CLOCK_STARTS = 1767225600
# Each edition's table, or else the players of its fixtures.
STANDINGS = {
    VERSION_2: {
        "Cup": "Eve Fay Wu =1+1 大名 Eve",
        "Night 1": "Gus 6 Kim 4 Hal 3 Ida 3 Jo 0",
        "Rungs": "Ida Hal Kim Hal",
        "Weekly": "Gus Kim Ida Jo Gus Kim",
        "Spring": "Gus 1 Kim 1 Jo 0 Hal 0 Ida 0 Lu 0",
        "Chess": "Gus 0 Hal 0 Ida 0 Lu 0",
        "Season 1": "Gus 0 Hal 0 Ida 0 Jo 0 Kim 0 Lu 0",
        "Steps": "Gus Lu",
    },
    TEAMS: {"Autumn": "Reds 3 Blues 1 Greens 0"},
}


def holds(new, old):
    """Whether one JSON value has all of another. A later release may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


async def standings(server):
    snapshot = await server.snapshot()
    return {
        state.edition.name: " ".join(
            f"{snapshot.name(row.player)} {row.points}" for row in state.stages[-1].table
        )
        or " ".join(snapshot.name(p) for fixture in state.fixtures for p in fixture.players)
        for state in snapshot.competitions.states.values()
        if state.stages
    }


def test_the_samples_use_every_field_and_stage_kind():
    samples = [json.loads(path.read_bytes()) for path in VERSION_2.parent.glob("export-*.json")]
    assert {key for each in samples for key in each["league"]} == {*Settings._fields}
    for section, record in SECTIONS.items():
        used = {key for each in samples for row in each.get(section, ()) for key in row}
        assert used == {*record._fields}, section
    editions = [edition for each in samples for edition in each["editions"]]
    kinds = {stage["kind"] for each in editions for stage in each["definition"]["stages"]}
    assert kinds == {kind.model_fields["kind"].default for kind in STAGE_KINDS}
    for key in "swiss", "series", "previous", "cap", "has_check_in", "bonuses", "withdrawals":
        assert any(each.get(key) for each in editions), key
    for key in "challenges", "joins", "aways", "old_idle_rules":
        assert any(each.get("ladder", {}).get(key) for each in editions), key


@pytest.mark.parametrize("path", STANDINGS, ids=lambda path: path.stem)
async def test_a_sample_opens_whole(server, path):
    sample = json.loads(path.read_bytes())
    await server.wait(minutes=(sample["exported_at"] - CLOCK_STARTS) // 60)
    await move_in(server, path.read_bytes())
    again = json.loads(*(await export(server)).values())
    assert again["log"].pop()["action"] == "league import"
    for line in sample["log"]:
        line.pop("detail", None)  # its wording may change
    del sample["version"]
    assert [key for key in sample if not holds(again[key], sample[key])] == []

    other = server.another_server()  # where the players get other ids
    await server.env.settle()
    await move_in(other, path.read_bytes())
    assert await standings(other) == await standings(server) == STANDINGS[path]
