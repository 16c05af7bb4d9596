"""What players do on a challenge ladder. Each move returns the new facts."""

from collections.abc import Iterator, Mapping
from datetime import date
from enum import Enum, auto
from zoneinfo import ZoneInfo

from bot.rules.calendar import instant, local
from bot.rules.competitions.challenge_ladder.facts import Away, Join, LadderChallenge, Step
from bot.rules.competitions.challenge_ladder.state import LadderState
from bot.rules.competitions.edition import Edition, Forfeit, Status
from bot.rules.competitions.kinds.challenge_ladder import ChallengeLadder
from bot.rules.competitions.rulings import with_forfeits
from bot.rules.errors import Refusal
from bot.rules.game import DAY


class Bar(Enum):
    """Why one player on a ladder can't challenge another."""

    AWAY = auto()
    HAS_ONE_OUT = auto()
    OPPONENT_AWAY = auto()
    OUT_OF_REACH = auto()
    UNSETTLED = auto()
    MET_LATELY = auto()
    SHIELDED = auto()


def bar_to(ladder: LadderState, own: int, opponent: int, now: int) -> Bar | None:
    away = ladder.away(now)
    if own in away:
        return Bar.AWAY
    if any(each.challenger == own for each in ladder.in_time.values()):
        return Bar.HAS_ONE_OUT
    if opponent not in ladder.in_reach(own, now):
        return Bar.OPPONENT_AWAY if opponent in away else Bar.OUT_OF_REACH
    if any({*each.players} == {own, opponent} for each in ladder.live.values()):
        return Bar.UNSETTLED
    if now < ladder.meets_again_at(own, opponent):
        return Bar.MET_LATELY
    if len(ladder.incoming(opponent)) > ladder.rules.waiting:
        return Bar.SHIELDED
    return None


def challenge(edition: Edition, ladder: LadderState, own: int, opponent: int, now: int) -> Edition:
    """The caller has checked `bar_to`."""
    waits = bool(ladder.incoming(opponent))
    made = LadderChallenge(
        challenger=own,
        opponent=opponent,
        at=now,
        step="waiting" if waits else "open",
        due_at=now if waits else now + ladder.rules.answer_days * DAY,
        has_waited=waits,
    )
    facts = edition.ladder
    return edition.changed(ladder=facts.changed(challenges=[*facts.challenges, made], as_of=now))


def accept(edition: Edition, ladder: LadderState, number: int, now: int) -> Edition:
    return changed(edition, number, step="accepted", due_at=now + ladder.rules.play_days * DAY)


def turn_down(edition: Edition, ladder: LadderState, number: int, step: Step, at: int) -> Edition:
    """Declining, or not answering. If the forfeit is undone, the usual time to play applies."""
    if not ladder.rules.forfeits:
        return changed(edition, number, step=step, due_at=at)
    fixture, due_at = ladder.fixtures[number], at + ladder.rules.play_days * DAY
    ruling = Forfeit(
        fixture_id=fixture.id, missed=fixture.players[1:], at=at, notice=step == "declined"
    )
    edition = with_forfeits(edition, [ruling])
    return changed(edition, number, step=step, due_at=due_at, is_forfeit=True)


def cancel(edition: Edition, number: int, now: int) -> Edition:
    return edition.changed(ladder=edition.ladder.with_cancelled(number, now))


def changed(edition: Edition, number: int, **changes: object) -> Edition:
    return edition.changed(ladder=edition.ladder.with_challenge(number, **changes))


def join(edition: Edition, ladder: LadderState, players: list[int], now: int) -> Edition:
    """At the bottom. For one who comes back, the forfeits of their withdrawal become rulings."""
    back = edition.withdrawn.intersection(players)
    ruled = {each.fixture_id for each in edition.forfeits}
    rulings = [
        Forfeit(
            fixture_id=each.id,
            missed=tuple(absence.player for absence in each.absences),
            at=each.settled_at or now,
            notice=each.absences[0].notice,
        )
        for each in ladder.stage.fixtures
        if each.id not in ruled and any(map(each.missed_by, back))
    ]
    after = len(edition.ladder.challenges)
    left = dict(ladder.stage.left_at)
    joins = [Join(player=each, at=now, after=after, left_at=left.get(each)) for each in players]
    return with_forfeits(edition, rulings).changed(
        entrants=list(dict.fromkeys([*edition.entrants, *players])),
        withdrawals=[each for each in edition.withdrawals if each.player not in back],
        ladder=edition.ladder.changed(joins=[*edition.ladder.joins, *joins]),
    )


def go_away(
    edition: Edition, ladder: LadderState, player: int, days: int, now: int, zone: ZoneInfo
) -> Edition:
    """Ends any absence under way, so that 0 days is coming back."""
    aways = [
        each.model_copy(update={"ends": min(each.ends, now)}) if each.player == player else each
        for each in ladder.facts.aways
    ]
    aways = [each for each in aways if each.starts < each.ends]
    allowed, most = ladder.rules.away_days, days
    for start, end in _quarters(now, now + days * DAY, zone):
        used = sum(each.time_between(start, end) for each in aways if each.player == player)
        if (runs_out := max(start, now) + max(0, allowed * DAY - used)) < end:
            most = min(most, (runs_out - now) // DAY)
    if days > most:
        raise Refusal(
            f"On {edition.name} a player can be away for {allowed} days a quarter. "
            + (f"From now, the most you can take is {most}." if most else "You have none left.")
        )
    aways += [Away(player=player, starts=now, ends=now + days * DAY)] if days else []
    return edition.changed(ladder=ladder.facts.changed(aways=aways, as_of=now))


def set_rules(edition: Edition, changes: Mapping[str, int], now: int) -> Edition:
    """The slips so far keep the settings that they had."""
    rules, facts = edition.definition.stages[0], edition.ladder
    assert isinstance(rules, ChallengeLadder)
    if edition.status is Status.STARTED and changes.keys() & {"idle_days", "slip_places"}:
        facts = facts.changed(old_idle_rules=[*facts.old_idle_rules, rules.idle_rule(until=now)])
    definition = {**dict(edition.definition), "stages": [{**dict(rules), **changes}]}
    return edition.changed(definition=definition, ladder=facts)


def _quarters(start: int, end: int, zone: ZoneInfo) -> Iterator[tuple[int, int]]:
    """The bounds of each calendar quarter that a span reaches into."""

    def opening(quarter: int) -> int:
        return instant(date(quarter // 4, quarter % 4 * 3 + 1, 1), zone)

    day = local(start, zone)
    quarter = day.year * 4 + (day.month - 1) // 3
    while start < end and opening(quarter) < end:
        yield opening(quarter), opening(quarter + 1)
        quarter += 1
