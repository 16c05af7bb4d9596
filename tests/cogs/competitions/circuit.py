"""Runs competitions by their commands."""

import re
from fractions import Fraction

from bot.league.competitions.ranking import ledger_at
from bot.rules.competitions.amounts import parse_points
from tests.server import labels, words


class Circuit:
    def __init__(self, server):
        self.server = server
        self.members = {"Ann": server.ann, "Bo": server.bo, "Cy": server.cy, "Di": server.di}

    def member(self, name):
        if name not in self.members:
            self.members[name] = self.server.member(name)
        return self.members[name]

    def mentions(self, names):
        return " ".join(self.member(name).mention for name in names.split())

    async def organize(self, command, /, **options):
        return await self.server.run(self.server.boss, f"competition {command}", **options)

    async def refused(self, command, /, **options):
        return await self.server.refused(self.server.boss, f"competition {command}", **options)

    async def start(self, title, seeds, **options):
        await self.organize("open", title=title)
        return await self.organize("start", seeds=self.mentions(seeds), **options)

    async def one_off(self, format, seeds, name="Cup", **options):
        await self.organize("open", name=name, format=format, **options)
        await self.organize("start", competition=name, seeds=self.mentions(seeds))

    async def play(self, *games, **options):
        """Games such as "Ann>Bo" or "Ann=Bo", an hour apart. Gives the last card."""
        for game in games:
            first, second = map(self.member, re.split("[>=]", game))
            await self.server.wait(hours=1)
            result = "draw" if "=" in game else "win"
            card = await self.server.play(first, second, result, **options)
        return card

    async def play_out(self):
        """The name first in the alphabet always wins."""
        while fixtures := (snapshot := await self.server.snapshot()).competitions.open_fixtures():
            await self.play(">".join(sorted(map(snapshot.name, fixtures[0].players))))

    async def points(self):
        snapshot = await self.server.snapshot()
        ledger = ledger_at(snapshot, snapshot.season.number, self.server.bot.services.now())
        return {player.name: ledger.total(player.id) for player in snapshot.players.values()}

    async def points_page(self, name):
        """The total that /points shows, and each of its lines."""
        page = await self.server.run(self.server.boss, "points", player=name)
        total, lines = _amount(re.search(r"\*\*(\S+)\*\* points", words(page))[1]), []
        while True:
            lines += re.findall(r"^\*\*([+−0]\S*)\*\* (.*)", words(page), re.MULTILINE)
            at = re.search(r"Page (\d+) of (\d+)", words(page))
            if "▶" not in labels(page) or at[1] == at[2]:
                return total, [(_amount(amount), source) for amount, source in lines]
            page = await self.server.press(self.server.boss, page, "▶")

    async def text_of(self, command, **options):
        message = await self.server.run(self.server.ann, command, **options)
        if "Text" in labels(message):
            message = await self.server.press(self.server.ann, message, "Text")
        return words(message)


def _amount(shown) -> Fraction:
    return parse_points(shown.lstrip("+−")) * (-1 if shown.startswith("−") else 1)
