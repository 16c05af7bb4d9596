"""What Discord does and SimCord does not. They hold in process and in the stand-in alike."""

from datetime import timedelta

import discord
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError, missing_access
from simcord.enums import ChannelType
from simcord.http import router

HIDDEN = "___hidden___"


def install(monkeypatch):
    for owner, name, wrapper in [
        (router, "dispatch", _dispatch),
        (serializers, "channel_payload", _channel_payload),
        (serializers, "guild_create_payload", _guild_payload),
        (Backend, "emit", _emit),
    ]:
        monkeypatch.setattr(owner, name, _wrapped(getattr(owner, name), wrapper))


def _wrapped(original, wrapper):
    return lambda *args, **options: wrapper(original, *args, **options)


def _may(backend, channel, permission):
    held = backend.compute_permissions(channel.guild_id, backend.bot_user.id, channel.id)
    return getattr(discord.Permissions(held), permission)


def _is_shut_out(backend, channel_id):
    """Whether this is a private thread that the bot is not in."""
    channel = backend.channels.get(int(channel_id or 0))
    return (
        channel is not None
        and channel.type == ChannelType.PRIVATE_THREAD
        and backend.bot_user.id not in channel.thread_members
        and not _may(backend, channel, "manage_threads")
    )


def _channel_payload(original, backend, channel):
    payload = original(backend, channel)
    is_member = channel.guild_id and backend.bot_user.id in backend.guilds[channel.guild_id].members
    if is_member and not channel.is_thread and not _may(backend, channel, "view_channel"):
        payload["name"] = HIDDEN
    return payload


def _guild_payload(original, backend, *args, **options):
    payload = original(backend, *args, **options)
    payload["threads"] = [
        each
        for each in payload["threads"]
        if not (each["thread_metadata"]["archived"] or _is_shut_out(backend, each["id"]))
    ]
    return payload


def _emit(original, backend, event, payload):
    channel_id = payload.get("id" if event.startswith("THREAD_") else "channel_id")
    if event != "INTERACTION_CREATE" and _is_shut_out(backend, channel_id):
        return
    added = [int(each["user_id"]) for each in payload.get("added_members", ())]
    if backend.bot_user.id in added:
        original(backend, "THREAD_CREATE", payload)
    original(backend, event, payload)


def _dispatch(original, backend, method, path, **request):
    _, kind, target, *rest = path.split("/")
    if (method, kind, rest) == ("GET", "guilds", []):  # only the gateway sends these along
        guild = original(backend, method, path, **request)
        return {key: guild[key] for key in guild.keys() - {"channels", "members", "threads"}}
    channel = backend.channels.get(int(target)) if kind == "channels" else None
    if channel is None or channel.guild_id is None:
        return original(backend, method, path, **request)
    if rest and channel.type == ChannelType.VOICE and not _may(backend, channel, "connect"):
        raise missing_access()
    if channel.is_thread and method != "GET":
        backend.require_permissions(channel.guild_id, backend.bot_user.id, channel.id)
        if channel.thread_metadata.locked and not _may(backend, channel, "manage_threads"):
            raise BackendError(403, 160005, "Thread is locked")
        is_waking = not rest and request["json"] == {"archived": False}
        if channel.thread_metadata.archived and not (is_waking or method == "POST"):
            raise BackendError(400, 50083, "Thread is archived")
        if channel.thread_metadata.archived:
            backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})
        if is_waking:  # SimCord would ask for Manage Channels
            return serializers.thread_payload(backend, channel)
    if method == "PATCH" and rest[:1] == ["messages"]:
        _ration_edit(backend, backend.get_message(channel.id, int(rest[1])))
    return original(backend, method, path, **request)


def _ration_edit(backend, message):
    """Discord doesn't publish this ration, so a test sets its own, as `backend.old_edits_left`."""
    if not hasattr(backend, "old_edits_left"):
        return
    sent, now = map(discord.utils.parse_time, (message.timestamp, backend.now_iso()))
    if now - sent > timedelta(hours=1):
        backend.old_edits_left -= 1
        if backend.old_edits_left < 0:
            raise BackendError(429, 30046, "Maximum number of edits to old messages reached")
