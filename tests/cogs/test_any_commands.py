"""Whatever commands can build is exported, and imported, whole."""

import json
import random
import re

import pytest
from discord import ButtonStyle, Permissions
from discord.app_commands import Command

from bot.files.exports.records import SECTIONS
from bot.files.presets import preset_text
from bot.league.imports import publishing
from bot.league.tables.building import build_table
from bot.store import exports
from tests.cogs.test_exports import export, move_in
from tests.server import CROSS, TICK

# `league create` starts each run. `league delete` hands over the export that is tested here.
NO_CHANGE = {
    *("pending", "table", "rating", "history", "versus", "rules", "help", "fixtures", "seeds"),
    *("titles", "points", "booster owed", "league log", "league review", "league export"),
    *("league create", "league delete", "league tune", "standings"),
}
RULES = preset_text("circuit") + "\n[boosters]\nlosses_per_pack = 1\n[merit]\n"
NAMES = "=1+1", "007", "大名", 'a"b', "e", "x" * 100, "Ann"
FORMATS = (
    "round robin of 64, then title match",
    "knockout with third place",
    "ladder",
    "chess swiss",
)
TITLES = "king-of-force", "phoenix", "csl-open"
PLAYER_KEYS = (
    "(players?|opponent)(_id)?|first|second|entrants|holder|missed|goes_on|pairings|excused"
)

# Every other command, in an order in which each has something to work on.
CHANGES = (
    *("schedule", "bye", "competition next", "competition checkin"),
    *("player add", "player rating", "competition record", "competition open", "join", "leave"),
    *("competition enter", "competition start", "competition deadline", "competition forfeit"),
    *("competition withdraw", "result add", "competition finish", "competition open"),
    *("competition cancel", "competition role", "league tiers", *["report"] * 4, "cancel"),
    *("report", "report", "dispute", "result resolve", "result add", "result add", "result edit"),
    *("booster deliver", "result void", "result restore", "league import", "league import"),
    *("player deduct", "player rename", "player link", "player unlink", "player link"),
    *("player remove", "player restore", "player remove", "league post", "league schedule"),
    *("competition series", "competition series", "competition post"),
    *("challenge", "challenge", "placings", "result placings"),
    *("league settings", "league rules", "league season", "league web", "web"),
)


