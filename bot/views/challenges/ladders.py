"""What is said about a challenge ladder: places at stake, forfeits, absences and settings."""

from bot.league.base.timestamps import timestamp
from bot.queries.challenges.card import ChallengeCard, OnLadder
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.kinds.challenge_ladder import ChallengeLadder
from bot.rules.errors import Refusal
from bot.views import text
from bot.views.competitions.wording import named, ordinal
from bot.views.message import Message, embed


def stake_line(card: ChallengeCard, ladder: OnLadder) -> str:
    challenger, (own, other) = text.bold(card.info, card.challenger), ladder.places
    if not (own and other):
        return ""
    if own < other:
        return f"{challenger} is above already, so only a loss changes the places."
    return f"With a win, {challenger} goes from {ordinal(own)} to {ordinal(other)}."


def places_line(card: ChallengeCard, ladder: OnLadder) -> str:
    places = zip(ladder.places, ladder.challenge.players, strict=False)
    now = sorted((place, player) for place, player in places if place)
    each = (f"{text.bold(card.info, player)} is {ordinal(place)}" for place, player in now)
    return f"{text.listed(each)}." if now else ""


def forfeit_line(card: ChallengeCard, ladder: OnLadder) -> str:
    who = text.names(card.info, list(ladder.missed))
    if ladder.missed[1:]:
        return f"{who} both forfeit, so nobody moves."
    if ladder.challenge.is_forfeit and ladder.missed == (card.opponent,):
        did = "declined" if ladder.challenge.step == "declined" else "did not answer"
        return f"{who} {did}, and forfeits."
    return f"{who} forfeits."


def away_message(edition: Edition, player: int) -> Message:
    facts = edition.ladder
    ends = max((each.ends for each in facts.aways if each.player == player), default=0)
    if ends <= facts.as_of:
        return Message(f"You are back on {named(edition)}.")
    return Message(
        f"You are away from {named(edition)} until {timestamp(ends)}, and keep your place. "
        "Challenges already made still stand. /challenge away:0 brings you back sooner."
    )


def join_line(edition: Edition) -> str:
    return f"You are not on {named(edition)}. /join starts at the bottom, and then you can climb."


def rules_message(edition: Edition) -> Message:
    rules = edition.definition.stages[0]
    if not isinstance(rules, ChallengeLadder):
        raise Refusal(f"{edition.name} is not a challenge ladder.")
    slip = f"{text.count(rules.slip_places, 'place')} after {text.count(rules.idle_days, 'day')}"
    lines = [
        f"A player challenges up to {text.count(rules.reach, 'place')} above.",
        f"{text.count(rules.answer_days, 'day')} to answer, and {rules.play_days} to play.",
        f"Declining or not answering is {'a' if rules.forfeits else 'no'} forfeit.",
        f"{text.count(rules.waiting, 'challenge')} may wait behind another.",
        f"A pair wait {text.count(rules.rematch_days, 'day')} to meet again.",
        f"A player can be away for {text.count(rules.away_days, 'day')} a quarter.",
        f"An idle player slips {slip}." if rules.idle_days else "Idle players don't slip.",
    ]
    return Message(embed=embed(f"The rules of {text.escape(edition.name)}", lines))
