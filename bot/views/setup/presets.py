"""The question that picks a new league's preset."""

import discord

from bot.league.setup.configuration import NewLeague
from bot.views import text
from bot.views.message import Button, Message, embed, in_rows

# Each preset's button, and what it is for.
ANSWERS = {
    "elo": ("One against one", "chess, pool, fighting games: any ladder"),
    "glicko": ("Doubles or groups", "table football, pickup teams, Commander pods"),
    "table": ("A points league", "3 points for a win and 1 for a draw"),
    "teams": ("Fixed teams", "the same, for named teams with captains"),
    "racing": ("Races", "karts, sim racing, battle royale: points by place"),
    "club": ("A racket club", "table tennis or squash, with yearly merit"),
    "event": ("A card-shop event", "a night or a few weeks, with boosters"),
    "circuit": ("A tour with titles", "title matches and ranking points all year"),
}
# There is no league yet to keep a draft in, and a button's id is too short. So the footer, which is
# plain text, holds what was typed until a button is pressed.
_LABELS = {"name": "Name", "timezone": "Time zone", "starts": "Starts", "ends": "Ends"}


def preset_question(new: NewLeague) -> Message:
    lines = [f"**{label}**: {use}" for label, use in ANSWERS.values()]
    note = "Tap one to start the league. Any of them can hold tournaments and change its rules."
    made = embed("What do you play?", [*lines, "", text.aside(note)])
    typed = {label: getattr(new, option) for option, label in _LABELS.items()}
    footer = (f"{label}: {' '.join(value.split())}" for label, value in typed.items() if value)
    made.set_footer(text="\n".join(footer))
    buttons = [Button(label, 0, "create", (preset,)) for preset, (label, _) in ANSWERS.items()]
    return Message(embed=made, buttons=in_rows(buttons, 2))


def typed_options(question: discord.Message | None) -> dict[str, str]:
    """The options of the /league create that asked this question."""
    footer = question.embeds[0].footer.text if question and question.embeds else None
    shown = dict(line.partition(": ")[::2] for line in (footer or "").splitlines())
    return {option: shown[label] for option, label in _LABELS.items() if label in shown}