class Dice(random.Random):
    """Options for each command that changes a league, with awkward values among them."""

    def __init__(self, seed, server):
        super().__init__(seed)
        admins = server.guild.create_role("Admins", permissions=Permissions(administrator=True))
        self.organizer = server.member("Admin", admins)
        self.members = server.ann, server.bo, server.cy, server.di
        self.roles = [server.guild.create_role(name) for name in "AB"]

    def one(self, *values):
        return self.choice(values)

    def options(self, snapshot):
        one, listed = self.one, [each.name for each in snapshot.players.values()]
        player, other = self.sample(listed, 2)
        member, last = one(*self.members), snapshot.league.last_result
        who, undo = {"player": player}, {"undo": one(None, None, True)}
        why = {"reason": one("Typo", "e " * 150, f"{player[:50]} <player:9>")}
        match = {"match": self.randint(one(1, max(1, last - 3)), max(1, last))}
        removed = [each.name for each in snapshot.players.values() if each.is_removed]
        names = [each.name for each in snapshot.facts.editions.values()]
        losers = [snapshot.name(each.duel.loser) for each in snapshot.games if each.duel.loser]
        cup = {"competition": one(None, *names[-3:] * 2)}
        game = {
            "result": one("win", "loss", "draw"),
            "played": one(None, None, "3h ago"),
            "score": one(None, None, None, "999999.5-0"),
        }
        pair = who | {"opponent": other}
        if (fixtures := snapshot.competitions.open_fixtures()) and one(True, True, False):
            first, second = map(snapshot.name, one(*fixtures).players)
            pair = {"player": first, "opponent": second}
        sheets = (
            f"date,winner,loser\n2025-0{self.randint(1, 9)}-01,New {last},{one(*NAMES[1:3])}\n",
            f"player,rating,merit,date\nNew {last},1234.5678,1e-120,2025-06-01\n",
        )
        return {
            "report": {"opponent": member} | game,
            "placings": {"order": f"me{one(',', ' =')} {member.mention}{one('', ' DNF')}"},
            "result placings": {"order": f"{player}, {other}{one('', ' DNF')}"},
            "challenge": one({"opponent": member}, {"opponent": member}, {"allow": False}),
            "schedule": {"times": one("sat 8pm, sun 9pm", None), "timezone": one("Apia", "UTC")},
            "cancel": match,
            "dispute": match | why,
            "join": cup,
            "leave": cup,
            "result add": pair | game,
            "result edit": match | why | one(game, pair, cup),
            "result void": match | why,
            "result restore": match,
            "result resolve": match | {"decision": one("confirm", "cancel")},
            "player add": {"name": f"{one(*NAMES)[:90]} {last}"},
            "player rename": who | {"name": one(*NAMES)},
            "player link": who | one({"member": member}, {"into": other}),
            "player unlink": who,
            "player remove": who | why | {"anonymise": one(None, None, True)},
            "player restore": {"player": one(*removed or listed)},
            "player rating": who | {"rating": one(0, 1000 / 3, 100_000)},
            "player deduct": who | why | one({"points": "999999 1/9999999"}, {"undo": True}),
            "booster deliver": {"player": one(*losers or listed), "count": one(1, 1, -1)},
            "competition open": one(
                {"title": one(*TITLES)}, {"name": f"{player[:80]} {last}", "format": one(*FORMATS)}
            ),
            "competition enter": cup | {"players": "everyone"},
            "competition checkin": cup | undo | {"players": one(None, "everyone", player)},
            "competition next": cup | one({}, {"pairings": f"{player} v bye"}, {"rounds": 50}),
            "bye": cup | undo,
            "competition start": cup | {"seeds": one(None, f"{player}, {other}")},
            "competition deadline": cup | {"due": one("in 2d", "2999-12-31"), "every_days": 366},
            "competition forfeit": pair | undo | {"both": one(None, None, True)},
            "competition withdraw": who | cup | undo,
            "competition finish": cup,
            "competition cancel": cup | undo,
            "competition record": {
                "title": "csl-open",
                "ended": one("1000-01-02", "2025-05-01"),
                "placings": f"{player}, {other}",
            },
            "competition role": {"title": one(*TITLES), "role": self.roles[1]},
            "league import": one(*({"file": ("f.csv", each.encode())} for each in sheets), {}),
            "league rules": one({"k": self.randint(1, 999)}, {"min_games": one(0, 1)}),
            "league season": one({"ratings": "soften", "percent": 33}, {"reopen": True}),
            "league settings": one({"timezone": one("Tokyo", "Apia")}, {"auto_confirm": True}),
            "league schedule": one({"every": "monthly", "day": "last"}, {"every": "daily"}),
            "league tiers": {"role": self.roles[0], "rank": 2},
            "competition post": {
                "competition": one("Weekly", *names[-1:]),
                "live": one(None, True),
            },
            "competition series": {"name": "Weekly", "add": one(None, "Swiss", *names[-3:])}
            | one({}, {"places": "10, 7½", "best": 1}, {"turning_up": "1/3"}),
            "league post": {},
            "league web": {"access": one("off", "link", "public")},
            "web": {"name": one("hidden", "hidden", "shown")},
        }


async def take_step(server, dice, command, options):
    """Runs a command, which may be refused, and says yes to what it asks."""
    actor = dice.organizer if " " in command else dice.one(*dice.members)
    options = {key: value for key, value in options.items() if value is not None}
    if command == "league import" and not options:
        made = await server.offers(actor, command, "undo")
        options = {"undo": dice.one(*made.values(), "none")}
    result = await actor.slash(server.channel, command, **options)
    answer = (result.followups[-1] if result.followups else result.response).message
    buttons = [each for row in answer.components for each in row.children]
    agreeing = ButtonStyle.success, ButtonStyle.danger, ButtonStyle.primary
    if labels := [each.label for each in buttons if getattr(each, "style", None) in agreeing]:
        await actor.click(answer, label=dice.one(*labels))
    elif command == "report" and (number := re.search(r"#(\d+)", answer.content)):
        emoji = dice.one(TICK, CROSS, *"👍" * 4)
        await options["opponent"].react(server.card(int(number[1])), emoji)


