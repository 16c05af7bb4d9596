"""The check of every request against Discord's description of its API can fail."""

import discord
import pytest

from tests import openapi
from tests.faults.stand_in import TOKEN, StandIn

pytestmark = pytest.mark.skipif(not openapi.SPEC.exists(), reason="openapi.json is not here")

SEND = "POST", "/channels/1/messages"
SYNC = "PUT", "/applications/1/commands"


def buttons(**changes):
    button = {"type": 2, "style": 1, "label": "Yes", "custom_id": "lb:1", **changes}
    return {"components": [{"type": 1, "components": [button]}]}


def test_a_wrong_route_parameter_or_body_is_a_fault():
    assert openapi.fault_in(*SEND, buttons()) is None
    assert openapi.fault_in(*SYNC, [{"name": "table"}]) is None
    for request in [
        ("POST", "/channels/None/messages", {}),
        ("PATCH", "/channels/1/messages", {}),
        ("GET", "/channels/1/messages", None, {"page": 2}),
        (*SEND, {"nonce": "n" * 26}),
        (*SEND, {"embeds": [{"title": "t" * 257}]}),
        (*SEND, {"embeds": [{"description": "by <@1>"}]}),
        (*SEND, buttons(custom_id="c" * 101)),
        (*SYNC, [{"name": "table", "integration_types": [7]}]),
    ]:
        assert openapi.fault_in(*request), request


async def test_a_request_that_simcord_accepts_is_still_checked(server):
    await server.bot.get_channel(server.channel.id).send("Hello", nonce="n" * 26)
    await server.env.settle()
    assert "nonce" in openapi.faults.pop()


async def test_a_request_to_the_stand_in_is_checked(monkeypatch):
    async with StandIn().serving() as stand_in, discord.Client(intents=discord.Intents()) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{stand_in.port}/api/v10")
        channel = stand_in.world.create_guild("Server").create_text_channel("league")
        await client.login(TOKEN)
        await client.get_partial_messageable(channel.id).send(embed=discord.Embed(title="<@1>"))
    assert "raw id" in openapi.faults.pop()
