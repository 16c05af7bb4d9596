"""What the bot may do in a channel, and what to tell organizers when that is too little.

Channels are written as <#id>, because one that the bot can't see is named ___hidden___.
"""

import discord
from discord.abc import GuildChannel

from bot.views.text import listed

Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel

FOR_NOTICES = ("view_channel", "send_messages")
FOR_TABLES = (*FOR_NOTICES, "embed_links", "attach_files")
FOR_CARDS = (*FOR_TABLES, "add_reactions", "read_message_history")


def missing_permissions(channel: Channel, *names: str) -> list[str]:
    """Which of these the bot lacks, under the names that Discord's settings give them."""
    needed, source = list(names), _source_of(channel)
    if isinstance(channel, discord.Thread):
        needed = [f"{name}_in_threads" if name == "send_messages" else name for name in names]
    elif not isinstance(channel, discord.TextChannel):
        needed.append("connect")  # the chat of a voice channel
    # The base method, since a subclass's also takes away what depends on a missing permission.
    held = (
        GuildChannel.permissions_for(source, channel.guild.me)
        if source
        else discord.Permissions.none()
    )
    return [
        name.replace("_", " ").title().replace(" In ", " in ")
        for name in needed
        if not getattr(held, name)
    ]


def is_locked(channel: Channel) -> bool:
    """Whether this is a thread whose lock keeps the bot from posting and editing."""
    return (
        isinstance(channel, discord.Thread)
        and channel.locked
        and bool(missing_permissions(channel, "manage_threads"))
    )


def why_cannot_post(channel: Channel) -> str | None:
    if missing := missing_permissions(channel, *FOR_NOTICES):
        return (
            f"I can't post in {channel.mention} until I am given {listed(missing)} "
            f"{_where(channel)}."
        )
    if is_locked(channel):
        return (
            f"I can't post in {channel.mention}, because the thread is locked. "
            f"Unlock it, or give me Manage Threads {_where(channel)}."
        )
    return None


def why_command_cannot_post(
    interaction: discord.Interaction[discord.Client], channel_id: int
) -> str | None:
    """Asks Discord nothing. A command can come from a private thread that the bot is not in."""
    channel = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
    if channel is None and channel_id == interaction.channel_id:
        here = interaction.channel
        if isinstance(here, discord.Thread):
            return why_unseen(channel_id) if here.is_private() else why_cannot_post(here)
    return why_cannot_post(channel) if isinstance(channel, Channel) else None


def why_limited(channel: Channel, needed: tuple[str, ...]) -> str | None:
    """What the bot lacks for all that it does in this channel."""
    if missing := missing_permissions(channel, *needed):
        where = f" {_where(channel)}" if isinstance(channel, discord.Thread) else ""
        return f"In {channel.mention} I still need: {listed(missing)}{where}."
    return why_cannot_post(channel)


def why_no_threads(channel: Channel) -> str | None:
    """Why fixtures can't have threads in this channel."""
    off = "Or switch fixture_threads off in /league settings."
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        return f"{channel.mention} can't hold fixtures' threads. Move to a text channel. {off}"
    if missing := missing_permissions(channel, "create_public_threads", "send_messages_in_threads"):
        return f"For fixtures' threads in {channel.mention}, give me {listed(missing)}. {off}"
    return None


def why_unseen(channel_id: int) -> str:
    """For a channel that exists, but of which Discord tells the bot nothing."""
    return (
        f"I can't see <#{channel_id}>. If it is a private thread, @mention me in it to let me in. "
        "If not, give me View Channel."
    )


def can_ping(channel: Channel, role: discord.Role | None) -> bool:
    if role is None:
        return False
    return role.mentionable or not missing_permissions(channel, "mention_everyone")


def _source_of(channel: Channel) -> GuildChannel | None:
    """A thread has no permissions of its own: it takes those of its channel."""
    return channel.parent if isinstance(channel, discord.Thread) else channel


def _where(channel: Channel) -> str:
    return f"in <#{channel.parent_id}>" if isinstance(channel, discord.Thread) else "there"
