"""A simulated server whose members play by the bot's real commands."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import discord
import simcord
from simcord import MemberActor

from bot.app import LeagueBot
from bot.league.base.choosing import leagues_of
from bot.league.site.access import site_link
from bot.rules.game import HOUR

# Made-up people, the strongest first. The first is also the organizer.
NAMES = ("Mara", "Kenji 健二", "Zoë", "Tomás", "Łucja", "Idris", "Noor", "Felix")


class DemoServer:
    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        assert isinstance(env.bot, LeagueBot)
        self.services, self._outbox_worker = env.bot.services, env.bot.outbox_worker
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

    @contextmanager
    def without_posting(self) -> Iterator[None]:
        """Holds the outbox back. Each league catches up, in one go, at its next change."""
        self._outbox_worker.is_running = False
        yield
        self._outbox_worker.is_running = True

    async def sites(self) -> dict[str, str]:
        """The address of each league's site, by the league's name."""
        leagues = await leagues_of(self.services, self.guild.id)
        return {each.name: link for each in leagues if (link := site_link(self.services, each))}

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
