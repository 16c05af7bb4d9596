"""The context of an outbox job, and sending and editing its messages."""

import hashlib
from dataclasses import dataclass, replace

import discord

from bot.delivery.permissions import (
    Channel,
    is_locked,
    missing_permissions,
    why_cannot_post,
    why_unseen,
)
from bot.delivery.pings import with_working_ping
from bot.league.base.context import LeagueContext
from bot.store.outbox import Job
from bot.views.message import Message
from bot.views.text import clip

GONE = "A channel of this league is gone. Choose another in /league settings."
OUT_OF_SERVER = "I was out of this server."
MISSING_ACCESS = 50001
FILE_REFUSED = 20009, 40005, 50045  # as explicit or too large; the message goes without it
LEFT_OUT = "⚠️ Discord refused an attachment, so this is without it."
PINGS_A_MESSAGE = 80


class Blocked(Exception):
    """A job that can't be done until an organizer fixes something. Says what, in plain text."""


@dataclass(frozen=True, kw_only=True)
class JobContext(LeagueContext):
    client: discord.Client
    job: Job

    @property
    def guild(self) -> discord.Guild:
        guild = self.client.get_guild(self.league.guild_id)
        if guild is None or guild.unavailable:
            raise Blocked(OUT_OF_SERVER)
        return guild

    async def find_channel(self, channel_id: int) -> Channel | None:
        guild = self.guild
        try:
            return await fetch_channel(guild, channel_id)
        except Blocked:
            return None

    async def channel(self, channel_id: int) -> Channel:
        """Raises `Blocked` if the bot can't post there: Discord bans a bot for many refusals."""
        channel = await fetch_channel(self.guild, channel_id)
        if problem := why_cannot_post(channel):
            raise Blocked(problem)
        return channel

    async def say(self, channel_id: int, message: Message | None, part: str = "") -> None:
        """`part` tells apart the messages of a job that sends several."""
        if message:
            channel = await self.channel(channel_id)
            message = await with_working_ping(channel, self.league, message)
            await send(channel, message, self.job.nonce + part)


async def fetch_channel(guild: discord.Guild, channel_id: int) -> Channel:
    """From the cache, or else from Discord: an archived thread is not cached."""
    try:
        found = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.Forbidden:
        raise Blocked(why_unseen(channel_id)) from None
    except (discord.NotFound, discord.InvalidData):
        raise Blocked(GONE) from None
    if not isinstance(found, Channel):
        raise Blocked(GONE)
    return found


def can_draw(channel: Channel) -> bool:
    return not missing_permissions(channel, "attach_files", "embed_links")


def nonce_of(*identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:25]


async def send(channel: Channel, message: Message, nonce: str) -> discord.Message:
    """Whoever is to be pinged but did not fit in the message is pinged just after it."""
    fitted = _fitted(channel, message)
    sent = await _send(channel, fitted, nonce)
    left_out = [user for user in message.ping_users if f"<@{user}>" not in fitted.content]
    for first in range(0, len(left_out), PINGS_A_MESSAGE):
        users = left_out[first : first + PINGS_A_MESSAGE]
        words = f"{' '.join(f'<@{user}>' for user in users)}: that is for you too."
        await _send(channel, Message(words, ping_users=users), nonce_of(nonce, first))
    return sent


async def _send(channel: Channel, message: Message, nonce: str) -> discord.Message:
    try:
        return await channel.send(
            message.content or None,
            embeds=[message.embed] if message.embed else [],
            files=message.files(),
            view=message.view(),
            allowed_mentions=message.mentions(),
            nonce=nonce,
        )
    except discord.Forbidden as error:
        # A private thread stays in the cache after the bot has been removed from it.
        if error.code == MISSING_ACCESS:
            raise Blocked(why_unseen(channel.id)) from error
        raise
    except discord.HTTPException as error:
        if not (message.attachments and error.code in FILE_REFUSED):
            raise
        return await _send(channel, _without_files(message), nonce)


async def edit(
    channel: Channel, message_id: int, message: Message, keeps_files: bool = False
) -> bool:
    """Says whether the message is still there, and can be edited."""
    if is_locked(channel):
        return False
    message = _fitted(channel, message)
    try:
        # Sending wakes an archived thread by itself. Editing does not.
        if isinstance(channel, discord.Thread) and channel.archived:
            await channel.edit(archived=False)
        await channel.get_partial_message(message_id).edit(
            content=message.content or None,
            embed=message.embed,
            attachments=discord.utils.MISSING if keeps_files else message.files(),
            view=message.view(),
            allowed_mentions=message.mentions(),
        )
    except discord.NotFound:
        return False
    except discord.HTTPException as error:
        if not (message.attachments and error.code in FILE_REFUSED):
            raise
        return await edit(channel, message_id, _without_files(message))
    return True


def _without_files(message: Message) -> Message:
    content = f"{message.content}\n{LEFT_OUT}".strip()
    fits = len(content) <= 2000
    return replace(message, content=content if fits else message.content, attachments=[])


def shows(sent: discord.Message, channel: Channel, message: Message) -> bool:
    """Whether `sent` says the same as `message`. A repeated nonce returns the older message."""
    found = Message(sent.content, next(iter(sent.embeds), None))
    return found.as_text().split() == _fitted(channel, message).as_text().split()


def _fitted(channel: Channel, message: Message) -> Message:
    if message.embed and missing_permissions(channel, "embed_links"):
        message = replace(message, content=message.as_text(), embed=None)
    if message.attachments and missing_permissions(channel, "attach_files"):
        message = replace(message, attachments=[])
    content = clip(message.content, 2000)
    # Discord takes a list of at most 100.
    users = [user for user in message.ping_users if f"<@{user}>" in content]
    return replace(message, content=content, ping_users=users)
