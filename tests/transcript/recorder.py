"""Writes down all that the bot says while a script uses it."""

import hashlib
import io

import openpyxl
from PIL import Image
from simcord.results import to_discord_message


class Recorder:
    def __init__(self, server):
        self.server = server
        self.lines = []
        self._shown = {}
        self._stored = {}

    async def run(self, actor, command, /, **options):
        typed = " ".join(f"{key}:{_typed(value)}" for key, value in options.items())
        return await self._act(
            f"{_typed(actor)}: /{command} {typed}",
            actor.slash(self.server.channel, command, **options),
        )

    async def press(self, actor, message, button):
        return await self._act(
            f"{_typed(actor)} presses {button.label}",
            actor.click(message, custom_id=button.custom_id),
        )

    async def agree(self, actor, command, /, **options):
        """Runs a command, and presses the first button of its question."""
        answer = await self.run(actor, command, **options)
        return await self.press(actor, answer, buttons(answer)[0]) if buttons(answer) else answer

    async def browse(self, actor, command, /, **options):
        """Runs a lookup, and presses each of its buttons."""
        first = await self.run(actor, command, **options)
        for place, button in enumerate(buttons(first)):
            if place:
                result = await actor.slash(self.server.channel, command, **options)
                first = result.response.message
            if not button.disabled and button.label != "Share":
                await self.press(actor, first, buttons(first)[place])

    async def complete(self, actor, command, option, typed=""):
        offered = await self.server.offers(actor, command, option, typed)
        self.lines.append(f"\n## /{command} {option}:{typed}… offers {offered}")

    async def react(self, actor, number, emoji):
        self.lines.append(f"\n## {_typed(actor)} reacts {emoji} to #{number}")
        await actor.react(self.server.card(number), emoji)
        self._note_posts()

    async def wait(self, **span):
        self.lines.append(f"\n## Waiting {span}")
        await self.server.wait(**span)
        self._note_posts()

    async def _act(self, heading, action):
        result = await action
        answer = (result.followups[-1] if result.followups else result.response).message
        self.lines += [f"\n## {heading}", self._text(answer)]
        self._note_posts()
        return answer

    def _note_posts(self):
        stored = self.server.env.backend.messages[self.server.channel.id].values()
        for place, raw in enumerate(each for each in stored if not each.is_ephemeral):
            # Reading every post after every step would take most of the time.
            parts = repr((raw.content, raw.embeds, raw.components, raw.attachments))
            if self._stored.get(raw.id) == parts:
                continue
            self._stored[raw.id] = parts
            post = to_discord_message(self.server.env, raw)
            text = self._text(post)
            if self._shown.get(post.id) != text:
                verb = "edited" if post.id in self._shown else "posted"
                pinged = sorted(self.server.pinged(post))
                self.lines.append(f"-- post {place} {verb}, pinging {pinged}:\n{text}")
                self._shown[post.id] = text

    def _text(self, message):
        parts = [_words(message)]
        parts += [f"[{each.label}]({each.custom_id})" for each in buttons(message)]
        for each in message.attachments:
            data = self.server.env.backend.cdn.get(each.url)
            parts.append(f"<{each.filename}: {each.description}> {_content(each.filename, data)}")
        return "\n".join(parts)


def buttons(message):
    return [button for row in message.components for button in row.children]


def _words(message):
    parts = [message.content]
    for embed in message.embeds:
        fields = (f"{each.name}\n{each.value}" for each in embed.fields)
        parts += [embed.title, embed.description, *fields, embed.footer.text, str(embed.colour)]
    return "\n".join(filter(None, parts))


def _typed(value):
    if isinstance(value, tuple):  # a file
        return value[0]
    return getattr(value, "mention", value)


def _content(filename, data):
    if filename.endswith(".png"):
        # Encoded again, so that only the pixels count.
        again = io.BytesIO()
        Image.open(io.BytesIO(data)).save(again, "PNG", compress_level=1)
        return hashlib.sha256(again.getvalue()).hexdigest()[:12]
    if filename.endswith(".xlsx"):
        sheets = openpyxl.load_workbook(io.BytesIO(data))
        return "\n".join(str(row) for sheet in sheets for row in (sheet.title, *sheet.values))
    # A JSON export's form follows its version, so the script imports it and looks at the copy.
    return "" if filename.endswith(".json") else data.decode()
