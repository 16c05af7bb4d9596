"""Logging in to Discord: how often it may be done, and why it fails."""

import asyncio
import logging
import ssl

import aiohttp
import discord

from bot.rules.errors import Refusal

log = logging.getLogger(__name__)

WRONG_TOKEN = "Discord refused DISCORD_TOKEN: copy a new one from the application's Bot page."
BAD_CERTIFICATE = (
    "This machine doesn't trust Discord's certificate: check its clock and update its root "
    'certificates (on macOS, run Python\'s "Install Certificates.command"), or set SSL_CERT_FILE '
    "if a proxy has its own."
)
AUTHENTICATION_FAILED = 4004
# Of the day's logins: how many are made with no wait, and how many are kept for reconnecting.
FREE_LOGINS = RESERVED_LOGINS = 100


async def connect(bot: discord.AutoShardedClient, token: str) -> None:
    """Runs the bot, after a wait if it has been started too often today."""
    await bot.login(token)
    logins = await bot.fetch_session_start_limits()
    if seconds := seconds_to_wait(logins):
        log.warning(
            "Only %d of today's %d logins are left, so this start waits %d s. "
            "If the bot keeps restarting, the cause is earlier in this log.",
            logins.remaining,
            logins.total,
            seconds,
        )
        await asyncio.sleep(seconds)
    await bot.connect()


def seconds_to_wait(logins: discord.SessionStartLimits) -> int:
    """Spreads the logins that are left over the day: Discord resets a token that uses them up."""
    if logins.total - logins.remaining < FREE_LOGINS:
        return 0
    starts_left = max(logins.remaining - RESERVED_LOGINS, 0)
    return logins.reset_after // 1000 // (starts_left + 1) + 1


def explain(error: BaseException | None) -> str | None:
    """One sentence for the host, if the error has a known cause."""
    match error:
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return WRONG_TOKEN
        case discord.ConnectionClosed() if error.code == AUTHENTICATION_FAILED:
            return WRONG_TOKEN
        case discord.GatewayNotFound():
            return explain(error.__cause__)
        case discord.DiscordServerError() | discord.RateLimited():
            return "Discord is not answering just now: try again in a few minutes."
        case discord.HTTPException(status=403 | 429):
            return f"Discord, or a proxy on the way, turned this machine away ({error.status})."
        case ssl.SSLCertVerificationError():
            return BAD_CERTIFICATE
        case aiohttp.ClientError() | TimeoutError() | ConnectionError():
            return "Can't reach Discord: check this machine's network, then try again."
        case Refusal():
            return str(error)
    return None
