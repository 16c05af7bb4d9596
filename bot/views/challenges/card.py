"""A challenge's public card, and what is said when it is made or answered."""

from discord import ButtonStyle

from bot.league.base.timestamps import relative_timestamp, timestamp
from bot.league.meetings.matchups import challenge_key, fixture_key
from bot.queries.challenges.card import ChallengeCard
from bot.rules.challenges import Status
from bot.rules.competitions.challenge_ladder.facts import LadderChallenge
from bot.rules.game import FixtureId
from bot.views import text
from bot.views.challenges.ladders import forfeit_line, places_line, stake_line
from bot.views.competitions.pings import mention
from bot.views.competitions.wording import named
from bot.views.meetings import schedule_button
from bot.views.message import AMBER, GREEN, GREY, Button, Message, embed
from bot.views.ratings.versus import add_stakes, chance_lines
from bot.views.results.notices import to_organizers

_COLOURS = {Status.OPEN: AMBER, Status.ACCEPTED: GREEN}


def challenge_card(card: ChallengeCard) -> Message:
    info, is_open = card.info, card.status is Status.OPEN
    lines = [status_line(card)]
    if card.ladder and card.status.is_live:
        lines.append(stake_line(card, card.ladder))
    if card.versus:
        lines += ["", *chance_lines(card.versus)]
    colour = _COLOURS.get(card.status, GREY)
    made = embed(f"Challenge: {card.status}", lines, info.league.name, colour)
    if card.versus:
        add_stakes(made, card.versus)
    opponent = mention(info, card.opponent) if is_open else text.bold(info, card.opponent)
    verb = "challenges" if card.status.is_live else "challenged"
    return Message(
        f"⚔️ {text.bold(info, card.challenger)} {verb} {opponent}{_where(card)}.",
        made,
        [buttons_of(card)],
        ping_users=info.accounts_of(card.opponent) if is_open else (),
    )


def buttons_of(card: ChallengeCard) -> list[Button]:
    cancel = answer_button(card, "Call off", "cancel")
    if card.status is Status.OPEN:
        accept = answer_button(card, "Accept", "accept")._replace(style=ButtonStyle.success)
        decline = answer_button(card, "Decline", "decline")
        if card.ladder and card.ladder.declining_forfeits:
            decline = decline._replace(action="decline-challenge", args=card.id)
        return [accept, decline, cancel]
    if card.status in (Status.WAITING, Status.OVERDUE):
        return [cancel]
    if card.status is not Status.ACCEPTED:
        return []
    edition, number = card.id
    subject = fixture_key(FixtureId(edition, 0, number, 0)) if edition else challenge_key(number)
    return [schedule_button(card.info.league.id, subject), cancel]


def answer_button(card: ChallengeCard, label: str, answer: str) -> Button:
    return Button(label, card.info.league.id, "answer-challenge", (*card.id, answer))


def status_line(card: ChallengeCard) -> str:
    opponent = text.bold(card.info, card.opponent)
    due = f"{timestamp(card.due_at)} ({relative_timestamp(card.due_at)})"
    match card.status:
        case Status.WAITING:
            return f"It waits behind another challenge to {opponent}. Don't play it until it opens."
        case Status.OPEN if card.ladder and card.ladder.declining_forfeits:
            return f"{opponent} must accept by {due}, or forfeit."
        case Status.OVERDUE:
            return "It was not played in time, and is with the organizers. A result still counts."
        case Status.FORFEITED if card.ladder:
            return forfeit_line(card, card.ladder)
        case Status.OPEN:
            return f"{opponent} can answer until {due}."
        case Status.ACCEPTED:
            return f"{opponent} has accepted. Play by {due}, and then /report the result."
        case Status.PLAYED:
            return f"It has been played: see match #{card.match}."
        case Status.DECLINED:
            return f"{opponent} declined."
        case Status.EXPIRED:
            return "It has expired without a game."
    return "It was called off."


def news_of(card: ChallengeCard) -> Message | None:
    """Editing a card notifies nobody, so the challenger is told of an answer."""
    info, ladder = card.info, card.ladder
    if ladder and card.status is Status.OPEN and (what := _why_asked_again(ladder.challenge)):
        return Message(
            f"{mention(info, card.opponent)}, the challenge from {text.bold(info, card.challenger)}"
            f"{_where(card)} {what}. {status_line(card)}",
            buttons=[buttons_of(card)],
            ping_users=info.accounts_of(card.opponent),
        )
    if ladder and card.status is Status.PLAYED:
        places = places_line(card, ladder)
        return Message(f"🪜 {named(ladder.edition)}: Match #{card.match} counts. {places}")
    if ladder and card.status is Status.FORFEITED:
        pair = card.challenger, card.opponent
        return Message(
            f"🪜 {named(ladder.edition)}, {' v '.join(mention(info, each) for each in pair)}: "
            f"{status_line(card)} {places_line(card, ladder)}",
            ping_users=[user for each in pair for user in info.accounts_of(each)],
        )
    # Its maker may be waiting for a turn that will not come.
    is_dropped = ladder and ladder.challenge.has_waited and card.status is Status.CANCELLED
    if not (is_dropped or card.status in (Status.ACCEPTED, Status.DECLINED)):
        return None
    return Message(
        f"{mention(card.info, card.challenger)}, about your challenge: {status_line(card)}",
        buttons=[buttons_of(card)[:1]],
        ping_users=card.info.accounts_of(card.challenger),
    )


def _why_asked_again(challenge: LadderChallenge) -> str:
    if challenge.is_extended:
        return "has another day, since I was out of reach"
    return "is now open" if challenge.has_waited else ""


def overdue_notice(card: ChallengeCard) -> Message:
    info, pair = card.info, (card.challenger, card.opponent)
    message = to_organizers(
        info.league,
        f"{text.names(info, list(pair))} had until {timestamp(card.due_at)} to play their "
        f"challenge{_where(card)}, and no result is confirmed. A result counts until you rule.",
    )
    labels = (f"{text.clip(info.name(player), 30)} forfeits" for player in pair)
    rulings = [
        Button(label, info.league.id, "forfeit-challenge", (*card.id, seat))
        for seat, label in enumerate(labels)
    ]
    message.buttons = [[*rulings, answer_button(card, "Call off", "cancel")]]
    return message


def decline_question(card: ChallengeCard) -> Message:
    if card.status is not Status.OPEN or not card.ladder:
        return answered_message(card)
    sure = answer_button(card, "Decline and forfeit", "decline")
    return Message(
        f"Declining is a forfeit, and counts as a loss. {stake_line(card, card.ladder)}",
        buttons=[[sure._replace(style=ButtonStyle.danger)]],
    )


def _where(card: ChallengeCard) -> str:
    return f" on {named(card.ladder.edition, 60)}" if card.ladder else ""


def made_message(card: ChallengeCard) -> Message:
    opponent, channel = text.bold(card.info, card.opponent), card.info.league.channel_id
    return Message(f"You have challenged {opponent} in <#{channel}>. {status_line(card)}")


def answered_message(card: ChallengeCard) -> Message:
    pair = " v ".join(text.bold(card.info, each) for each in (card.challenger, card.opponent))
    return Message(f"{pair}: {status_line(card)}", buttons=[buttons_of(card)])
