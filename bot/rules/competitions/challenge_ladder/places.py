"""Replays a challenge ladder's places from its facts and its settled fixtures."""

from collections import Counter

from bot.rules.competitions.challenge_ladder.facts import Join, Slip
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.stages import StageState
from bot.rules.once import kept_with_subject


@kept_with_subject
def full_order(stage: StageState) -> list[int]:
    """Best first. Those who have withdrawn are still where they were, in case that is undone."""
    order = list(stage.seeds)
    for event in _events(stage):
        if isinstance(event, Fixture):
            assert event.winner is not None and event.loser is not None
            # Whatever the gap: a correction may have widened it, or turned it around.
            won, lost = order.index(event.winner), order.index(event.loser)
            order.insert(min(won, lost), order.pop(won))
        else:
            place = order.index(event.player)
            down = event.places if isinstance(event, Slip) else len(order)
            order.insert(place + down, order.pop(place))
    return order


def ladder_places(stage: StageState) -> dict[int, int]:
    """Best first, with those who have withdrawn last."""
    order = sorted(full_order(stage), key=lambda player: player in stage.withdrawn)
    return {player: place for place, player in enumerate(order, 1)}


def draws(stage: StageState) -> Counter[int]:
    drawn = (each for each in stage.fixtures if each.games and each.winner is None)
    return Counter(player for each in drawn for player in each.players)


def _events(stage: StageState) -> list[Join | Slip | Fixture]:
    """By time. Within a second: slips first, and then by match number and challenge number."""
    facts, fixtures = stage.ladder, {each.id.round: each for each in stage.fixtures}
    timed: list[tuple[tuple[int, ...], Join | Slip | Fixture]]
    timed = [((each.at,), each) for each in facts.slips]
    last_match = {0: 0}  # of the challenges up to each number
    for number, challenge in enumerate(facts.challenges, 1):
        fixture = fixtures.get(number)
        match = fixture.games[0].id if fixture and fixture.games else last_match[number - 1]
        last_match[number] = max(match, last_match[number - 1])
        if fixture and fixture.winner is not None:
            timed.append(((max(fixture.settled_at or 0, challenge.at), match, number), fixture))
    timed += [((each.at, last_match.get(each.after, 0), each.after), each) for each in facts.joins]
    return [event for _, event in sorted(timed, key=lambda each: each[0])]
