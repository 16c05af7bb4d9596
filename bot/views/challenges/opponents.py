"""/challenge without an opponent, and the answers about a player's own settings."""

from bot.queries.challenges.opponents import ACTIVE_DAYS, Opponents
from bot.rules.competitions.challenge_ladder.moves import Bar
from bot.views import text
from bot.views.challenges.card import status_line
from bot.views.challenges.ladders import join_line
from bot.views.competitions.wording import ordinal
from bot.views.message import Button, Message, add_field, dotted, embed

MOST_LIVE, MOST_LADDERS = 5, 3

_BARS = {
    Bar.AWAY: "you are away",
    Bar.HAS_ONE_OUT: "once your challenge is settled",
    Bar.UNSETTLED: "you have a challenge to settle",
    Bar.MET_LATELY: "met too lately",
    Bar.SHIELDED: "has enough challenges",
}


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
    if found.ladders and not found.suggestions:
        lines = []
    if found.to_join:
        lines += ["", join_line(found.to_join)]
    if found.is_switched_off:
        lines += ["", "You have switched challenges off. /challenge allow:True takes them again."]
    made = embed("Who to challenge", () if found.ladders else lines, info.league.name)
    picks = [
        Button(f"Challenge {text.clip(info.name(player), 30)}", league_id, "challenge", (0, player))
        for player, *_ in found.suggestions
    ]
    climbs = []
    for edition, own_place, targets, _ in found.ladders[:MOST_LADDERS]:
        rows, row = [], []
        for player, place, bar in targets:
            why_not = _BARS.get(bar) if bar else None
            rows.append(dotted(f"{ordinal(place)} {text.bold(info, player)}", why_not))
            if bar is None:
                label = f"Challenge {text.clip(info.name(player), 30)} ({ordinal(place)})"
                row.append(Button(label, league_id, "challenge", (edition.id, player)))
        heading = f"{text.one_line(edition.name, 60)}: you are {ordinal(own_place)}"
        add_field(made, heading, rows or ["There is nobody above you to challenge."])
        climbs.append([*row, Button("Ladder rules", league_id, "ladder-rules", (edition.id,))])
    add_field(made, "For a friendly", lines if found.ladders else ())
    own, opens = [], []
    for card in found.live[:MOST_LIVE]:
        is_own = card.challenger == found.asker
        way, other = ("To", card.opponent) if is_own else ("From", card.challenger)
        own.append(f"{way} {text.bold(info, other, 20)}: {status_line(card)}")
        label = f"{way} {text.clip(info.name(other), 20)}"
        opens.append(Button(label, league_id, "show-challenge", card.id))
    add_field(made, "Your challenges", own)
    return Message(embed=made, buttons=[*climbs, picks, opens])


def allowed_message(is_allowed: bool) -> Message:
    if is_allowed:
        return Message("You can be challenged again.")
    return Message(
        "Challenges to you are off, except on a ladder that you have joined. "
        "/challenge allow:True switches them on."
    )
