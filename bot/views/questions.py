"""Questions that a command asks before it does anything."""

import re

from discord import ButtonStyle

from bot.league.base.timestamps import timestamp
from bot.queries.base import LeagueInfo
from bot.store.leagues import League
from bot.store.results import Result
from bot.views import text
from bot.views.message import Button, Message, in_rows


def league_question(choices: list[tuple[LeagueInfo, Result | None]], draft_id: int) -> Message:
    """Each league comes with its match of the number that was typed, if one was."""
    holder, lines, buttons = choices[0][0].league.id, ["Which league do you mean?"], []
    for info, result in choices:
        league = info.league
        if result:
            lines.append(
                f"- {text.one_line(league.name, 40)}, #{result.game.id}: "
                f"{text.sentence(info, result.game, 20)}, {timestamp(result.game.played_at)}"
            )
        buttons.append(Button(league.name, holder, "answer", (draft_id, league.id, 0)))
    return Message("\n".join(lines), buttons=in_rows(buttons, 2))


def consent_question(league: League, words: str, draft_id: int) -> Message:
    yes = Button("Yes, go ahead", league.id, "answer", (draft_id, league.id, 1), ButtonStyle.danger)
    no = Button("No", league.id, "answer", (draft_id, 0, 0))
    return Message(text.escape_refusal(words), buttons=[[yes, no]])


def naming_league(words: str, name: str | None, shown: str) -> str:
    """Adds the league's name to an answer, unless the answer (`shown`) has it already."""
    if name is None:
        return text.clip(words, 2000)
    escaped = text.escape(name)
    if re.search(rf"(?<!\w)({re.escape(escaped)}|{re.escape(name)})(?!\w)", shown):
        return text.clip(words, 2000)
    return f"{text.clip(words, 1750)}\nLeague: **{text.one_line(name, 100)}**".strip()
