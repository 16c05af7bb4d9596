"""Makes a slash command of a handler.

Each option is one parameter, annotated with its type and then its description or its `Option`:

    @command("Record packs handed over", booster_group)
    async def deliver(context: Context, count: Annotated[int, "How many"] = 1) -> Message:
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, get_args

from discord import app_commands
from discord.app_commands import Choice, Command, Group

from bot.rules.errors import Refusal
from bot.views.message import Message
from cogs.base.common import Interaction, begin, reply
from cogs.base.options import Completer, LeagueName, Option

Handler = Callable[..., Awaitable[Message]]
Decorator = Callable[[Handler], Command[Any, ..., None]]

MOST_CHOICES = 25


def command(description: str, group: Group | None = None, *, name: str = "") -> Decorator:
    """Adds the league option. The handler takes the context, then its options."""

    def decorate(handler: Handler) -> Command[Any, ..., None]:
        async def in_league(
            interaction: Interaction, league: LeagueName = None, **options: Any
        ) -> Message:
            return await handler(await begin(interaction, league), **options)

        options = [*_parameters(handler)[1:], _parameters(in_league)[1]]
        return _make(in_league, options, name or handler.__name__, description, group)

    return decorate


def bare_command(description: str, group: Group | None = None, *, name: str = "") -> Decorator:
    """For a command that can work without a league. It gets the interaction, and must defer it."""
    return lambda handler: _make(
        handler, _parameters(handler)[1:], name or handler.__name__, description, group
    )


def _parameters(handler: Callable[..., object]) -> list[inspect.Parameter]:
    return list(inspect.signature(handler).parameters.values())


def _make(
    handler: Handler,
    parameters: list[inspect.Parameter],
    name: str,
    description: str,
    group: Group | None,
) -> Command[Any, ..., None]:
    async def callback(interaction: Interaction, **options: Any) -> None:
        await reply(interaction, await handler(interaction, **options))

    # discord.py reads the options from the signature, and would take a description for a type.
    plain, clues = _parameters(callback)[:1], {}
    descriptions, completers, choices = {}, {}, {}
    for parameter in parameters:
        kind, declared = get_args(parameter.annotation)
        plain.append(parameter.replace(annotation=kind))
        option = Option(declared) if isinstance(declared, str) else declared
        descriptions[parameter.name] = option.description
        if option.complete:
            completers[parameter.name] = _quiet(option.complete)
        if option.choices:
            choices[parameter.name] = list(option.choices)
        if option.clue:
            clues[parameter.name] = option.clue
    vars(callback)["__signature__"] = inspect.Signature(plain)
    app_commands.describe(**descriptions)(callback)
    app_commands.autocomplete(**completers)(callback)
    app_commands.choices(**choices)(callback)
    create = group.command if group else app_commands.command
    return create(name=name, description=description, extras={"clues": clues})(callback)


def _quiet(complete: Completer) -> Completer:
    """Where the league is unclear, an option offers nothing."""

    async def quietly(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        try:
            return (await complete(interaction, typed))[:MOST_CHOICES]
        except Refusal:
            return []

    return quietly
