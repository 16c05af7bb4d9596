"""The real bot, on a real database file, in a simulated Discord server."""

import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from zoneinfo import ZoneInfo

import discord
import simcord
from simcord.results import to_discord_message

from bot.app import create_bot
from bot.demo.simulation import expect_refusals
from bot.league.base.choosing import choose_league
from bot.league.base.timestamps import TIMESTAMP, without_timestamps
from bot.settings import Settings
from bot.views.message import Message

SETTLE_SECONDS = 30
TICK, CROSS, WELCOME = "✅", "❌", "👋"


class Server:
    """The clock starts on Thursday 1 January 2026 at 00:00 UTC, and moves only in `wait`."""

    def __init__(self, env, database, name="Server", **settings):
        self.env, self.database, self.settings = env, database, settings
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("league")
        managers = discord.Permissions(manage_guild=True, manage_messages=True)
        self.boss = self.member("Boss", self.guild.create_role("Managers", permissions=managers))
        self.ann, self.bo, self.cy, self.di = map(self.member, ("Ann", "Bo", "Cy", "Di"))

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, *roles):
        user = self.env.create_user(f"user{len(self.guild.member_ids())}", global_name=name)
        return self.guild.add_member(user, roles=roles)

    def another_server(self):
        return Server(self.env, self.database, "Elsewhere", **self.settings)

    def channel_without(self, *permissions):
        """A channel in which the bot lacks these permissions."""
        denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        return self.guild.create_text_channel(
            "-".join(permissions), overwrites={self.bot.user: denied}
        )

    async def run(self, actor, command, /, where=None, **options):
        """Gives the private answer, which must not be an error."""
        answer = _answer(await actor.slash(where or self.channel, command, **options))
        assert not answer.content.startswith("⚠️"), answer.content
        return answer

    async def says(self, actor, command, /, **options):
        return words(await self.run(actor, command, **options))

    async def refused(self, actor, command, /, where=None, **options):
        """Gives the error, having checked that nothing was stored."""
        return await self._refusal(actor.slash(where or self.channel, command, **options))

    async def press(self, actor, message, label):
        answer = _answer(await actor.click(message, label=label))
        assert not answer.content.startswith("⚠️"), answer.content
        return answer

    async def press_refused(self, actor, message, label):
        return await self._refusal(actor.click(message, label=label))

    async def create(self, preset="elo", name="Ladder", **options):
        return await self.run(self.boss, "league create", name=name, preset=preset, **options)

    async def report(self, player, opponent, result="win", **options):
        """Reports a new game, and gives the card."""
        answer = await self.run(player, "report", opponent=opponent, result=result, **options)
        if "Another game" in labels(answer):
            answer = await self.press(player, answer, "Another game")
        return self.card(int(answer.content.split("#")[1].split()[0]), options.get("where"))

    async def play(self, player, opponent, result="win", **options):
        """Reports and confirms. Gives the card as it then is."""
        card = await self.report(player, opponent, result, **options)
        await opponent.react(card, TICK)
        return self.fresh(card)

    async def enter(self, player, opponent, result="win", **options):
        """An organizer adds the result of two members."""
        pair = {"player": player.mention, "opponent": opponent.mention}
        return await self.run(self.boss, "result add", **pair, result=result, **options)

    async def offers(self, actor, command, option, typed="", /, **filled):
        """What autocomplete offers, as label and value."""
        found = await actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(found) <= 25 and all(1 <= len(each["name"]) <= 100 for each in found)
        return {each["name"]: each["value"] for each in found}

    async def wait(self, *, days=0, hours=0, minutes=0):
        await self.env.advance_time(((days * 24 + hours) * 60 + minutes) * 60)
        if hasattr(self.bot, "tick"):
            # SimCord waits only for the tasks that it sees the bot itself start.
            with self.env._bot_scope():
                await self.bot.tick()
            await self.env.settle()

    async def go_down(self):
        """Nothing hears the server until `come_back`."""
        old = self.bot
        await self.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))
        await old.close()

    async def come_back(self):
        await self.env.restart_bot(new_bot(self.database, **self.settings))
        expect_refusals(self.env)

    async def restart(self):
        await self.go_down()
        await self.come_back()

    async def snapshot(self, name=None):
        league = await choose_league(self.bot.services, self.guild.id, [self.channel.id], name)
        return await self.bot.services.snapshot(league.id)

    async def ratings(self, name=None):
        snapshot = await self.snapshot(name)
        return {snapshot.name(p): r for p, r in snapshot.standings.ratings.current.items()}

    def posts(self, holding="", where=None):
        """The public messages that hold some text, oldest first. A welcome must be asked for."""
        public = [m for m in (where or self.channel).history() if not m.flags.ephemeral]
        public = [m for m in public if m.content.startswith(WELCOME) == (holding == WELCOME)]
        return [within_limits(message) for message in public if holding in words(message)]

    def card(self, number, where=None):
        # Newest first, and one at a time: a season has hundreds of cards.
        stored = self.env.backend.messages[(where or self.channel).id].values()
        seen = (to_discord_message(self.env, each) for each in reversed(stored))
        public = (each for each in seen if not each.flags.ephemeral)
        return within_limits(next(each for each in public if f"Match #{number}:" in words(each)))

    def fresh(self, message):
        stored = self.env.backend.get_message(message.channel.id, message.id)
        assert not stored.is_ephemeral
        return within_limits(to_discord_message(self.env, stored))

    def pinged(self, message):
        """The ids of the users and roles that a message notified."""
        sent = self.env.backend.get_message(message.channel.id, message.id)
        assert not sent.mention_everyone
        return {*sent.ping_user_ids, *sent.ping_role_ids}

    def state(self, number):
        """Of a match in the newest league that has one of this number."""
        return self.sql("SELECT state FROM results WHERE id = ? ORDER BY league_id", number)[-1][0]

    def picture(self, message):
        return self.env.backend.cdn.get(message.attachments[0].url)

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query, values).fetchall()

    async def _refusal(self, action):
        before = self._facts()
        answer = _answer(await action)
        assert answer.content.startswith("⚠️"), words(answer)
        assert self._facts() == before
        return words(answer)

    def _facts(self):
        tables = ("audit", "leagues", "players", "results")
        with closing(sqlite3.connect(self.database)) as db:
            return [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def new_bot(database, **settings):
    bot = create_bot(Settings(database=database, _env_file=None, **settings))
    # APScheduler doesn't follow the simulated clock, so `Server.wait` ticks instead.
    bot.scheduler.start(paused=True)
    # SimCord would sit out a timer as soon as it came within reach, so long ones wait for a tick.
    wake_after = bot.outbox_worker.wake_after
    bot.outbox_worker.wake_after = lambda wait, league: (
        wait > SETTLE_SECONDS or wake_after(wait, league)
    )
    return bot


@asynccontextmanager
async def running(database, **settings):
    env = simcord.Env(new_bot(database, **settings), settle_timeout=SETTLE_SECONDS)
    await env.start()
    clock = env.time_context()
    clock.__enter__()
    try:
        expect_refusals(env)
        server = Server(env, database, **settings)
        await env.settle()
        yield server
    finally:
        await env.bot.close()
        await env.shutdown()
        # A fixture ends in another context than it began in, where there is no clock to put back.
        with suppress(ValueError):
            clock.__exit__(None, None, None)
    if env.check_errors:
        env._raise_errors_since(env._errors_acknowledged)


def words(message):
    """Everything that a message says, to a reader whose time zone is UTC."""
    embed = message.embeds[0] if message.embeds else None
    footer = f"\n{embed.footer.text}" if embed and embed.footer.text else ""
    return without_timestamps(Message(message.content, embed).as_text(), ZoneInfo("UTC")) + footer


def labels(message):
    return [button.label for row in message.components for button in row.children]


def within_limits(message):
    """SimCord doesn't check all of Discord's limits."""
    assert len(message.content) <= 2000
    assert sum(map(len, message.embeds)) <= 6000
    assert all(len(embed.fields) <= 25 for embed in message.embeds)
    assert all(each.size <= 10 * 2**20 for each in message.attachments)
    assert all(len(each.description or "") <= 1024 for each in message.attachments)
    plain = [*labels(message), *(each.description for each in message.attachments)]
    for each in message.embeds:
        plain += [each.title, each.footer.text, *(field.name for field in each.fields)]
    assert not any(TIMESTAMP.search(each or "") for each in plain), "a timestamp can't show there"
    return message


def _answer(result):
    answer = result.followups[-1] if result.followups else result.response
    assert answer.ephemeral
    return within_limits(answer.message)
