"""Every organizer command and button, found from the bot itself so that no new one is missed."""

import inspect

import pytest
from discord import AppCommandOptionType as Type
from discord.app_commands import Command

from bot.views.message import Button, Message
from cogs.base.buttons import HANDLERS, SERVER_HANDLERS
from tests.server import words

FOR_PLAYERS = {
    *("pending", "confirm", "reject", "same-game", "another-game", "join"),
    *("table", "rating", "fixtures", "seeds", "titles", "title", "points", "season-points"),
    *("cancel-report", "withdraw-flag", "rematch"),
    *("help", "how-it-counts", "versus", "share"),
    *("claim", "claim-browse", "claim-none"),
    *("team", "teams", "team-accept", "team-decline"),
    *("leave", "drop", "check-in", "own-table", "table-result"),
    *("schedule", "schedule-zone", "schedule-city", "meeting-offer", "meeting-accept"),
    *("meeting-cancel", "no-show", "no-show-answer", "no-show-retract", "answer-challenge"),
    *("standings", "live-standings", "series"),
    *("challenge", "show-challenge", "decline-challenge", "opponents", "ladder-rules"),
    *("queue-join", "queue-leave", "queue-team-up", "queue-ready", "queue-decline"),
    *("queue-pick", "queue-more", "queue-off", "queue-outcome", "queue-places"),
}
PLAYERS_COMMANDS = {"queue open", "queue join", "queue leave", "queue show"}
RESULTS = "results.csv", b"date,winner,loser\n2025-12-01,Walk-in,Stranger\n"
# Enough to get past a command's own checks; other required options are filled by type.
OPTIONS = {
    "league create": {"preset": "elo"},
    "league import": {"file": RESULTS},
    "player link": {"into": "Walk-in"},
    "player rating": {"rating": 1500.0},
    "player award": {"points": "1"},
    "player deduct": {"points": "1"},
}


@pytest.fixture
async def busy(server):
    """League 1, where everything has an id of 1, and an empty league 2 with its own organizer."""
    await server.create("circuit", "Tour")
    await server.report(server.ann, server.bo)
    preview = await server.run(server.boss, "league import", file=RESULTS)
    await server.press(server.boss, preview, preview.components[0].children[0].label)
    await server.run(server.boss, "competition open", title="phoenix")
    await server.run(server.boss, "competition cancel")
    await server.run(server.boss, "league season")
    await server.run(server.boss, "league rules", k=20.0)

    server.other_channel = server.guild.create_text_channel("other")
    role = server.guild.create_role("Other organizers")
    await server.create("circuit", "Other", where=server.other_channel)
    await server.run(server.boss, "league settings", league="Other", organizer_role=role)
    server.other_organizer = server.member("Olga", role)
    return server


def organizer_commands(server):
    examples = {Type.string: "Ann", Type.integer: 1, Type.number: 1.0, Type.user: server.ann}
    for command in server.bot.tree.walk_commands():
        if command.qualified_name in PLAYERS_COMMANDS:
            continue
        if isinstance(command, Command) and command.parent and command.parent.name != "team":
            required = {
                each.display_name: each.choices[0].value if each.choices else examples[each.type]
                for each in command.parameters
                if each.required
            }
            yield command.qualified_name, required | OPTIONS.get(command.qualified_name, {})


async def forged(server, league_id, action, value=1, channel=None):
    """A button with any ids at all, as a changed client could send."""
    handler = (HANDLERS | SERVER_HANDLERS)[action]
    wanted = list(inspect.signature(handler).parameters.values())[1:]
    args = tuple(value for each in wanted if each.default is each.empty)
    if action == "table":
        args = "rating", 0, 1, 1, 1
    view = Message(buttons=[[Button("Press", league_id, action, args)]]).view()
    return await server.bot.get_channel((channel or server.channel).id).send(view=view)


def rows_of(server, league_id):
    query = (
        "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = 'league_id'"
    )
    return {
        table: server.sql(f"SELECT * FROM {table} WHERE league_id = ?", league_id)
        for (table,) in server.sql(query)
    }


