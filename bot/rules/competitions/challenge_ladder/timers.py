"""What happens on a challenge ladder by itself: forfeits, waiting challenges and slips."""

from collections import defaultdict
from collections.abc import Collection

from bot.rules.competitions.challenge_ladder import moves
from bot.rules.competitions.challenge_ladder.facts import Slip
from bot.rules.competitions.challenge_ladder.places import full_order
from bot.rules.competitions.challenge_ladder.state import LadderState, ladder_of, running_ladder
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.engine import play
from bot.rules.competitions.state import EditionState
from bot.rules.game import DAY, FixtureId


def next_due(state: EditionState) -> int | None:
    """When `catch_up` next has something to do. It can be in the past."""
    if (ladder := running_ladder(state)) is None:
        return None
    facts = ladder.facts
    if _ready(ladder) or _settled_unanswered(ladder):
        return 0
    times = [each.due_at for each in ladder.in_time.values() if each.step != "waiting"]
    times += [each.ends for each in facts.aways if each.ends > facts.as_of]
    times += _idle_at(state.edition, ladder, counts_slips=True).values()
    return min(times, default=None)


def catch_up(state: EditionState, now: int, reported: Collection[FixtureId]) -> Edition:
    """`reported` are the fixtures with an unsettled report, which is as good as accepting."""

    def replayed(edition: Edition) -> LadderState:
        return ladder_of(play(edition, state.games).stages[0])

    edition = state.edition.changed(ladder=state.edition.ladder.changed(as_of=now))
    ladder = replayed(edition)
    for number in _settled_unanswered(ladder):
        edition = moves.accept(edition, ladder, number, now)
    for number, each in ladder.live.items():
        if each.step == "open" and each.due_at <= now:
            if ladder.fixtures[number].id in reported:
                edition = moves.accept(edition, ladder, number, now)
            else:
                edition = moves.turn_down(edition, ladder, number, "expired", each.due_at)
    while ready := _ready(ladder := replayed(edition)):
        for number in ready:
            if _is_pointless(ladder, number):
                edition = moves.cancel(edition, number, now)
            else:
                due_at = now + ladder.rules.answer_days * DAY
                edition = moves.changed(edition, number, step="open", due_at=due_at)
    slips = [*edition.ladder.slips, *_slips(edition, ladder, now)]
    return edition.changed(ladder=edition.ladder.changed(slips=slips))


def _settled_unanswered(ladder: LadderState) -> list[int]:
    """These count as accepted, so that undoing the result or the ruling makes no forfeit."""
    challenges, fixtures = ladder.facts.challenges, ladder.fixtures.items()
    return [n for n, each in fixtures if each.is_settled and challenges[n - 1].step == "open"]


def _ready(ladder: LadderState) -> list[int]:
    """The waiting challenges that have nothing left to wait for."""
    return [
        number
        for number, each in ladder.live.items()
        if each.step == "waiting"
        and (
            ladder.incoming(each.opponent)[0] == number
            or not ladder.stage.withdrawn.isdisjoint(each.players)
        )
    ]


def _is_pointless(ladder: LadderState, number: int) -> bool:
    own, other = map(ladder.places.get, ladder.live[number].players)
    return own is None or other is None or own < other


def _idle_at(edition: Edition, ladder: LadderState, counts_slips: bool) -> dict[int, int]:
    """When each player becomes idle. Time away doesn't count, and a challenge puts it off."""
    facts = ladder.facts
    if not ladder.rules.idle_days:
        return {}
    marks = [(each.player, each.at) for each in facts.joins]
    marks += [(each.player, each.at) for each in facts.slips if counts_slips]
    for each in ladder.stage.fixtures:
        marks += [(p, each.settled_at or 0) for p in each.players if not each.missed_by(p)]
    last = dict.fromkeys(ladder.stage.seeds, edition.entered_at or edition.started_at or 0)
    for player, at in marks:
        last[player] = max(last[player], at)
    extra: dict[int, int] = defaultdict(lambda: ladder.rules.idle_days * DAY)
    for away in facts.aways:
        extra[away.player] += away.time_between(last[away.player], away.ends)
    busy = {player for each in ladder.in_time.values() for player in each.players}
    return {player: last[player] + extra[player] for player in ladder.places if player not in busy}


def _slips(edition: Edition, ladder: LadderState, now: int) -> list[Slip]:
    """From the bottom up. Nobody slips below a player who is idle too."""
    due, idle = (
        {player for player, at in _idle_at(edition, ladder, counts_slips).items() if at <= now}
        for counts_slips in (True, False)
    )
    skipped = {*ladder.stage.withdrawn, *ladder.away(now)}
    order, slips = list(full_order(ladder.stage)), []
    for player in [each for each in reversed(order) if each in due]:
        place, down = order.index(player), 0
        below = [each for each in order[place + 1 :] if each not in skipped]
        for other in below[: ladder.rules.slip_places]:
            if other in idle:
                break
            down = order.index(other) - place
        order.insert(place + down, order.pop(place))
        slips.append(Slip(player=player, at=now, places=down))
    return slips
