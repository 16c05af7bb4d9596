"""One outbox job under way, and the ways it can reach a channel."""

import hashlib
from dataclasses import dataclass, replace

import discord

from bot.league.call import Call
from bot.store.outbox import Job
from bot.views.message import Message
from bot.views.text import clip, listed

Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel


class Blocked(Exception):
    """A job that can't be done until an organizer fixes something. Says what, in plain text."""


@dataclass(frozen=True)
class Errand:
    client: discord.Client
    call: Call
    job: Job

    @property
    def guild(self) -> discord.Guild:
        guild = self.client.get_guild(self.call.league.guild_id)
        if guild is None or guild.unavailable:
            raise Blocked("I was out of this server.")
        return guild

    async def find_channel(self, channel_id: int) -> Channel | None:
        found: object = self.guild.get_channel_or_thread(channel_id)
        if found is None:
            # An archived thread is not in the cache.
            try:
                found = await self.guild.fetch_channel(channel_id)
            except (discord.NotFound, discord.Forbidden, discord.InvalidData):
                return None
        return found if isinstance(found, Channel) else None

    async def channel(self, channel_id: int) -> Channel:
        """Checked against the cache first: Discord bans a bot that is refused too often."""
        channel = await self.find_channel(channel_id)
        if channel is None:
            raise Blocked("A channel of this league is gone. Choose another in /league settings.")
        if missing := missing_to_post(channel):
            raise Blocked(f"I can't post in #{channel.name}. Give me {listed(missing)} there.")
        return channel

    async def say(self, channel_id: int, message: Message | None, part: str = "") -> None:
        """`part` tells apart the messages of a job that sends several."""
        if message:
            await send(await self.channel(channel_id), message, self.job.nonce + part)


def missing_permissions(channel: Channel, *names: str) -> list[str]:
    held = channel.permissions_for(channel.guild.me)
    return [name.replace("_", " ").title() for name in names if not getattr(held, name)]


def missing_to_post(channel: Channel) -> list[str]:
    send = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    return missing_permissions(channel, "view_channel", send)


def can_draw(channel: Channel) -> bool:
    return not missing_permissions(channel, "attach_files", "embed_links")


def nonce_of(*identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:25]


async def send(channel: Channel, message: Message, nonce: str) -> discord.Message:
    message = _fitted(channel, message)
    return await channel.send(
        message.content or None,
        embeds=[message.embed] if message.embed else [],
        files=message.files(),
        view=message.view(),
        allowed_mentions=message.mentions(),
        nonce=nonce,
    )


async def edit(channel: Channel, message_id: int, message: Message) -> bool:
    """Says whether the message is still there."""
    message = _fitted(channel, message)
    try:
        # Sending wakes an archived thread by itself. Editing does not.
        if isinstance(channel, discord.Thread) and channel.archived:
            await channel.edit(archived=False)
        await channel.get_partial_message(message_id).edit(
            content=message.content or None,
            embed=message.embed,
            attachments=message.files(),
            view=message.view(),
            allowed_mentions=message.mentions(),
        )
    except discord.NotFound:
        return False
    return True


def shows(sent: discord.Message, channel: Channel, message: Message) -> bool:
    """Discord answers a repeated nonce with the first message, which may be out of date by now."""
    found = Message(sent.content, next(iter(sent.embeds), None))
    return found.as_text().split() == _fitted(channel, message).as_text().split()


def _fitted(channel: Channel, message: Message) -> Message:
    if message.embed and missing_permissions(channel, "embed_links"):
        message = replace(message, content=message.as_text(), embed=None)
    return replace(message, content=clip(message.content, 2000))
