"""What happens on a challenge ladder by itself: forfeits, waiting challenges and slips."""

from collections.abc import Collection

from bot.rules.competitions.challenge_ladder import moves
from bot.rules.competitions.challenge_ladder.state import LadderState, ladder_of, running_ladder
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.engine import play
from bot.rules.competitions.kinds.challenge_ladder import replay
from bot.rules.competitions.state import EditionState
from bot.rules.game import DAY, HOUR, FixtureId

EXTRA_TIME = DAY


def next_due(state: EditionState) -> int | None:
    """When `catch_up` next has something to do. It can be in the past."""
    if (ladder := running_ladder(state)) is None:
        return None
    facts = ladder.facts
    if _ready(ladder) or _settled_unanswered(ladder):
        return 0
    times = [each.due_at for each in ladder.in_time.values() if each.step != "waiting"]
    times += [each.ends for each in facts.aways if each.ends > facts.as_of]
    times += filter(None, [replay(ladder.stage).next_slip_at])
    return min(times, default=None)


def catch_up(
    state: EditionState,
    now: int,
    reported: Collection[FixtureId] = (),
    listening_since: int = 0,
    unposted: Collection[int] = (),
) -> Edition:
    """`reported` are the fixtures with an unsettled report, which is as good as accepting.

    A player gets more time to answer if the bot was cut off near the deadline, or has not posted
    the challenge.
    """

    def replayed(edition: Edition) -> LadderState:
        return ladder_of(play(edition, state.games).stages[0])

    edition = state.edition.changed(ladder=state.edition.ladder.changed(as_of=now))
    ladder = replayed(edition)
    for number in _settled_unanswered(ladder):
        edition = moves.accept(edition, ladder, number, now)
    for number, each in ladder.live.items():
        if each.step == "open" and each.due_at <= now:
            # The margin counts once, or a connection that often drops would stop all forfeits.
            was_deaf = listening_since >= each.due_at - (0 if each.is_extended else HOUR)
            if ladder.fixtures[number].id in reported:
                edition = moves.accept(edition, ladder, number, now)
            elif was_deaf or number in unposted:
                edition = moves.changed(edition, number, due_at=now + EXTRA_TIME, is_extended=True)
            else:
                edition = moves.turn_down(edition, ladder, number, "expired", each.due_at)
    while ready := _ready(ladder := replayed(edition)):
        for number in ready:
            if _is_pointless(ladder, number):
                edition = moves.cancel(edition, number, now)
            else:
                due_at = now + ladder.rules.answer_days * DAY
                edition = moves.changed(edition, number, step="open", due_at=due_at)
    return edition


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
