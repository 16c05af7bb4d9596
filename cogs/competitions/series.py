"""/competition series."""

from typing import Annotated

from discord.app_commands import Range

from bot.league.competitions.series import Changes, change_series
from bot.views.message import Message
from cogs.base.commands import command
from cogs.base.common import Context
from cogs.base.groups import competition_group
from cogs.base.options import Name, Short
from cogs.competitions.options import competition_option, series_option
from cogs.competitions.standings import series_page


@command("Change a series' nights, or how it pays", competition_group)
async def series(
    context: Context,
    name: Annotated[Name | None, series_option("The series, or a new one's name")] = None,
    add: Annotated[
        str | None,
        competition_option(lambda s: not s.edition.title, "A night to add", only_if_given=True),
    ] = None,
    remove: Annotated[
        str | None,
        competition_option(
            lambda s: bool(s.edition.series), "A night to take out", only_if_given=True
        ),
    ] = None,
    places: Annotated[str | None, "Pay by place: 10, 7, 5, 3. Or: match points"] = None,
    turning_up: Annotated[Short | None, "Points for turning up"] = None,
    best: Annotated[Range[int, 0, 1000] | None, "Count the best N nights; 0 for all"] = None,
    rename: Annotated[Name | None, "A new name"] = None,
) -> Message:
    changes = Changes(add, remove, places, turning_up, best, rename)
    number = await change_series(context, name, changes)
    if number is None:
        return Message("That was its last night, so the series is gone.")
    return await series_page(context, str(number))
