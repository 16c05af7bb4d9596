"""What the bot assumes of discord.py beyond its documented API. An upgrade must pass these."""

import asyncio

from bot.serve import HANDLER_TASKS
from bot.views.message import Message
from tests.server import TICK, words


async def test_commands_buttons_and_reactions_run_in_the_tasks_that_a_stop_waits_for(server):
    names = {}

    def noting(kind):
        async def note(_):
            names[kind] = asyncio.current_task().get_name()
            return True

        return note

    server.bot.tree.interaction_check = noting("command")
    server.bot.add_listener(noting("button"), "on_interaction")
    server.bot.add_listener(noting("reaction"), "on_raw_reaction_add")
    await server.create()
    await server.bo.react(await server.report(server.ann, server.bo), TICK)
    assert len(names) == 3
    assert all(name.startswith(HANDLER_TASKS) for name in names.values()), names


async def test_a_role_is_given_and_taken_by_id_in_one_request_each(server):
    role, http = server.guild.create_role("Gold"), server.bot.http
    requests = server.env.backend.http_requests
    requests.clear()
    for change in http.add_role, http.remove_role:
        await change(server.guild.id, server.ann.id, role.id, reason="Tiers")
        await server.env.settle()
    path = f"/guilds/{server.guild.id}/members/{server.ann.id}/roles/{role.id}"
    assert [(each.method, each.path, each.reason) for each in requests] == [
        ("PUT", path, "Tiers"),
        ("DELETE", path, "Tiers"),
    ]


async def test_commands_are_registered_for_servers_only(server):
    (sync,) = (each for each in server.env.backend.http_requests if each.method == "PUT")
    assert sync.json
    assert all(each["integration_types"] == each["contexts"] == [0] for each in sync.json)


async def test_a_stored_command_runs_again_with_its_group_and_its_resolved_options(server):
    """`cogs.base.questions.answer` does this through two private methods."""
    await server.create(name="Old")
    await server.create(name="New")
    for league in "Old", "New":
        await server.run(server.boss, "player add", name="Eve", league=league)
    question = await server.run(server.boss, "player link", player="Eve", member=server.ann)
    preview = words(await server.press(server.boss, question, "Old"))
    assert "Eve" in preview and "Old" in preview
    assert "Ann" in preview or server.ann.mention in preview


async def test_a_picture_is_freed_once_it_is_sent(server, monkeypatch):
    sent, files = [], Message.files
    monkeypatch.setattr(Message, "files", lambda own: sent.extend(made := files(own)) or made)
    await server.create()
    await server.enter(server.ann, server.bo)
    table = await server.run(server.ann, "table")
    assert table.attachments[0].size > 1000
    assert sent and all(each.fp.closed for each in sent)
