"""What is decided while a Swiss stage runs. Each step checks its input and returns new facts.

To pair a round, `field_for` gathers the input, `pairing.pair` does the heavy work, and
`with_round` stores its result. `pair_round` does all three.
"""

from collections.abc import Sequence

from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.fixtures import Pairing
from bot.rules.competitions.kinds.swiss import SwissKind, standings_of
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.state import EditionState
from bot.rules.competitions.swiss.facts import MOST_ROUNDS, ByeRequest, SwissFacts, SwissRound
from bot.rules.competitions.swiss.pairing import BLACK, WHITE, Entrant, Field, NoPairingLeft, pair
from bot.rules.competitions.swiss.records import How, RoundRecord, records_of
from bot.rules.errors import Refusal
from bot.rules.game import WIN


def running_swiss(state: EditionState) -> SwissKind | None:
    """The rules of the stage under way, if it is a Swiss."""
    rules = state.stages[-1].definition if state.is_running else None
    return rules if isinstance(rules, SwissKind) else None


def awaits_pairing(state: EditionState) -> bool:
    """Whether every round that is out is settled, and another is to come."""
    return bool(running_swiss(state)) and all(f.is_settled for f in state.stages[-1].fixtures)


def pair_round(
    state: EditionState, at: int, *, again: bool = False, by_hand: Sequence[Pairing] = ()
) -> Edition:
    paired = pair(field_for(state, again=again, by_hand=by_hand))
    return with_round(state, paired.pairings, at, again=again)


def field_for(
    state: EditionState,
    *,
    again: bool = False,
    by_hand: Sequence[Pairing] = (),
    despite_open: bool = False,
) -> Field:
    """For the next round, or `again` for the latest. The bot pairs whoever `by_hand` leaves out.

    By hand, a rematch or a second bye is allowed. `despite_open` pairs the next round although
    earlier games are still to be played.
    """
    stage, rules = _under_way(state)
    number = _round_to_pair(state, again)
    if again:
        stage = stage.before_round(number)
    elif not despite_open and (left := sum(not f.is_settled for f in stage.fixtures)):
        raise Refusal(
            f"Round {stage.current_round} is not over: "
            f"{left} {'result is' if left == 1 else 'results are'} still to come."
        )
    named = [player for each in by_hand for player in each if player is not None]
    staying = set(stage.seeds) - stage.withdrawn
    if len(set(named)) < len(named) or not set(named) <= staying:
        raise Refusal("Pair only those who are still in this stage, none of them twice.")
    if len(staying) < 2 and not named:
        raise NoPairingLeft("fewer than two are still in")
    to_pair = staying - set(named) - _excused(stage, rules, number)
    seeds = {player: seed for seed, player in enumerate(stage.seeds, 1)}
    points, records = standings_of(stage, rules).points, records_of(stage)
    entrants = (
        _with_history(Entrant(player, place, seeds[player], points[player]), records[player], rules)
        for place, player in enumerate((row.player for row in stage.table), 1)
        if player in to_pair
    )
    return Field(tuple(entrants), rules.has_colours, number == 1, tuple(by_hand))


def with_round(
    state: EditionState, pairings: Sequence[Pairing], at: int, *, again: bool = False
) -> Edition:
    """Stores what `pair` made of this state's field. A replaced round's forfeits go with it."""
    stage, rules = _under_way(state)
    number, edition = _round_to_pair(state, again), state.edition
    paired = {player for each in pairings for player in each}
    asked = _excused(stage, rules, number) - paired
    excused = tuple(player for player in stage.seeds if player in asked)
    new = SwissRound(pairings=tuple(pairings), excused=excused, at=at)
    kept = [each for each in edition.forfeits if each.fixture_id[1:3] != (stage.index, number)]
    facts = stage.swiss.changed(rounds=[*rounds_out(state, stage)[: number - 1], new])
    return edition.with_swiss(facts).changed(forfeits=kept)


