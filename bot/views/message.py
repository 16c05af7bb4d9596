"""A Discord message as data: its text, embed, buttons and files."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

from bot.queries.paging import Page
from bot.views.text import clip, one_line

BLUE, GREEN, AMBER, RED, GREY = 0x5865F2, 0x2E9E5B, 0xE8A317, 0xD9434B, 0x80848E
BUTTON_PREFIX = "lb"
_LINKABLE = re.compile(r"https?://([a-zA-Z\d-]+\.)+[a-zA-Z\d-]+[:/]")


class Button(NamedTuple):
    """A button. Its id holds all that a press needs, so it still works after a restart."""

    label: str
    league_id: int
    action: str
    args: tuple[object, ...] = ()  # short, and with no colon
    style: ButtonStyle = ButtonStyle.secondary
    is_disabled: bool = False

    @property
    def custom_id(self) -> str:
        return ":".join(map(str, (BUTTON_PREFIX, self.league_id, self.action, *self.args)))


class Attachment(NamedTuple):
    filename: str
    data: bytes
    alt_text: str | None = None


class _Upload(discord.File):
    """Frees its bytes once sent. discord.py leaves them in a cycle, which is seldom collected."""

    def close(self) -> None:
        super().close()
        self.fp.close()


@dataclass
class Message:
    content: str = ""
    embed: discord.Embed | None = None
    buttons: list[list[Button]] = field(default_factory=list)  # up to five rows of five
    attachments: list[Attachment] = field(default_factory=list)
    ping_users: Sequence[int] = ()
    ping_roles: Sequence[int] = ()
    address: Button | None = None  # of a lookup: the button that opens this very page

    def show_picture(self, filename: str, png: bytes, alt_text: str) -> None:
        assert self.embed is not None
        self.embed.set_image(url=f"attachment://{filename}")
        self.attachments.append(Attachment(filename, png, clip(alt_text, 1024)))

    def linked_to(self, url: str | None) -> "Message":
        """Makes the title a link to the same page on the league's site, if it has one."""
        # Discord refuses a whole message for a link that it finds ill-formed, as with localhost.
        if self.embed and url and _LINKABLE.match(url):
            self.embed.url = url
        return self

    def files(self) -> list[discord.File]:
        return [
            _Upload(io.BytesIO(each.data), each.filename, description=each.alt_text)
            for each in self.attachments
        ]

    def mentions(self) -> discord.AllowedMentions:
        return discord.AllowedMentions(
            everyone=False,
            replied_user=False,
            users=[discord.Object(user) for user in self.ping_users],
            roles=[discord.Object(role) for role in self.ping_roles],
        )

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        seen: set[str] = set()
        for row, buttons in enumerate(filter(None, self.buttons)):
            for button in buttons:
                custom_id = button.custom_id
                # Discord wants ids to differ even where two buttons do the same.
                while custom_id in seen:
                    custom_id += ":"
                seen.add(custom_id)
                view.add_item(
                    discord.ui.Button(
                        label=clip(button.label, 80),
                        custom_id=custom_id,
                        style=button.style,
                        disabled=button.is_disabled,
                        row=row,
                    )
                )
        # Presses are routed by id; a stopped view is one that discord.py does not keep.
        view.stop()
        return view

    def as_text(self) -> str:
        parts: list[str | None] = [self.content]
        if self.embed:
            parts += [self.embed.title and f"**{self.embed.title}**", self.embed.description]
            parts += [f"**{each.name}**\n{each.value}" for each in self.embed.fields]
        return "\n".join(filter(None, parts))


def address(league_id: int, action: str, *args: object) -> Button:
    """The button that opens a page, which lets it be shared. Its action must change nothing."""
    return Button("Open", league_id, action, args)


def with_share_button(message: Message) -> Message:
    """Adds Share to a private answer, in the last row of buttons if there is room."""
    if (page := message.address) is None:
        return message
    share = Button("Share", page.league_id, "share", (page.action, *page.args))
    *rows, last = [*filter(None, message.buttons)] or [[]]
    rows += [[*last, share]] if len(last) < 5 else [last, [share]]
    return replace(message, buttons=rows)


def shared(message: Message, by: str) -> Message:
    """A lookup as it is posted. Its one button opens a reader's own, private copy."""
    assert message.address is not None
    return replace(
        message, content=f"Shared by **{one_line(by, 40)}**", buttons=[[message.address]]
    )


def embed(
    title: str, lines: Iterable[str] = (), footer: str = "", colour: int = BLUE
) -> discord.Embed:
    """The title and lines are Markdown; the footer is plain."""
    made = discord.Embed(
        title=clip(title, 256), description=clip("\n".join(lines), 4096) or None, colour=colour
    )
    return made.set_footer(text=clip(footer, 300)) if footer else made


def add_field(to: discord.Embed, name: str, lines: Iterable[str], inline: bool = False) -> None:
    """Adds nothing if there are no lines."""
    if value := "\n".join(lines):
        to.add_field(name=clip(name, 256), value=clip(value, 1024), inline=inline)


def in_rows(buttons: list[Button], width: int) -> list[list[Button]]:
    return [buttons[first : first + width] for first in range(0, len(buttons), width)]


def page_buttons(page: Page[Any], league_id: int, action: str, *args: object) -> list[Button]:
    """The page number goes after `args`."""
    if page.count == 1:
        return []
    targets = [("◀", page.number - 1), ("▶", page.number + 1)]
    if page.count > 3:
        targets = [("First", 1), *targets, ("Last", page.count)]
    return [
        Button(
            label,
            league_id,
            action,
            (*args, number),
            is_disabled=number == page.number or not 1 <= number <= page.count,
        )
        for label, number in targets
    ]


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