def renumbered(data):
    """An export with the ids that hold only within the file counted from 1."""
    league = json.loads(data)
    players, imports = (
        {each["id"]: place for place, each in enumerate(league[section], 1)}
        for section in ("players", "imports")
    )

    def walk(value, key):
        if key == "ranks":
            return [[players[player], rank] for player, rank in value if player in players]
        if key == "detail":
            return re.sub(r"(?<=<player:)\d+", lambda tag: str(players.get(int(tag[0]))), value)
        if key == "counted_before" and isinstance(value, list):
            return [*value[:2], *map(players.get, value[2:4]), *value[4:]]
        if key == "counted_before":  # as in a duel, a player who was merged away has no id
            sides = [s | {"players": [*map(players.get, s["players"])]} for s in value["sides"]]
            return value | {"sides": sides}
        if isinstance(value, dict):
            return {k: walk(v, key if k == "id" else k) for k, v in value.items()}
        if isinstance(value, list):
            return [walk(each, key) for each in value]
        if re.fullmatch(PLAYER_KEYS, key):
            return players.get(value, value)
        return imports[value] if key in ("imports", "import_id") else value

    return walk(league, "")


async def standings(server):
    snapshot = await server.snapshot()
    return [
        (row.rank, snapshot.name(row.player), row.rating, row.record, row.ranked and row.ranked[2:])
        for season in snapshot.by_season
        for row in build_table(snapshot, server.bot.services.now(), season=season).rows
    ]


async def check_it_comes_back(server):
    (data,) = (await export(server)).values()
    elsewhere = server.another_server()
    await server.env.settle()
    await move_in(elsewhere, data)
    (again,) = (await export(elsewhere)).values()
    before, after = renumbered(data), renumbered(again)
    assert after["log"].pop()["action"] == "league import"
    for section in before:
        assert after[section] == before[section], section
    assert await standings(elsewhere) == await standings(server)
    question = await elsewhere.run(elsewhere.boss, "league delete")
    await elsewhere.press(elsewhere.boss, question, "Delete the league")


@pytest.mark.parametrize("seed", [1])
async def test_a_league_built_by_any_commands_comes_back_whole(server, seed, monkeypatch):
    monkeypatch.setattr(publishing, "SMALL_FILE", 2**20)  # a worker process is slow to start
    server.bot.services.web_url = "https://leagues.example"
    dice = Dice(seed, server)
    await server.env.settle()
    await server.create("circuit")
    await server.run(server.boss, "player add", name=", ".join(NAMES))
    await take_step(server, dice, "league rules", {"file": ("rules.toml", RULES.encode())})
    await server.run(server.boss, "competition open", name="Swiss", format="chess swiss", rounds=3)
    seeds = " ".join(member.mention for member in dice.members)
    await server.run(server.boss, "competition start", seeds=seeds)
    await server.run(server.boss, "competition open", name="Capped", format="ladder", cap=4)
    known = [each for each in server.bot.tree.walk_commands() if isinstance(each, Command)]
    # A league of players has no rosters: test_teams.py exports one that has.
    known = [each for each in known if not each.qualified_name.startswith("team ")]
    # A queue stays with its server, and test_queue.py exports a league that has one.
    known = [each for each in known if not each.qualified_name.startswith("queue ")]
    # Nor has a circuit a points table: test_points_tables.py exports one with a bonus.
    known = [each for each in known if each.qualified_name != "player award"]
    # test_challenge_ladder.py exports a ladder with changed settings.
    known = [each for each in known if each.qualified_name != "competition ladder"]
    assert {each.qualified_name for each in known} - NO_CHANGE == set(CHANGES)

    async def changes_the_league(command):
        before = await server.snapshot()
        await take_step(server, dice, command, dice.options(before)[command])
        return (await server.snapshot()).league.revision > before.league.revision

    for command in CHANGES:
        tries = 1
        while not await changes_the_league(command):
            assert (tries := tries + 1) < 80, f"/{command} never changes the league"
    await check_it_comes_back(server)
    for _ in range(2):
        for command in dice.sample(CHANGES, 25):
            await changes_the_league(command)
        await server.wait(hours=dice.one(30, 80))
        await check_it_comes_back(server)


async def test_every_column_is_exported_or_left_out_on_purpose(server):
    left_out = {
        f"{table}.{column}"
        for section, (table, _, _) in exports.SOURCES.items()
        for (column,) in server.sql("SELECT name FROM pragma_table_info(?)", table)
        if column not in (*SECTIONS[section]._fields, "id", "league_id")
    }
    assert left_out == {
        *("imports.state", "imports.undone_revision"),  # only published ones are exported
        *("results.is_reminded", "results.card_channel_id", "results.card_message_id"),
        *("results.card_digest", "meetings.thread_id"),
        *("results.proof_id", "statements.proof_id"),  # images stay with their host
    }
