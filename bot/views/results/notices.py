"""What the bot says, unasked, about a report."""

from dataclasses import replace

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import timestamp
from bot.league.results.lifecycle import last_answer_at
from bot.queries.results.match import Card
from bot.store.leagues import League
from bot.store.results import State
from bot.views import text
from bot.views.message import Button, Message
from bot.views.results.disputes import player_buttons, ruling_buttons, statements


def reminder(card: Card) -> Message | None:
    snapshot, game = card.snapshot, card.result.game
    opponent, league = snapshot.players[game.second].user_id, snapshot.league
    if card.result.state is not State.PENDING or opponent is None:
        return None
    deadline = card.result.reported_at + league.expire_hours * 3600
    fate = "is confirmed by itself" if league.auto_confirm else "expires"
    return Message(
        f"<@{opponent}>, a reminder: {_match(card)} is waiting for your answer. "
        f"Without one it {fate} <t:{deadline}:R>.",
        buttons=[
            [
                Button("✅ Confirm", league.id, "confirm", (game.id,)),
                Button("❌ Not right", league.id, "reject", (game.id,)),
            ]
        ],
        ping_users=[opponent],
    )


def notices_of(card: Card, is_auto_confirmed: bool = False) -> dict[str, tuple[int, Message]]:
    """The notices that a result should have as it stands: by kind, the channel and the message.

    Where organizers are told in the players' channel, one notice serves both.
    """
    result, league = card.result, card.snapshot.league
    if result.state is State.PENDING:
        message = reminder(card) if result.is_reminded else None
        return {"reminder": (league.channel_id, message)} if message else {}
    if not (found := _news(card, is_auto_confirmed)):
        return {}
    kind, news, advice, players = found
    words = "\n".join([f"{_match(card)} {news}.", *statements(card.snapshot, result)])
    if kind == "auto-confirmed":  # there is nothing for organizers to do, so they aren't pinged
        organizers, buttons = Message(f"Organizers: {words}"), []
    else:
        organizers, buttons = to_organizers(league, words), [player_buttons(result)]
        organizers.buttons = [ruling_buttons(card.snapshot, result)]
    mentions, users = _mentions(card.snapshot, players)
    if users and league.organizers_channel == league.channel_id:
        organizers.content += f"\n{mentions}: {advice}"
        organizers.ping_users = [*{*organizers.ping_users, *users}]
        organizers.buttons += buttons if kind == "flagged" else []
    elif users:
        own = Message(f"{mentions}, {_match(card)} {news}: {advice}", None, buttons)
        return {
            f"{kind} players": (league.channel_id, replace(own, ping_users=users)),
            f"{kind} organizers": (league.organizers_channel, organizers),
        }
    return {f"{kind} organizers": (league.organizers_channel, organizers)}


def _news(card: Card, is_auto_confirmed: bool) -> tuple[str, str, str, list[int]] | None:
    """A notice's kind, what has happened, what the players can do, and which of them to tell."""
    result, game = card.result, card.result.game
    if result.state is State.EXPIRED:
        until = timestamp(last_answer_at(card.snapshot.league, result))
        advice = f"you can cancel it. Your opponent can still confirm it until {until}."
        return "expired", "has expired with no answer", advice, [game.first]
    if result.state is State.DISPUTED:
        advice = "cancel it if it is wrong, or give your side with /dispute."
        return "disputed", "is disputed", advice, [game.first]
    if result.state is not State.CONFIRMED:
        return None
    if result.complaint:
        # Whoever flagged it first knows. The other player may have something to add.
        first = result.statements[0].player_id if result.statements else None
        others = [player for player in (game.first, game.second) if player != first]
        advice = "it counts until an organizer rules. You can give your side with /dispute."
        return "flagged", "is confirmed, but a player disputes it", advice, others
    if is_auto_confirmed:
        news = "got no answer, and was confirmed by itself"
        return "auto-confirmed", news, "if it is wrong, use /dispute.", [game.first]
    return None


def settled(card: Card) -> Message:
    """What a notice becomes once there is nothing left to do on it."""
    return Message(f"Nothing more is needed here: {_match(card)} is now {card.result.state}.")


def ruling_for_players(
    card: Card, verb: str, reason: str | None, players: list[int]
) -> Message | None:
    mentions, users = _mentions(card.snapshot, players)
    why = f"\nWhy: {text.one_line(reason, 300)}" if reason else ""
    words = f"{mentions}, an organizer has {verb} {_match(card)}.{why}"
    return Message(words, ping_users=users) if users else None


def _mentions(snapshot: Snapshot, players: list[int]) -> tuple[str, list[int]]:
    known = (snapshot.players.get(player) for player in players)
    users = [player.user_id for player in known if player and player.user_id]
    return " ".join(f"<@{user}>" for user in users), users


def to_organizers(league: League, words: str) -> Message:
    """Pings the organizer role, or else whoever created the league."""
    if role := league.organizer_role_id:
        return Message(f"<@&{role}>: {words}", ping_roles=[role])
    if not league.created_by:  # the host has erased them
        return Message(f"Organizers: {words}")
    return Message(f"Organizers (<@{league.created_by}>): {words}", ping_users=[league.created_by])


def ratings_set(snapshot: Snapshot, revision: int) -> Message | None:
    made = [each for each in snapshot.facts.set_ratings if each.revision == revision]
    lines = [
        f"{text.bold(snapshot, each.player_id)}: {each.kind} rating {text.trimmed(each.rating)}"
        for each in made[:15]
    ]
    if len(made) > 15:
        lines.append(f"…and {len(made) - 15} more, on the timeline in /rating.")
    league = text.escape(snapshot.league.name)
    return Message("\n".join([f"Set by an organizer in {league}:", *lines])) if made else None


def _match(card: Card) -> str:
    result, league = card.result, card.snapshot.league
    label = f"match #{result.game.id}"
    if result.card_message_id:
        place = f"{league.guild_id}/{result.card_channel_id}/{result.card_message_id}"
        label = f"[{label}](https://discord.com/channels/{place})"
    return f"{label} in {text.escape(league.name)} ({text.sentence(card.snapshot, result.game)})"
