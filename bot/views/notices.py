"""What the bot says, unasked, about a report."""

from bot.league.lookups import Card
from bot.league.snapshot import Snapshot
from bot.store.leagues import League
from bot.store.results import OPEN, Result, State
from bot.views import text
from bot.views.message import Button, Message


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


def expiry_for_reporter(card: Card) -> Message | None:
    reporter = card.snapshot.players[card.result.game.first].user_id
    if card.result.state is State.CONFIRMED:
        news = "got no answer, so it has been confirmed. If it is wrong, use /dispute."
    elif card.result.state is State.EXPIRED:
        news = "got no answer and has expired. Your opponent or an organizer can still confirm it."
    else:
        return None
    return (
        Message(f"<@{reporter}>, {_match(card)} {news}", ping_users=[reporter])
        if reporter
        else None
    )


def for_organizers(card: Card) -> Message | None:
    """Nothing, once the matter has been settled."""
    result, league = card.result, card.snapshot.league
    if result.state is State.EXPIRED:
        news = "has expired with no answer"
    elif result.state is State.DISPUTED:
        news = "is disputed"
    elif result.state is State.CONFIRMED and result.complaint:
        news = "is confirmed, but a player disputes it"
    elif result.state is State.CONFIRMED and league.auto_confirm and result.is_reminded:
        # There is nothing for them to do, so nobody is pinged.
        return Message(f"Organizers: {_match(card)} got no answer, and was confirmed by itself.")
    else:
        return None
    reason = f"\nReason: {text.one_line(result.complaint, 300)}" if result.complaint else ""
    message = to_organizers(league, f"{_match(card)} {news}.{reason}")
    message.buttons = [ruling_buttons(result)]
    return message


def to_organizers(league: League, words: str) -> Message:
    """Pings the organizer role, or else whoever created the league."""
    if role := league.organizer_role_id:
        return Message(f"<@&{role}>: {words}", ping_roles=[role])
    if not league.created_by:  # the host has erased them
        return Message(f"Organizers: {words}")
    return Message(f"Organizers (<@{league.created_by}>): {words}", ping_users=[league.created_by])


def ruling_buttons(result: Result, *args: object) -> list[Button]:
    number, league_id = result.game.id, result.league_id
    if result.state not in OPEN:
        return [Button(f"#{number} stands", league_id, "resolve", (number, 1, *args))]
    return [
        Button(f"Confirm #{number}", league_id, "resolve", (number, 1, *args)),
        Button(f"Cancel #{number}", league_id, "resolve", (number, 0, *args)),
    ]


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
