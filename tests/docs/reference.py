"""Writes docs/commands.md from the command tree: python -m tests.docs.reference"""

import asyncio
from pathlib import Path

from discord.app_commands import Command

from bot.demo.simulation import simulated_bot
from cogs.register import register

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
HEAD = """# Commands

A player needs one command, and `/help` names the others that apply to them:

    /report opponent:@Bo result:win

This page has every command. Options in brackets can be left out, and only you see the answer. All
but `/league create` also take `league`, for a server with
[several leagues](organizers.md#several-leagues). `python -m tests.docs.reference` writes this page.
"""
PLAYER_GROUPS = ("queue", "team")


async def command_tree():
    bot = simulated_bot(Path("never-opened.db"))
    bot.scheduler.shutdown(wait=False)
    await register(bot)
    return bot.tree


def page(tree):
    commands = [each for each in tree.walk_commands() if isinstance(each, Command)]
    players = [each for each in commands if each.parent is None]
    grouped = sorted((each for each in commands if each.parent), key=lambda c: c.qualified_name)
    sections = (
        ("Players", players),
        ("Queues and teams", [each for each in grouped if each.parent.name in PLAYER_GROUPS]),
        ("Organizers", [each for each in grouped if each.parent.name not in PLAYER_GROUPS]),
    )
    return HEAD + "".join(f"\n## {name}\n" + "".join(map(_entry, each)) for name, each in sections)


def _entry(command):
    options = [each for each in command.parameters if each.name != "league"]
    usage = " ".join(
        each.display_name if each.required else f"[{each.display_name}]" for each in options
    )
    lines = [f"\n### `/{f'{command.qualified_name} {usage}'.strip()}`\n", f"{command.description}."]
    lines += [""] if options else []
    for option in options:
        choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
        lines.append(
            f"- `{option.display_name}`: {option.description}"
            + (f" ({choices})" if choices else "")
        )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(asyncio.run(command_tree())), encoding="utf-8")
