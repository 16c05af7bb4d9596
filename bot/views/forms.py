"""A form that a button opens, for an answer that has to be typed."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.views.text import clip


class Field(NamedTuple):
    label: str
    example: str
    longest: int


class Form(NamedTuple):
    title: str
    fields: Sequence[Field]

    def modal(self, custom_id: str) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=self.title, custom_id=custom_id)
        for number, field in enumerate(self.fields):
            box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
                custom_id=str(number), placeholder=field.example, max_length=field.longest
            )
            modal.add_item(discord.ui.Label(text=clip(field.label, 45), component=box))
        modal.stop()  # as with buttons, the answer is routed by its id
        return modal