def add_late_entrant(state: EditionState, player: int, *, against_bye: bool = False) -> Edition:
    """They are the last seed, and lose each round that is out, unless they meet its bye."""
    stage, _ = _under_way(state)
    edition = state.edition
    if player in edition.entrants or player == edition.defender:
        raise Refusal(f"They have already entered {edition.name}.")
    if stage.index != edition.first_stage or len(edition.entrants) > len(stage.seeds):
        raise Refusal(f"Entries for {edition.name} are closed: its first stage is over.")
    most = min(edition.definition.most_entrants, stage.definition.capacity or len(stage.seeds) + 1)
    if len(stage.seeds) >= most:
        raise Refusal(f"{edition.name} is full: it takes {most} entrants.")
    rounds = _against_bye(state, player) if against_bye else rounds_out(state, stage)
    # One more entrant must not add a round.
    facts = stage.swiss.changed(rounds=rounds, round_count=stage.round_count or None)
    return edition.with_swiss(facts).changed(entrants=[*edition.entrants, player])


def meet_the_bye(state: EditionState, player: int) -> Edition:
    """Pairs a player who is in no game of the latest round with the one who has its bye."""
    stage, _ = _under_way(state)
    rounds = rounds_out(state, stage)
    if player not in set(stage.seeds) - stage.withdrawn or player in rounds[-1].players:
        raise Refusal(f"They are not waiting for a game in round {len(rounds)}.")
    return state.edition.with_swiss(stage.swiss.changed(rounds=_against_bye(state, player)))


def _against_bye(state: EditionState, player: int) -> list[SwissRound]:
    *earlier, latest = rounds_out(state, state.stages[-1])
    if (waiting := has_the_bye(state)) is None:
        raise Refusal(f"Nobody has the bye in round {len(earlier) + 1}.")
    pairings = tuple((a, player if a == waiting else b) for a, b in latest.pairings)
    return [*earlier, latest.model_copy(update={"pairings": pairings})]


def has_the_bye(state: EditionState) -> int | None:
    """Who has the latest round's bye, and so could meet a late entrant."""
    stage, _ = _under_way(state)
    byes = (first for first, second in rounds_out(state, stage)[-1].pairings if second is None)
    return next((player for player in byes if player not in stage.withdrawn), None)


def request_bye(state: EditionState, player: int, number: int | None = None) -> Edition:
    """For the next round to be paired, unless `number` names one. It can precede the start."""
    edition = state.edition
    rules, facts, out, count = _taking_requests(state)
    number = number or out + 1
    players = state.stages[-1].seeds if state.stages else edition.entrants
    if player not in players or player in edition.withdrawn:
        raise Refusal(f"They are not playing in {edition.name}.")
    if not rules.requested_byes:
        raise Refusal(f"{edition.name} has no byes on request.")
    if number <= out or out == count:
        raise Refusal(f"Round {min(number, out)} has already been paired.")
    if number > (count or MOST_ROUNDS):
        raise Refusal(f"{edition.name} ends with round {count or MOST_ROUNDS}.")
    if number == count and not rules.last_round_bye:
        raise Refusal(f"Round {number} is the last, and nobody can ask for a bye in it.")
    if player in facts.asked_for_bye(number):
        raise Refusal(f"That bye in round {number} has already been asked for.")
    own = records_of(state.stages[-1])[player] if state.stages else []
    used = sum(each.how is How.REQUESTED_BYE for each in own)
    used += sum(each.player == player and each.round > out for each in facts.bye_requests)
    if used >= rules.requested_byes:
        raise Refusal(f"No more byes: an entrant can ask for {rules.requested_byes} at most.")
    request = ByeRequest(player=player, round=number)
    return edition.with_swiss(facts.changed(bye_requests=[*facts.bye_requests, request]))


