"""One long season that uses nearly every command. A refusal is recorded like any other answer."""

import random
import re

import discord

from tests.server import CROSS, TICK
from tests.transcript.recorder import Recorder, buttons

SHEET = "date,winner,loser,score\n" + "".join(
    f"2026-01-0{day},{winner},{loser},3-{day}\n"
    for day, winner, loser in [(1, "Gus", "Hal"), (1, "Hal", "Ida"), (2, "Gus", "Ida")]
)
FORMATS = (
    "knockout with third place",
    "round robin, then knockout of 2",
    "qualifier, then round robin of 3",
    "ladder, then title match",
)
NAMES = "Ann", "Bo", "Cy", "Di", "Zoë *_*"
TITLES = "phoenix", "daimyo", "raijin", "king"


class Season(Recorder):
    def __init__(self, server, preset):
        super().__init__(server)
        self.preset, self.dice = preset, random.Random(1)
        rights = discord.Permissions(manage_guild=True, manage_roles=True)
        self.boss = server.member("Admin", server.guild.create_role("Admins", permissions=rights))
        self.gold = server.guild.create_role("Gold")
        self.players = [server.ann, server.bo, server.cy, server.di, server.member(NAMES[-1])]

    async def play_out(self):
        await self.server.env.settle()
        await self.set_up()
        for _ in range(14):
            await self.play(*self.dice.sample(self.players, 2))
            await self.wait(hours=self.dice.choice([2, 9, 30]))
        await self.disagree()
        await self.correct()
        await self.look_up()
        await self.manage_players()
        await self.hold_competitions()
        await self.change_season()
        await self.look_up()
        await self.export()

    async def organize(self, command, /, **options):
        return await self.run(self.boss, command, **options)

    async def report(self, player, opponent, result="win", **options):
        """Gives the match number."""
        score = "1-1" if result == "draw" else f"3-{self.dice.randrange(3)}"
        options = {"opponent": opponent, "result": result, "score": score, **options}
        answer = await self.run(player, "report", **options)
        if another := [each for each in buttons(answer) if "another-game" in each.custom_id]:
            answer = await self.press(player, answer, another[0])
        found = re.search(r"#(\d+)", answer.content)
        return found and int(found[1])

    async def play(self, player, opponent, **options):
        result = self.dice.choice(["win", "win", "win", "loss", "loss", "draw"])
        if number := await self.report(player, opponent, result, **options):
            await self.react(opponent, number, TICK)

    async def set_up(self):
        ann, bo, *_ = self.players
        await self.run(ann, "help")
        await self.organize("league create", name="Test", preset=self.preset, timezone="Berlin")
        if (await self.server.snapshot()).rules.has_teams:
            for name, player in zip(NAMES, self.players, strict=True):
                await self.run(player, "team create", name=name)
        await self.run(ann, "table")
        await self.organize("player rating", player=f"{ann.mention} 1400, {bo.mention} 1150")
        await self.organize("league schedule", every="weekly", live=True)
        await self.organize("league tiers", role=self.gold, rank=1)
        await self.organize("league settings", remind_hours=12)
        await self.wait(days=2)
        await self.agree(self.boss, "league import", file=("old.csv", SHEET.encode()))

    async def disagree(self):
        ann, bo, cy, di, zoe = self.players
        disputed = await self.report(ann, bo)
        await self.react(bo, disputed, CROSS)
        await self.run(bo, "dispute", match=disputed, reason="I won")
        await self.report(cy, di)
        await self.agree(di, "report", opponent=cy, result="win", score="3-0")
        await self.report(zoe, ann, played="yesterday 20:00")
        await self.run(ann, "pending")
        await self.complete(zoe, "cancel", "match")
        await self.run(zoe, "cancel")
        await self.report(zoe, bo)
        await self.wait(hours=13)
        await self.wait(days=3)
        await self.organize("league review")
        await self.organize("result resolve", match=disputed, decision="confirm", reason="Seen")
        await self.agree(self.boss, "league review")

    async def correct(self):
        ann, bo, *_ = self.players
        await self.organize("result edit", match=5, result="loss", score="3-2", reason="Typo")
        await self.organize("result edit", match=6, opponent="Gus", reason="Not them")
        await self.organize("result void", match=7, reason="Never played")
        await self.organize("result void", match=8, reason="Twice")
        await self.organize("result restore", match=8)
        await self.complete(self.boss, "result void", "match", "An")
        for _ in range(6):
            pair = {"player": ann.mention, "opponent": "Ida"}
            await self.agree(self.boss, "result add", **pair, result="win", score="3-0")
        await self.run(bo, "dispute", match=first_confirmed(self.lines, bo), reason="Wrong day")
        await self.organize("booster owed")
        await self.organize("booster deliver", player="Ida")
        await self.organize("league post")

    async def look_up(self):
        ann, bo, *_ = self.players
        for command in "table", "rating", "points", "titles", "fixtures", "rules", "help":
            await self.browse(ann, command)
        await self.browse(ann, "rating", player="Gus")
        await self.run(bo, "history")
        await self.run(ann, "versus", opponent="Bo")
        await self.organize("league review")
        await self.organize("league log", match=5)
        await self.organize("league log", player="Gus")
        page = await self.organize("league log")
        while turn := [each for each in buttons(page) if each.label == "▶" and not each.disabled]:
            page = await self.press(self.boss, page, turn[0])

    async def manage_players(self):
        await self.organize("player add", name="Jo, Kim")
        await self.organize("player rename", player="Hal", name="Tal, Misha")
        await self.agree(self.boss, "player link", player="Gus", member=self.players[3])
        await self.run(self.players[3], "history")
        await self.agree(self.boss, "player unlink", player="Gus")
        await self.agree(self.boss, "player link", player="Jo", into="Kim")
        await self.organize("player remove", player="Ida", reason="Left")
        await self.organize("player restore", player="Ida")
        await self.agree(self.boss, "player remove", player="Ida", anonymise=True)
        await self.organize("player deduct", player="Cy", points="1½", reason="Late")

    async def hold_competitions(self):
        await self.organize(
            "competition record", title="phoenix", ended="2025-12-20", placings="Di, Cy, Bo"
        )
        wanted = [{"name": f"Cup {n}", "format": each} for n, each in enumerate(FORMATS)]
        titles = [{"title": each} for each in TITLES]
        for options in titles if self.preset == "circuit" else wanted:
            await self.organize("competition open", **options)
            await self.run(self.players[0], "join")
            everyone = ", ".join(each.mention for each in self.players)
            await self.organize("competition enter", players=everyone)
            await self.run(self.players[0], "seeds")
            await self.organize("competition start")
            await self.organize("competition deadline", due="in 3 days", every_days=2)
            await self.play_fixtures()
        await self.wait(days=2)
        await self.organize("competition open", name="Last", format="double round robin")
        await self.organize("competition enter", competition="Last", players="everyone")
        await self.organize("competition start", competition="Last")
        await self.play(*self.players[:2])
        await self.organize("competition withdraw", player="Bo", competition="Last")
        await self.browse(self.players[0], "fixtures", competition="Last")
        await self.agree(self.boss, "competition cancel", competition="Last")

    async def play_fixtures(self):
        for turn in range(13):
            snapshot = await self.server.snapshot()
            if not (fixtures := snapshot.competitions.open_fixtures()):
                return
            members = {snapshot.by_user[each.id].id: each for each in self.players}
            pair = [members[player] for player in fixtures[0].players]
            if turn == 1:
                await self.organize(
                    "competition forfeit", player=pair[0].mention, opponent=pair[1].mention
                )
            else:
                await self.play(*pair)
            if turn % 4 == 2:
                await self.browse(pair[0], "fixtures")
                await self.run(pair[0], "points")
                await self.run(pair[0], "versus", opponent=pair[1].mention)
            await self.wait(hours=10)
        await self.agree(self.boss, "competition finish")

    async def change_season(self):
        await self.organize("league rules")
        await self.agree(self.boss, "league rules", start=1100, min_games=1)
        await self.agree(self.boss, "league season")
        await self.agree(self.boss, "league season", reopen=True)
        await self.agree(self.boss, "league season", ratings="soften")
        for _ in range(3):
            await self.wait(hours=5)
            await self.play(*self.dice.sample(self.players, 2))
        await self.run(self.players[0], "table", season=1)
        await self.agree(self.boss, "league import", undo="old.csv")

    async def export(self):
        await self.organize("league export", format="csv")
        await self.organize("league export", format="xlsx")
        answer = await self.organize("league export", format="json")
        await self.agree(self.boss, "league delete")
        await self.agree(self.boss, "league import", file=("a.json", self.server.picture(answer)))
        await self.organize("league export", format="csv")
        await self.look_up()


def first_confirmed(lines, player):
    """The first match that this player confirmed."""
    return int(re.search(rf"{player.mention} reacts {TICK} to #(\d+)", "\n".join(lines))[1])
