"""A simulated server whose members play by the bot's real commands."""

import random

import discord
import simcord
from simcord import MemberActor

from bot.rules.game import HOUR
from cogs.base.common import Host

# Made-up people, the strongest first. The first is also the organizer.
NAMES = ("Mara", "Kenji 健二", "Zoë", "Tomás", "Łucja", "Idris", "Noor", "Felix")


class DemoServer:
    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        assert isinstance(env.bot, Host)
        self.services = env.bot.services
        env.backend.bot_user.name = "leaguebot"
        self.guild = guild = env.create_guild("Games Club")
        self.front = guild.create_text_channel("league")
        # The past is played here, so that the channel on show starts short.
        self.back = guild.create_text_channel("earlier")
        role = guild.create_role("Organizer", permissions=discord.Permissions(manage_guild=True))
        self.members = [
            guild.add_member(env.create_user(name), roles=[] if place else [role])
            for place, name in enumerate(NAMES)
        ]
        self.organizer = self.members[0]
        self.dice = random.Random(7)

    async def organize(self, command: str, /, **options: object) -> None:
        answer = (await self.organizer.slash(self.back, command, **options)).response
        if answer is None or answer.content.startswith("⚠️"):
            raise RuntimeError(f"The demo's /{command} failed: {answer}")

    async def add(
        self, league: str, winner: MemberActor, loser: MemberActor, **options: object
    ) -> None:
        pair = {"player": winner.mention, "opponent": loser.mention}
        await self.organize("result add", league=league, result="win", **pair, **options)

    async def report(
        self, league: str, winner: MemberActor, loser: MemberActor, **options: object
    ) -> None:
        await winner.slash(
            self.front, "report", league=league, opponent=loser, result="win", **options
        )

    async def announce(self, words: str) -> None:
        await self.env.bot.get_partial_messageable(self.front.id).send(words)
        await self.env.settle()

    async def wait(self, hours: float) -> None:
        await self.env.advance_time(hours * HOUR)

    def random_result(self) -> tuple[MemberActor, MemberActor]:
        """A winner and a loser."""
        stronger, weaker = (self.members[n] for n in sorted(self.dice.sample(range(len(NAMES)), 2)))
        return (stronger, weaker) if self.dice.random() < 0.72 else (weaker, stronger)
