"""Options that name a title or a competition, with their autocompletion."""

import re
from collections.abc import Callable
from typing import Any

from discord.app_commands import Choice

from bot.files.names import name_key
from bot.league.call import Call
from bot.league.competitions.finding import Fits, editions_that
from bot.league.competitions.lists import MENTION, Mentioned
from bot.league.competitions.naming import INDEPENDENT
from cogs.common import Interaction, call_of, who
from cogs.options import T, choices, option


def competition_option(
    fits: Fits,
    description: str = "Which competition, if there are several",
    *,
    or_none: bool = False,
) -> Callable[[T], T]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        snapshot = await (await call_of(interaction, interaction.namespace.league)).snapshot()
        names = [INDEPENDENT] if or_none else []
        names += [state.edition.name for state in editions_that(snapshot, fits)]
        return choices(name for name in names if name_key(typed) in name_key(name))

    return option("competition", description, complete)


async def _complete_title(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    snapshot = await (await call_of(interaction, interaction.namespace.league)).snapshot()
    key = name_key(typed)
    return choices(t.name for t in snapshot.rules.titles if key in name_key(t.name) or key in t.key)


def title_option(description: str) -> Callable[[T], T]:
    return option("title", description, _complete_title)


async def mentioned_in(interaction: Interaction, call: Call, *options: str | None) -> Mentioned:
    call.require_organizer()  # before it costs any requests
    found = set(re.findall(MENTION, " ".join(filter(None, options))))
    return {mention: await who(interaction, call, mention) for mention in found}
