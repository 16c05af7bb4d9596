"""Reminders, and notices of disputes, expiries and rulings."""

from collections.abc import Mapping

from bot.league.base.timestamps import timestamp
from bot.queries.results.match import Match
from bot.store.leagues import League
from bot.store.proofs import Proof
from bot.store.results import State
from bot.views import text
from bot.views.message import Message, in_rows
from bot.views.results.card import CROSS, TICK, answer_buttons, mentions
from bot.views.results.disputes import (
    details_button,
    player_buttons,
    proof_files,
    proofs_line,
    ruling_buttons,
    statements,
)
from bot.views.results.line_up import fitting, length


def notices_of(
    match: Match, proofs: Mapping[int | None, Proof], is_auto_confirmed: bool = False
) -> dict[str, tuple[int, Message]]:
    """The notices that a result should have as it stands: by kind, the channel and the message.

    Where organizers are told in the players' channel, one notice serves both.
    """
    result, league = match.result, match.info.league
    if result.state is State.PENDING:
        return _while_pending(match)
    if not (found := _news(match, is_auto_confirmed)):
        return {}
    kind, news, advice, players = found
    mentioned, users = mentions(match.info, players)
    headline, said = f"{_link(match)} {news}.", statements(match.info, result)
    proofs = {} if kind == "auto-confirmed" else proofs
    ending = proofs_line(match.info, proofs)
    shown = fitting(said, 1900 - length("".join([headline, mentioned, advice, *ending])))
    words = "\n".join([headline, *shown, *ending])
    if kind == "auto-confirmed":  # there is nothing for organizers to do, so they aren't pinged
        organizers, buttons = Message(f"Organizers: {words}"), []
    else:
        organizers, buttons = to_organizers(league, words), [player_buttons(result)]
        more = [details_button(result)] if shown != said else []
        organizers.buttons = in_rows([*ruling_buttons(match.info, result)[:14], *more], 5)
        organizers.attachments = proof_files(match.info, result, proofs)
    if users and league.organizers_channel == league.channel_id:
        organizers.content += f"\n{mentioned}: {advice}"
        organizers.ping_users = [*dict.fromkeys([*organizers.ping_users, *users])]
        organizers.buttons += buttons if kind == "flagged" else []
    elif users:
        own = Message(
            f"{mentioned}, {_link(match)} {news}: {advice}", None, buttons, ping_users=users
        )
        return {
            f"{kind} players": (league.channel_id, own),
            f"{kind} organizers": (league.organizers_channel, organizers),
        }
    return {f"{kind} organizers": (league.organizers_channel, organizers)}


def _while_pending(match: Match) -> dict[str, tuple[int, Message]]:
    result, league, wanted = match.result, match.info.league, {}
    if result.is_reminded and (reminder := _reminder(match)):
        wanted["reminder"] = league.channel_id, reminder
    unlinked = match.awaited_without_accounts
    if match.needs_organizer or (unlinked and result.is_reminded):
        ask = to_organizers(
            league,
            f"{_link(match)} waits for {text.names(match.info, unlinked)} (no Discord account). "
            f"Answer for them here, or with {TICK} or {CROSS} on its card.",
        )
        ask.buttons = [answer_buttons(result)]
        wanted["no account"] = league.organizers_channel, ask
    return wanted


def _reminder(match: Match) -> Message | None:
    mentioned, users = mentions(match.info, match.awaited)
    if not users:
        return None
    fate = "is confirmed by itself" if match.info.league.auto_confirm else "expires"
    return Message(
        f"{mentioned}, a reminder: {_link(match)} is waiting for your answer. "
        f"Without one it {fate} <t:{match.expires_at}:R>.",
        buttons=[answer_buttons(match.result)],
        ping_users=users,
    )


def _news(match: Match, is_auto_confirmed: bool) -> tuple[str, str, str, list[int]] | None:
    """A notice's kind, what has happened, what the players can do, and which of them to tell."""
    result = match.result
    answered = "too few answers" if match.agreers else "no answer"
    if result.state is State.EXPIRED:
        until = timestamp(match.last_answer_at)
        who = "Your opponent" if len(result.game.players) == 2 else "The others"
        advice = f"you can cancel it. {who} can still confirm it until {until}."
        return "expired", f"has expired with {answered}", advice, [match.reporter]
    if result.state is State.DISPUTED:
        advice = "cancel it if it is wrong, or give your side with /dispute."
        return "disputed", "is disputed", advice, [match.reporter]
    if result.state is not State.CONFIRMED:
        return None
    if result.complaint:
        # Whoever flagged it first knows. The other player may have something to add.
        first = result.statements[0].player_id if result.statements else None
        others = [player for player in result.game.players if player != first]
        advice = "it counts until an organizer rules. You can give your side with /dispute."
        return "flagged", "is confirmed, but a player disputes it", advice, others
    if is_auto_confirmed:
        news = f"got {answered}, and was confirmed by itself"
        return "auto-confirmed", news, "if it is wrong, use /dispute.", [match.reporter]
    return None


def settled(match: Match) -> Message:
    """What a notice becomes once there is nothing left to do on it."""
    return Message(f"Nothing more is needed here: {_link(match)} is now {match.result.state}.")


def ruling_for_players(
    match: Match, verb: str, reason: str | None, players: list[int]
) -> Message | None:
    mentioned, users = mentions(match.info, players)
    why = f"\nWhy: {text.one_line(reason, 300)}" if reason else ""
    words = f"{mentioned}, an organizer has {verb} {_link(match)}.{why}"
    return Message(words, ping_users=users) if users else None


def to_organizers(league: League, words: str) -> Message:
    """Pings the organizer role, or else whoever created the league."""
    if role := league.organizer_role_id:
        return Message(f"<@&{role}>: {words}", ping_roles=[role])
    if not league.created_by:  # the host has erased them
        return Message(f"Organizers: {words}")
    return Message(f"Organizers (<@{league.created_by}>): {words}", ping_users=[league.created_by])


def _link(match: Match) -> str:
    result, league = match.result, match.info.league
    label = f"match #{result.game.id}"
    if result.card_message_id:
        place = f"{league.guild_id}/{result.card_channel_id}/{result.card_message_id}"
        label = f"[{label}](https://discord.com/channels/{place})"
    return f"{label} in {text.escape(league.name)} ({text.sentence(match.info, result.game)})"
