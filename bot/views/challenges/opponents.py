"""/challenge without an opponent, and the answers about a player's own settings."""

from bot.queries.challenges.opponents import ACTIVE_DAYS, Opponents
from bot.views import text
from bot.views.challenges.card import status_line
from bot.views.message import Button, Message, add_field, dotted, embed

MOST_LIVE = 5


def opponents_message(found: Opponents) -> Message:
    info, league_id = found.info, found.info.league.id
    lines = [
        dotted(
            text.bold(info, each.player),
            f"you are {text.percent(each.win_chance)} to win",
            "met lately" * each.met_lately,
        )
        for each in found.suggestions
    ] or [
        f"Nobody who has played in the last {ACTIVE_DAYS} days is free. "
        "Pick any member in the opponent option."
    ]
    if found.is_switched_off:
        lines += ["", "You have switched challenges off. /challenge allow:True takes them again."]
    made = embed("Who to challenge", lines, info.league.name)
    picks = [
        Button(f"Challenge {text.clip(info.name(player), 30)}", league_id, "challenge", (0, player))
        for player, *_ in found.suggestions
    ]
    own, opens = [], []
    for card in found.live[:MOST_LIVE]:
        is_own = card.challenger == found.asker
        way, other = ("To", card.opponent) if is_own else ("From", card.challenger)
        own.append(f"{way} {text.bold(info, other, 20)}: {status_line(card)}")
        label = f"{way} {text.clip(info.name(other), 20)}"
        opens.append(Button(label, league_id, "show-challenge", card.id))
    add_field(made, "Your challenges", own)
    return Message(embed=made, buttons=[picks, opens])


def allowed_message(is_allowed: bool) -> Message:
    if is_allowed:
        return Message("You can be challenged again.")
    return Message(
        "Challenges to you are off, except on a ladder that you have joined. "
        "/challenge allow:True switches them on."
    )
