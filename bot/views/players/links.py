"""The questions before players are linked or unlinked, and the answers after."""

from discord import ButtonStyle

from bot.league.players.unlinking import UnlinkPlan
from bot.queries.base import LeagueInfo
from bot.queries.players import LinkPage, PlayerSummary
from bot.store.links import Link
from bot.store.players import Player
from bot.store.results import State
from bot.views import text
from bot.views.message import AMBER, Button, Message, embed
from bot.views.players.answers import cancel_button
from bot.views.results.card import old_cards_note

MOST_LISTED = 8


def link_question(page: LinkPage) -> Message:
    info, between = page.info, page.between
    lines = [f"- {summary_line(info, each)}" for each in (page.absorbed, page.kept)]
    lines += ["become one player:", f"- {summary_line(info, page.merged)}"]
    if page.absorbed.player.user_id:
        name = text.one_line(page.absorbed.player.name, 100)
        lines.append(f"\nThe Discord account of {name} will no longer be a player.")
    if page.merged.player.is_removed:
        lines.append("\nThey stay off the tables until you use /player restore.")
    if any(each.game.players[2:] for each in between):
        lines.append("\nNobody can be in a match twice, so these go, **for everyone in them**:")
    elif between:
        lines.append("\nNobody can play themselves, so their matches against each other go:")
    elif not page.is_new_member:
        lines.append("\nThey have no matches against each other.")
    for result in between[:MOST_LISTED]:
        fate = "voided" if result.state is State.CONFIRMED else "cancelled"
        lines.append(f"- #{result.game.id} {text.sentence(info, result.game)}: {fate}")
    if more := len(between[MOST_LISTED:]):
        lines.append(f"- …and {more:,} more")
    made = embed("Are these the same person?", lines, "/player unlink undoes it", AMBER)
    go = Button("Link them", info.league.id, "player-link", (page.draft_id,), ButtonStyle.success)
    return Message(embed=made, buttons=[[go, cancel_button(info, page.draft_id)]])


def linked_message(info: LeagueInfo, link: Link, merged: PlayerSummary) -> Message:
    undo = Button("Undo", info.league.id, "player-unlink", (link.player, link.revision))
    words = f"Linked: {summary_line(info, merged)}."
    return Message(words + old_cards_note(info.league), buttons=[[undo]])


def unlink_question(info: LeagueInfo, plan: UnlinkPlan) -> Message:
    player, link = plan.player, plan.link
    if link:
        lines = [
            f"{_named(link.joiner)} gets back what was theirs before the link.",
            f"{_named(link.heir)} gets the rest, with whatever has been played since.",
        ]
        if link.closed:
            lines.append(f"The {_matches(len(link.closed))} that had them both will be back.")
    else:
        lines = [
            "They keep their name and matches, but lose their Discord account, "
            "whose next report starts a new player."
        ]
    made = embed(f"Unlink {text.name(info, player.id, 100)}?", lines, colour=AMBER)
    args = player.id, plan.revision
    go = Button("Unlink", info.league.id, "player-unlink", args, ButtonStyle.danger)
    return Message(embed=made, buttons=[[go, cancel_button(info)]])


def unlinked_message(info: LeagueInfo, players: list[PlayerSummary]) -> Message:
    lines = ["Unlinked:", *(f"- {summary_line(info, each)}" for each in players)]
    return Message("\n".join(lines) + old_cards_note(info.league))


def summary_line(info: LeagueInfo, summary: PlayerSummary) -> str:
    """Like "**Ann** (no account): 12 matches, rated 1264"."""
    if summary.rating is None:
        return f"{_named(summary.player)}: no matches yet"
    rating = text.rating(summary.rating, info.rules.rating.decimals, summary.is_provisional)
    return f"{_named(summary.player)}: {_matches(summary.matches)}, rated {rating}"


def _named(player: Player) -> str:
    account = "has an account" if player.user_id else "no account"
    return f"**{text.one_line(player.name, 100)}** ({account})"


def _matches(number: int) -> str:
    return text.count(number, "match", "matches")
