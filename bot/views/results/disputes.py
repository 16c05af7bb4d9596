"""What the players of a disputed result say, and the buttons that settle it."""

from collections.abc import Mapping

from bot.league.results.quorum import objectors
from bot.queries.base import LeagueInfo
from bot.rules.game import Game, Side
from bot.store.proofs import Proof
from bot.store.results import OPEN, Result, State
from bot.views import text
from bot.views.message import Attachment, Button, Message, embed, in_rows
from bot.views.results.line_up import fitting, length, place, places, score


def versions(info: LeagueInfo, result: Result) -> list[str]:
    """A line for each other way in which players have reported the game."""
    return [
        f"{text.names(info, players, 2)} {'say' if players[1:] else 'says'}: "
        + _told(info, result.game, version)
        for version, players in _versions(result).items()
    ]


def statements(info: LeagueInfo, result: Result, width: int = 300) -> list[str]:
    """For organizers: who objects, the other versions, and each player's reason and note."""
    lines = [f"Note on the report: {text.note(result.note, width)}"] if result.note else []
    if result.complaint and not result.statements:
        return [*lines, f"Reason: {text.one_line(result.complaint, width)}"]
    is_flagged = result.state is State.CONFIRMED
    objecting = [s.player_id for s in result.statements] if is_flagged else objectors(result)
    if objecting and len(result.game.players) > 2:
        lines.append(f"Disputed by {text.names(info, objecting)}")
    lines += versions(info, result)
    for each in result.statements:
        name = text.name(info, each.player_id)
        lines += [f"Reason: {text.one_line(each.reason, width)} ({name})"] if each.reason else []
        lines += [f"Note: {text.note(each.note, width)} ({name})"] if each.note else []
    return lines


def proof_files(
    info: LeagueInfo, result: Result, found: Mapping[int | None, Proof]
) -> list[Attachment]:
    """The result's own image is under None. Names that users gave their files are not kept."""
    return [
        Attachment(
            f"{'dispute' if player else 'proof'}-{result.game.id}{f'-{index}' if player else ''}"
            f".{proof.kind}",
            proof.data,
            f"Proof from {info.name(player)}" if player else f"Proof of match #{result.game.id}",
        )
        for index, (player, proof) in enumerate(found.items(), 1)
    ]


def proofs_line(info: LeagueInfo, found: Mapping[int | None, Proof]) -> list[str]:
    whose = [f"{text.name(info, each, 16)}'s" if each else "the report's" for each in found]
    return [f"Proof, in order: {text.listed(whose)}."] if found else []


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
            f"#{number} as {text.clip(info.name(player), 20)} says",
            league_id,
            "take-version",
            (number, player, *args),
        )
        for player, *_ in _versions(result).values()
    ]


def details_button(result: Result) -> Button:
    return Button(f"All about #{result.game.id}", result.league_id, "dispute", (result.game.id,))


def dispute_page(info: LeagueInfo, result: Result, found: Mapping[int | None, Proof]) -> Message:
    """All that has been said of a result, with its images, for an organizer."""
    said = fitting(statements(info, result), 2400) + proofs_line(info, found)
    lines = [*places(info, result.game, (), (), 3900 - length("\n".join(said))), "", *said]
    is_unsettled = result.state in OPEN or result.complaint
    return Message(
        embed=embed(f"Match #{result.game.id}: {result.state}", lines, info.league.name),
        buttons=in_rows(ruling_buttons(info, result), 5)[:5] if is_unsettled else [],
        attachments=proof_files(info, result, found),
    )


def player_buttons(result: Result) -> list[Button]:
    number, league_id = result.game.id, result.league_id
    if result.state is State.CONFIRMED:
        return [Button("Withdraw my flag", league_id, "withdraw-flag", (number,))]
    return [
        Button(f"Confirm #{number}", league_id, "confirm", (number,)),
        Button(f"Cancel #{number}", league_id, "cancel-report", (number,)),
    ]


def _versions(result: Result) -> dict[Game, list[int]]:
    """Each version, as the first to give it tells it, with all the players who gave it."""
    found: dict[frozenset[Side], tuple[Game, list[int]]] = {}
    for each in result.statements:
        if version := each.version_of(result.game):
            found.setdefault(frozenset(version.sides), (version, []))[1].append(each.player_id)
    return dict(found.values())


def _told(info: LeagueInfo, game: Game, version: Game) -> str:
    """With more than two sides, only what differs from the report."""
    if len(game.sides) == 2:
        return text.sentence(info, version)
    differing = [
        f"{text.names(info, [*side.players], 1)} {place(side)}{score(side)}"
        for side in sorted(version.sides, key=lambda side: side.place)
        if side not in game.sides
    ]
    return ", ".join(fitting(differing, 300))
