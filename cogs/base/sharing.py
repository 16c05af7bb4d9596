"""The Share button, which posts a private lookup in the channel."""

import re
from dataclasses import replace

import discord

from bot.delivery.context import nonce_of, send
from bot.delivery.permissions import Channel, why_command_cannot_post
from bot.league.base.member import THE_BOT
from bot.rules.errors import Refusal
from bot.views.message import Message, shared
from cogs.base.buttons import HANDLERS, button
from cogs.base.common import Context, Interaction


@button("share")
async def _share(context: Context, action: str, *args: str) -> Message:
    channel = _channel_to_post_in(context.interaction)
    # The bot is no player and no organizer, so its copy of the page has nothing personal.
    page = await HANDLERS[action](replace(context, actor=THE_BOT), *args)
    pressed = context.interaction.message and context.interaction.message.id
    await send(channel, shared(page, context.actor.name), nonce_of("share", pressed))
    return Message(f"Shared in <#{channel.id}>.")


def _channel_to_post_in(interaction: Interaction) -> Channel:
    channel, allowed = interaction.channel, interaction.permissions
    may_post = allowed.send_messages
    if isinstance(channel, discord.Thread):
        is_locked = channel.locked and not allowed.manage_threads
        may_post = allowed.send_messages_in_threads and not is_locked
    if not may_post or not isinstance(channel, Channel):
        raise Refusal("You can't post in this channel, so you can't share here. Try in another.")
    if problem := why_command_cannot_post(interaction, channel.id):
        # A refusal is escaped, so it can't link to a channel.
        problem = problem.replace(channel.mention, "this channel").replace(" there.", " here.")
        raise Refusal(re.sub(r"<#\d+>", "the thread's channel", problem))
    return channel
