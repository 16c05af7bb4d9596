"""Answers about adding, renaming and removing players."""

from discord import ButtonStyle

from bot.league.players.naming import Added
from bot.queries.base import LeagueInfo
from bot.store.adjustments import SetRating
from bot.store.players import Player
from bot.views import text
from bot.views.message import RED, Button, Message, embed

MOST_RATINGS_LISTED = 15


def added_message(info: LeagueInfo, added: Added) -> Message:
    new, known = ([player.id for player in each] for each in added)
    lines = [f"Added {text.names(info, new, 12)} to {text.escape(info.league.name)}."]
    if known:
        lines.append(f"Already there: {text.names(info, known)}.")
    if info.rules.has_teams:
        lines.append("Give a team its members with /team add.")
    elif any(player.user_id is None for player in added.new):
        lines.append(
            "Enter their games with /result add. /player link ties a name to a member later."
        )
    return Message("\n".join(lines))


def renamed_message(old: str, new: str) -> Message:
    return Message(f"**{text.escape(old)}** is now **{text.escape(new)}**, past results included.")


def removal_message(info: LeagueInfo, player: Player, has_open_fixtures: bool) -> Message:
    who = text.bold(info, player.id, 100)
    if not player.is_removed:
        can_report = ", and can report again" if player.user_id else ""
        return Message(f"{who} is back on the tables{can_report}.")
    lines = [
        f"{who} is off the tables and can't report or be reported against. "
        "Their matches still count for their opponents."
    ]
    if has_open_fixtures:
        lines.append("They still have competition games to play: see /competition withdraw.")
    undo = Button("Put them back", info.league.id, "player-restore", (player.id,))
    return Message("\n".join(lines), buttons=[[undo]])


def anonymise_question(info: LeagueInfo, player: Player, draft_id: int) -> Message:
    account = " and Discord account" if player.user_id else ""
    if info.rosters.of_team(player.id):
        account = " and their roster"
    lines = [
        f"Their present and former names{account} are erased from the league, its log, "
        "the reasons people gave and future exports.",
        'They leave the tables and become "Former player". Their matches still count for their '
        "opponents, so no rating changes.",
        "Messages already posted, earlier exports, your own spreadsheets and the host's backups "
        "are not reached.",
        "**This can't be undone.**",
    ]
    title = f"Anonymise {text.name(info, player.id, 100)}?"
    go = Button("Anonymise", info.league.id, "anonymise", (draft_id,), ButtonStyle.danger)
    return Message(
        embed=embed(title, lines, colour=RED), buttons=[[go, cancel_button(info, draft_id)]]
    )


def anonymised_message(player: Player) -> Message:
    return Message(f"Done. Their matches now show **{text.escape(player.name)}**.")


def cancel_button(info: LeagueInfo, draft_id: int = 0) -> Button:
    return Button("Cancel", info.league.id, "back-out", (draft_id,))


def given_rating(given: SetRating) -> str:
    unsure = "" if given.deviation is None else f" ±{text.trimmed(given.deviation, 1)}"
    return text.trimmed(given.rating) + unsure


def ratings_set(info: LeagueInfo, made: list[SetRating]) -> Message:
    lines = [f"Set by an organizer in {text.escape(info.league.name)}:"] + [
        f"{text.bold(info, each.player_id)}: {each.kind} rating {given_rating(each)}"
        for each in made[:MOST_RATINGS_LISTED]
    ]
    if more := made[MOST_RATINGS_LISTED:]:
        lines.append(f"…and {len(more)} more, on the timeline in /rating.")
    return Message("\n".join(lines))
