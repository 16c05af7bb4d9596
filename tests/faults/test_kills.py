"""The short form of `make soak`."""

from random import Random

from tests.faults.soak import soak


async def test_kill_9_loses_and_repeats_nothing(tmp_path):
    moments = ["at any time", "POST /channels/*/messages", "PATCH /channels/*/messages/*"]
    figures = await soak(tmp_path, moments, Random(1))
    assert figures["confirmed"] and figures["doubles and pods stored"]
