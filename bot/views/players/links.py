"""Asks before two players are made one or parted again, and says what came of it."""

from discord import ButtonStyle

from bot.league.base.snapshot import Snapshot
from bot.league.players.linking import NEWCOMER, Preview
from bot.league.players.unlinking import Parting
from bot.store.links import Link
from bot.store.players import Player
from bot.store.results import State
from bot.views import text
from bot.views.message import AMBER, Button, Message, embed
from bot.views.players.answers import back_out
from bot.views.results.card import old_cards_note

MOST_LISTED = 8


def link_question(preview: Preview) -> Message:
    plan, before = preview.plan, preview.before
    lines = [f"- {standing(before, each)}" for each in (plan.joiner, plan.heir)]
    lines += ["become one player:", f"- {standing(preview.after, plan.merged)}"]
    if plan.joiner.user_id:
        joiner = text.one_line(plan.joiner.name, 100)
        lines.append(f"\nThe Discord account of {joiner} will no longer be a player.")
    if plan.merged.is_removed:
        lines.append("\nThey stay off the tables until you use /player restore.")
    if plan.between:
        lines.append("\nNobody can play themselves, so their matches against each other go:")
    for result in plan.between[:MOST_LISTED]:
        fate = "voided" if result.state is State.CONFIRMED else "cancelled"
        lines.append(f"- #{result.game.id} {text.sentence(before, result.game)}: {fate}")
    if plan.between[MOST_LISTED:]:
        lines.append(f"- …and {len(plan.between) - MOST_LISTED:,} more")
    if not plan.between and plan.heir.id != NEWCOMER:
        lines.append("\nThey have no matches against each other.")
    made = embed("Are these the same person?", lines, "/player unlink undoes it", AMBER)
    go = Button(
        "Link them", before.league.id, "player-link", (preview.draft_id,), ButtonStyle.success
    )
    return Message(embed=made, buttons=[[go, back_out(before, preview.draft_id)]])


def linked_message(snapshot: Snapshot, link: Link) -> Message:
    undo = Button("Undo", snapshot.league.id, "player-unlink", (link.player, link.revision))
    words = f"Linked: {standing(snapshot, snapshot.players[link.player])}."
    return Message(words + old_cards_note(snapshot.league), buttons=[[undo]])


def unlink_question(snapshot: Snapshot, parting: Parting) -> Message:
    player, link = parting.player, parting.link
    if link:
        lines = [
            f"{_named(link.joiner)} gets back what was theirs before the link.",
            f"{_named(link.heir)} gets the rest, with whatever has been played since.",
        ]
        if link.closed:
            lines.append(f"Their {_matches(len(link.closed))} against each other will be back.")
    else:
        lines = [
            "They keep their name and matches, but lose their Discord account, "
            "whose next report starts a new player."
        ]
    made = embed(f"Unlink {text.name(snapshot, player.id, 100)}?", lines, colour=AMBER)
    args = player.id, parting.revision
    go = Button("Unlink", snapshot.league.id, "player-unlink", args, ButtonStyle.danger)
    return Message(embed=made, buttons=[[go, back_out(snapshot)]])


def unlinked_message(snapshot: Snapshot, parted: list[Player]) -> Message:
    lines = ["Unlinked:", *(f"- {standing(snapshot, each)}" for each in parted)]
    return Message("\n".join(lines) + old_cards_note(snapshot.league))


def standing(snapshot: Snapshot, player: Player) -> str:
    """Like "**Ann** (no account): 12 matches, rated 1264"."""
    played = sum(each.record(player.id).played for each in snapshot.by_season.values())
    if not played and player.id not in snapshot.standings.ratings.current:
        return f"{_named(player)}: no matches yet"
    rating = text.rounded(snapshot.standings.ratings.of(player.id), snapshot.rules.rating.decimals)
    return f"{_named(player)}: {_matches(played)}, rated {rating}"


def _named(player: Player) -> str:
    account = "has an account" if player.user_id else "no account"
    return f"**{text.one_line(player.name, 100)}** ({account})"


def _matches(number: int) -> str:
    return text.count(number, "match", "matches")
