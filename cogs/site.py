"""/league web and /web."""

from typing import Annotated, Literal

from bot.league.site.access import set_access, site_link
from bot.league.site.names import is_name_hidden, set_hidden
from bot.rules.errors import Refusal
from bot.store.leagues import Access
from bot.views.message import Message
from bot.views.site import access_message, hidden_message, site_message
from cogs.base.commands import command
from cogs.base.common import Context, maybe_who, posting_warning
from cogs.base.groups import league_group
from cogs.base.options import player_option


@command("Give the league a web site, or end it", league_group, name="web")
async def league_web(
    context: Context,
    access: Annotated[Access | None, "Who sees it: nobody, those with the link, or all"] = None,
    replace: Annotated[bool, "End the address, and make a new one"] = False,
) -> Message:
    is_changed = await set_access(context, access, replace)
    league = (await context.snapshot()).league
    message = access_message(league, site_link(context.services, league), is_changed)
    message.content += posting_warning(context, league.channel_id) if is_changed else ""
    return message


@command("The league's web site, and whether it shows your name")
async def web(
    context: Context,
    name: Annotated[Literal["hidden", "shown"] | None, "Hide your name there, or show it"] = None,
    player: Annotated[
        str | None, player_option("Whose name, if not yours (organizers)", may_be_new=True)
    ] = None,
) -> Message:
    league, link = context.league, site_link(context.services, context.league)
    if name:
        hidden = await set_hidden(context, await maybe_who(context, player), name == "hidden")
        return hidden_message(league, hidden, link)
    if player:
        raise Refusal("Also choose name: hidden or shown.")
    return site_message(league, link, is_name_hidden(await context.snapshot(), context.actor))