async def test_no_organizer_command_obeys_a_player_or_another_leagues_organizer(busy):
    before, commands = rows_of(busy, 1), dict(organizer_commands(busy))
    assert len(commands) > 30
    for name, options in commands.items():
        for member in busy.ann, busy.other_organizer:
            refusal = await busy.refused(member, name, **options)
            assert "Only organizers" in refusal or "Manage Server" in refusal, name
    assert rows_of(busy, 1) == before


async def test_no_command_reaches_a_league_in_another_server(busy):
    elsewhere, before = busy.another_server(), rows_of(busy, 1)
    await elsewhere.create(name="Theirs")
    for name, options in organizer_commands(elsewhere):
        aim = {"copy_from": "Tour"} if name == "league create" else {"league": "Tour"}
        refusal = await elsewhere.refused(elsewhere.boss, name, **options, **aim)
        assert 'no league called "Tour"' in refusal, name
    assert rows_of(busy, 1) == before


async def test_no_command_reaches_another_leagues_matches_or_players(busy):
    before = rows_of(busy, 1)
    for name, options in organizer_commands(busy):
        if {"match", "player"} & options.keys():
            await busy.refused(busy.boss, name, league="Other", **options)
    assert rows_of(busy, 1) == before


async def test_no_organizer_button_obeys_a_player_or_another_leagues_organizer(busy):
    before = rows_of(busy, 1)
    for action in sorted(HANDLERS.keys() - FOR_PLAYERS):
        message = await forged(busy, 1, action)
        for member in busy.ann, busy.other_organizer:
            refusal = await busy.press_refused(member, message, "Press")
            assert "Only organizers" in refusal or "Manage Server" in refusal, action
    assert rows_of(busy, 1) == before


async def test_only_its_author_answers_the_preview_of_an_export_and_only_in_its_server(busy):
    exported = (await busy.run(busy.boss, "league export", format="json")).attachments[0]
    file = exported.filename, await exported.read()
    preview = await busy.run(busy.boss, "league import", file=file)
    elsewhere = busy.another_server()
    await busy.env.settle()
    buttons = [each.custom_id.split(":")[2:] for each in preview.components[0].children]
    assert {action for action, *_ in buttons} == SERVER_HANDLERS.keys() - {"create"}
    for action, *args in buttons:
        view = Message(buttons=[[Button("Press", 0, action, tuple(args))]]).view()
        for server, member in (
            (busy, busy.ann),
            (busy, busy.other_organizer),
            (elsewhere, elsewhere.boss),
            (elsewhere, elsewhere.guild.add_member(busy.boss.user)),
        ):
            copy = await busy.bot.get_channel(server.channel.id).send(view=view)
            await server.press_refused(member, copy, "Press")
    assert "now runs in" in words(await busy.press(busy.boss, preview, "Import"))


async def test_no_button_reaches_a_league_in_another_server(busy):
    elsewhere, before = busy.another_server(), rows_of(busy, 1)
    await busy.env.settle()
    for action in sorted(HANDLERS | SERVER_HANDLERS):
        message = await forged(elsewhere, int(action in HANDLERS), action)
        refusal = await elsewhere.press_refused(elsewhere.boss, message, "Press")
        assert action in SERVER_HANDLERS or "doesn't exist in this server" in refusal, action
    assert rows_of(busy, 1) == before


async def test_no_button_reaches_another_leagues_ids(busy):
    before = rows_of(busy, 1)
    for action in sorted(HANDLERS):
        for value in range(1, 5):
            message = await forged(busy, 2, action, value, busy.other_channel)
            result = await busy.boss.click(message, label="Press")
            answer = (result.followups[-1] if result.followups else result.response).message
            assert not any(name in words(answer) for name in ("Tour", "Ann", "Walk-in")), action
    assert rows_of(busy, 1) == before


async def test_a_player_creates_no_league_by_a_button(server):
    button = await forged(server, 0, "create", "elo")
    assert "Manage Server" in await server.press_refused(server.ann, button, "Press")
    assert "needs a name" in await server.press_refused(server.boss, button, "Press")
