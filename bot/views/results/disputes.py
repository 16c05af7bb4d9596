"""What the players of a disputed result say, and the buttons that settle it."""

from bot.queries.base import LeagueInfo
from bot.store.results import OPEN, Result, State
from bot.views import text
from bot.views.message import Button


def versions(info: LeagueInfo, result: Result) -> list[str]:
    """A line for each player who has reported the game differently."""
    return [
        f"{text.bold(info, each.player_id)} says: {text.sentence(info, version)}"
        for each in result.statements
        if (version := each.version_of(result.game))
    ]


def statements(info: LeagueInfo, result: Result, width: int = 300) -> list[str]:
    """For organizers: the other versions, and each player's reason."""
    if result.complaint and not result.statements:
        return [f"Reason: {text.one_line(result.complaint, width)}"]
    return versions(info, result) + [
        f"Reason: {text.one_line(each.reason, width)} ({text.name(info, each.player_id)})"
        for each in result.statements
        if each.reason
    ]


def ruling_buttons(info: LeagueInfo, result: Result, *args: object) -> list[Button]:
    number, league_id = result.game.id, result.league_id
    buttons = [Button(f"#{number} stands", league_id, "resolve", (number, 1, *args))]
    if result.state in OPEN:
        buttons = [
            Button(f"Confirm #{number}", league_id, "resolve", (number, 1, *args)),
            Button(f"Cancel #{number}", league_id, "resolve", (number, 0, *args)),
        ]
    return buttons + [
        Button(
            f"#{number} as {text.clip(info.name(each.player_id), 20)} says",
            league_id,
            "take-version",
            (number, each.player_id, *args),
        )
        for each in result.statements
        if each.version_of(result.game)
    ]


def player_buttons(result: Result) -> list[Button]:
    number, league_id = result.game.id, result.league_id
    if result.state is State.CONFIRMED:
        return [Button("Withdraw my flag", league_id, "withdraw-flag", (number,))]
    return [
        Button(f"Confirm #{number}", league_id, "confirm", (number,)),
        Button(f"Cancel #{number}", league_id, "cancel-report", (number,)),
    ]
