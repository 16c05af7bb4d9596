"""Replays a challenge ladder's places from its facts, and works out its slips on the way."""

from collections import defaultdict
from heapq import heappop, heappush
from typing import NamedTuple

from bot.rules.competitions.challenge_ladder.facts import IdleRule, Join
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.stages import StageState
from bot.rules.game import DAY

NEVER = 2**35

Spans = dict[int, list[tuple[int, int]]]  # by player, from when until when, the earliest first


class Slip(NamedTuple):
    player: int
    at: int


class Replay:
    """Those who have withdrawn stay in `order`, in case that is undone."""

    def __init__(self, stage: StageState, idle_rule: IdleRule) -> None:
        self.order = list(stage.seeds)  # best first
        self.slips: list[Slip] = []
        self.next_slip_at: int | None = None  # the first after the facts' `as_of`
        self._as_of = stage.ladder.as_of
        self._absences, self._challenges = _absences(stage), _challenges(stage)
        later = {each.player for each in stage.ladder.joins if each.left_at is None}
        # Each player's idle clock runs from their last game, or their last slip.
        self._since = {player: stage.started_at for player in stage.seeds if player not in later}
        self._due: dict[int, int] = {}
        self._timers: list[tuple[int, int]] = []  # a heap of `_due`, with outdated entries too
        self._idle: set[int] = set()
        # While nobody plays, the idle players' clocks stop.
        self._stopped: set[int] = set()
        self._last_activity = stage.started_at
        rules = [*stage.ladder.old_idle_rules, idle_rule]
        self._rules = iter(rules)
        self._next_rule(stage.started_at)
        for at, event in _events(stage):
            self._slip_until(at)
            if isinstance(event, Fixture):
                self._settle(event, at)
            elif isinstance(event, Join):
                self.order.remove(event.player)
                self.order.append(event.player)
                self._mark_active(event.player, at)
            else:
                self._next_rule(at)
        self._slip_until(NEVER - 1)

    def _settle(self, fixture: Fixture, at: int) -> None:
        if fixture.winner is not None and fixture.loser is not None:
            # Whatever the gap: a correction may have widened it, or turned it around.
            won, lost = self.order.index(fixture.winner), self.order.index(fixture.loser)
            self.order.insert(min(won, lost), self.order.pop(won))
        for player in fixture.players:
            if not fixture.missed_by(player):
                self._mark_active(player, at)

    def _next_rule(self, at: int) -> None:
        self._rule = next(self._rules)
        self._due.clear()
        for player, since in self._since.items():
            self._start_clock(player, since, earliest=at)

    def _mark_active(self, player: int, at: int) -> None:
        self._idle.discard(player)
        self._last_activity = at
        for each in player, *self._stopped:
            self._start_clock(each, at)
        self._stopped.clear()

    def _start_clock(self, player: int, since: int, earliest: int = 0) -> None:
        """Time away doesn't count."""
        self._since[player], due = since, since + self._rule.days * DAY
        for starts, ends in self._absences[player]:
            if starts < due:
                due += max(0, ends - max(starts, since))
        if self._rule.days:
            self._set_timer(player, max(due, earliest))

    def _set_timer(self, player: int, at: int) -> None:
        self._due[player] = at
        heappush(self._timers, (at, player))

    def _slip_until(self, time: int) -> None:
        while self._timers and (at := self._timers[0][0]) <= time and self.next_slip_at is None:
            due = self._take_due(at)
            self._idle.update(due)
            for player in sorted(due, key=self.order.index, reverse=True):
                self._slip(player, at)
                if self._last_activity > self._since[player]:
                    self._start_clock(player, at)
                else:
                    self._stopped.add(player)

    def _take_due(self, at: int) -> list[int]:
        """A player who is in a challenge is put off until just after it."""
        due = []
        while self._timers and self._timers[0][0] == at:
            if self._due.get(player := heappop(self._timers)[1]) != at:
                continue
            del self._due[player]
            if ends := [end for start, end in self._challenges[player] if start < at <= end]:
                self._set_timer(player, max(ends) + 1)
            else:
                due.append(player)
        return due

    def _slip(self, player: int, at: int) -> None:
        """Past those who are away, but never below another idle player."""
        place = to = self.order.index(player)
        left = self._rule.places
        for index, other in enumerate(self.order[place + 1 :], place + 1):
            is_absent = any(starts <= at < ends for starts, ends in self._absences[other])
            if is_absent or other not in self._since:
                continue
            if other in self._idle or not left:
                break
            to, left = index, left - 1
        if to > place and at > self._as_of:
            self.next_slip_at = at
        elif to > place:
            self.order.insert(to, self.order.pop(place))
            self.slips.append(Slip(player, at))


def _absences(stage: StageState) -> Spans:
    """The times away, and those after a withdrawal."""
    facts, spans = stage.ladder, defaultdict(list)
    found = [(each.starts, each.ends, each.player) for each in facts.aways]
    found += [(each.left_at, each.at, each.player) for each in facts.joins if each.left_at]
    found += [(at, NEVER, player) for player, at in stage.left_at]
    for starts, ends, player in sorted(found):
        spans[player].append((starts, ends))
    return spans


def _challenges(stage: StageState) -> Spans:
    """From when each was made, until it was over or overdue."""
    spans, settled = defaultdict(list), {each.id.round: each.settled_at for each in stage.fixtures}
    for number, each in enumerate(stage.ladder.challenges, 1):
        ends = NEVER if each.step == "waiting" else min(each.due_at, settled.get(number) or NEVER)
        for player in each.players:
            spans[player].append((each.at, ends))
    return spans


def _events(stage: StageState) -> list[tuple[int, Join | IdleRule | Fixture]]:
    """By time. Within a second, by match number and then challenge number."""
    facts, fixtures = stage.ladder, {each.id.round: each for each in stage.fixtures}
    timed: list[tuple[tuple[int, ...], Join | IdleRule | Fixture]]
    timed = [((each.until,), each) for each in facts.old_idle_rules]
    last_match = {0: 0}  # of the challenges up to each number
    for number, challenge in enumerate(facts.challenges, 1):
        fixture = fixtures.get(number)
        match = fixture.games[0].id if fixture and fixture.games else last_match[number - 1]
        last_match[number] = max(match, last_match[number - 1])
        if fixture and fixture.is_settled:
            timed.append(((max(fixture.settled_at or 0, challenge.at), match, number), fixture))
    timed += [((each.at, last_match.get(each.after, 0), each.after), each) for each in facts.joins]
    return [(key[0], event) for key, event in sorted(timed, key=lambda each: each[0])]