def cancel_bye(state: EditionState, player: int, number: int | None = None) -> Edition:
    """Takes back the request for this round, or else the player's earliest that is not out."""
    _, facts, out, _ = _taking_requests(state)
    own = [each for each in facts.bye_requests if each.player == player and each.round > out]
    own = [each for each in own if number in (None, each.round)]
    if not own:
        raise Refusal("There is no such bye to take back. One in a round that is out stands.")
    first = min(own, key=lambda each: each.round)
    kept = [each for each in facts.bye_requests if each != first]
    return state.edition.with_swiss(facts.changed(bye_requests=kept))


def set_round_count(state: EditionState, count: int) -> Edition:
    """Of the latest Swiss stage. More rounds reopen one that has ended."""
    stages = [stage for stage in state.stages if isinstance(stage.definition, SwissKind)]
    if not stages:
        raise Refusal(f"{state.edition.name} has no Swiss rounds under way.")
    stage = stages[-1]
    if count < len(stage.rounds):
        raise Refusal(f"Round {len(stage.rounds)} has already been paired.")
    if not 1 <= count <= MOST_ROUNDS:
        raise Refusal(f"A Swiss has from 1 to {MOST_ROUNDS} rounds.")
    return state.edition.with_swiss(stage.swiss.changed(round_count=count))


def end_stage(state: EditionState) -> Edition:
    """Makes the latest round the last. The stage ends once that round is settled."""
    stage, _ = _under_way(state)
    return set_round_count(state, len(stage.rounds))


def rounds_out(state: EditionState, stage: StageState) -> tuple[SwissRound, ...]:
    """The rounds of one of the edition's Swiss stages."""
    assert isinstance(stage.definition, SwissKind)
    given = state.edition.pairings if stage.index == state.edition.first_stage else ()
    return stage.definition.rounds_out(stage.swiss, stage.seeds, given)


def paired_at(state: EditionState) -> int:
    """When the latest round of the stage under way came out."""
    stage, _ = _under_way(state)
    if stage.swiss.rounds and (at := stage.swiss.rounds[-1].at) is not None:
        return at
    before = (each.settled_at for each in state.fixtures if each.id.stage < stage.index)
    return max(time or 0 for time in (state.edition.started_at, *before))


def _under_way(state: EditionState) -> tuple[StageState, SwissKind]:
    if (rules := running_swiss(state)) is None:
        raise Refusal(f"{state.edition.name} has no Swiss rounds under way.")
    return state.stages[-1], rules


def _round_to_pair(state: EditionState, again: bool) -> int:
    stage = state.stages[-1]
    out = len(stage.rounds)
    if again and any(fixture.games for fixture in stage.rounds[-1]):
        raise Refusal(f"Round {out} has a result, so it can't be paired again.")
    if not again and out >= stage.round_count:
        raise Refusal(f"Round {out} is the last. To play another, change the number of rounds.")
    return out if again else out + 1


def _excused(stage: StageState, rules: SwissKind, number: int) -> set[int]:
    """A request lapses if its round has since become the last."""
    has_lapsed = number == stage.round_count and not rules.last_round_bye
    return set() if has_lapsed else stage.swiss.asked_for_bye(number) - stage.withdrawn


def _with_history(entrant: Entrant, own: Sequence[RoundRecord], rules: SwissKind) -> Entrant:
    unplayed = {How.BYE} if rules.forfeit_is_meeting else {How.BYE, How.FORFEIT}
    meetings = [each for each in own if each.opponent is not None and each.how not in unplayed]
    return entrant._replace(
        met=frozenset(each.opponent for each in meetings if each.opponent is not None),
        may_have_bye=not any(each.how in unplayed and each.outcome == WIN for each in own),
        colours=tuple(WHITE if each.is_first else BLACK for each in meetings if rules.has_colours),
    )


def _taking_requests(state: EditionState) -> tuple[SwissKind, SwissFacts, int, int | None]:
    """The rules and facts, how many rounds are out, and how many there will be, if known."""
    first = state.edition.definition.stages[0]
    if state.edition.status is Status.OPEN and isinstance(first, SwissKind):
        return first, state.edition.swiss_in(0), 0, first.rounds
    stage, rules = _under_way(state)
    return rules, stage.swiss, len(stage.rounds), stage.round_count
