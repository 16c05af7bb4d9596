"""A challenge's public card, and what is said when it is made or answered."""

from discord import ButtonStyle

from bot.league.base.timestamps import relative_timestamp, timestamp
from bot.league.meetings.matchups import challenge_key, fixture_key
from bot.queries.challenges.card import ChallengeCard
from bot.rules.challenges import Status
from bot.rules.game import FixtureId
from bot.views import text
from bot.views.competitions.pings import mention
from bot.views.meetings import schedule_button
from bot.views.message import AMBER, GREEN, GREY, Button, Message, embed
from bot.views.ratings.versus import add_stakes, chance_lines

_COLOURS = {Status.OPEN: AMBER, Status.ACCEPTED: GREEN}


def challenge_card(card: ChallengeCard) -> Message:
    info, is_open = card.info, card.status is Status.OPEN
    lines = [status_line(card)]
    if card.versus:
        lines += ["", *chance_lines(card.versus)]
    colour = _COLOURS.get(card.status, GREY)
    made = embed(f"Challenge: {card.status}", lines, info.league.name, colour)
    if card.versus:
        add_stakes(made, card.versus)
    opponent = mention(info, card.opponent) if is_open else text.bold(info, card.opponent)
    verb = "challenges" if card.status.is_live else "challenged"
    return Message(
        f"⚔️ {text.bold(info, card.challenger)} {verb} {opponent}.",
        made,
        [buttons_of(card)],
        ping_users=info.accounts_of(card.opponent) if is_open else (),
    )


def buttons_of(card: ChallengeCard) -> list[Button]:
    cancel = answer_button(card, "Call off", "cancel")
    if card.status is Status.OPEN:
        accept = answer_button(card, "Accept", "accept")._replace(style=ButtonStyle.success)
        return [accept, answer_button(card, "Decline", "decline"), cancel]
    if card.status is not Status.ACCEPTED:
        return []
    edition, number = card.id
    subject = fixture_key(FixtureId(edition, 0, number, 0)) if edition else challenge_key(number)
    return [schedule_button(card.info.league.id, subject), cancel]


def answer_button(card: ChallengeCard, label: str, answer: str) -> Button:
    return Button(label, card.info.league.id, "answer-challenge", (*card.id, answer))


def status_line(card: ChallengeCard) -> str:
    opponent = text.bold(card.info, card.opponent)
    due = f"{timestamp(card.due_at)} ({relative_timestamp(card.due_at)})" if card.due_at else ""
    match card.status:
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
    if card.status not in (Status.ACCEPTED, Status.DECLINED):
        return None
    return Message(
        f"{mention(card.info, card.challenger)}, about your challenge: {status_line(card)}",
        ping_users=card.info.accounts_of(card.challenger),
    )


def made_message(card: ChallengeCard) -> Message:
    opponent, channel = text.bold(card.info, card.opponent), card.info.league.channel_id
    return Message(f"You have challenged {opponent} in <#{channel}>. {status_line(card)}")


def answered_message(card: ChallengeCard) -> Message:
    pair = " v ".join(text.bold(card.info, each) for each in (card.challenger, card.opponent))
    return Message(f"{pair}: {status_line(card)}", buttons=[buttons_of(card)])
