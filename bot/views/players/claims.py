"""A member's claim to be a player: the names offered, the organizers' question and the verdict."""

from dataclasses import replace

from discord import ButtonStyle

from bot.league.players.claiming import Offer
from bot.queries.base import LeagueInfo
from bot.queries.players import PlayerSummary
from bot.store.claims import Claim
from bot.store.players import Player
from bot.views import text
from bot.views.message import Button, Message
from bot.views.players.links import summary_line
from bot.views.results.notices import to_organizers

ROW = 5
MOST_BUTTONS = 4 * ROW


def with_offer(answer: Message, league_id: int, offer: Offer) -> Message:
    shown = offer.likely[:ROW]
    if len(offer.everyone) <= ROW:
        shown += [player for player in offer.everyone if player not in shown]
    others = [Button("No, I'm new here", league_id, "claim-none")]
    if len(shown) < len(offer.everyone):
        label = "Another name…" if shown else "Find my name…"
        others.insert(0, Button(label, league_id, "claim-browse", (0, len(offer.everyone))))
    question = (
        "**Are you one of these?** This league has players who aren't tied to an account yet. "
        "Pick yourself, and their record becomes yours once an organizer approves."
    )
    names = [_pick(league_id, player, player in offer.likely) for player in shown]
    return replace(
        answer,
        content=f"{answer.content}\n\n{question}".strip(),
        buttons=[*answer.buttons, names, others],
    )


def name_browser(league_id: int, everyone: list[Player], start: int, end: int) -> Message:
    """Shows names, or ranges of names if there are too many. Two presses reach any of 400."""
    names = everyone[start:end]
    if len(names) <= MOST_BUTTONS:
        words, buttons = "Which one is you?", [_pick(league_id, player) for player in names]
    else:
        words, size = "Where in the alphabet is your name?", max(15, -(-len(names) // MOST_BUTTONS))
        buttons = [
            Button(
                " – ".join(text.clip(p.name, 12) for p in (names[at], names[at : at + size][-1])),
                league_id,
                "claim-browse",
                (start + at, start + min(at + size, len(names))),
            )
            for at in range(0, len(names), size)
        ]
    last_row = [Button("I'm not here", league_id, "claim-none")]
    if len(names) < len(everyone):
        last_row.insert(0, Button("◀ All names", league_id, "claim-browse", (0, len(everyone))))
    rows = [buttons[at : at + ROW] for at in range(0, len(buttons), ROW)]
    return Message(words, buttons=[*rows, last_row])


def claimed_message(info: LeagueInfo, claim: Claim) -> Message:
    other = Button("Pick another name", info.league.id, "claim-browse", (0, len(info.players)))
    return Message(
        f"The organizers have been asked whether you are {_player(info, claim)}. "
        "Keep playing meanwhile: your games will be added to that record.",
        buttons=[[other]],
    )


def claim_for_organizers(info: LeagueInfo, claim: Claim, claimed: PlayerSummary) -> Message:
    league = info.league
    message = to_organizers(
        league,
        f"{text.one_line(claim.user_name, 40)} (<@{claim.user_id}>) says they are this player in "
        f"{text.escape(league.name)}:\n{summary_line(info, claimed)}",
    )
    message.buttons = [
        [
            Button("Approve", league.id, "claim-approve", (claim.id,), ButtonStyle.success),
            Button("Decline", league.id, "claim-decline", (claim.id,)),
        ]
    ]
    return message


def settled_claim(info: LeagueInfo, claim: Claim | None) -> Message:
    """Replaces the question to organizers once the claim is settled."""
    league = text.escape(info.league.name)
    if claim is None:
        return Message(f"A claim to a player in {league} has lapsed.")
    return Message(
        f"The claim of {text.one_line(claim.user_name, 40)} to be {_player(info, claim)} "
        f"in {league} was {claim.state}."
    )


def verdict_message(info: LeagueInfo, claim: Claim) -> Message:
    who, league = _player(info, claim), text.escape(info.league.name)
    if claim.state == "approved":
        news = f"you are now {who} in {league}. /rating has your whole record."
    else:
        news = f"the organizers did not link you to {who} in {league}. Your own games still count."
    return Message(f"<@{claim.user_id}>, {news}", ping_users=[claim.user_id])


def _player(info: LeagueInfo, claim: Claim) -> str:
    return text.bold(info, claim.player_id or 0)


def _pick(league_id: int, player: Player, is_likely: bool = False) -> Button:
    style = ButtonStyle.primary if is_likely else ButtonStyle.secondary
    return Button(text.clip(player.name, 40), league_id, "claim", (player.id,), style)
