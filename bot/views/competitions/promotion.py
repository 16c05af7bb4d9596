"""The end of a season of divisions: who goes up, who goes down, and the way to the next."""

from itertools import groupby

from bot.queries.competitions.competition import Competition
from bot.rules.competitions.promotion import divisions_of
from bot.views import text
from bot.views.competitions.pings import split
from bot.views.competitions.wording import named
from bot.views.message import Button, Message

_MOVES = {"up": "⬆️ Up from", "down": "⬇️ Down from"}


def promotion_messages(competition: Competition) -> list[Message]:
    info, stage = competition.info, divisions_of(competition.state)
    if stage is None:
        return []
    movers = groupby((row for row in stage.table if row.move), lambda row: (row.move, row.group))
    lines = [
        f"{_MOVES[move]} {stage.definition.group_name(group)}: "
        + ", ".join(text.name(info, row.player, 30) for row in rows)
        for (move, group), rows in movers
        if move
    ]
    messages = split(f"After {named(competition.edition)}:", lines or ["Nobody changes division."])
    if not (competition.title and competition.title.rolling):
        button = Button("Open the next season", info.league.id, "follow", (competition.edition.id,))
        messages[-1].buttons = [[button]]
    return messages
