"""What an edition's own points table pays, or can still pay, each of its players."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor
from typing import NamedTuple

from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.definitions import Payout
from bot.rules.competitions.edition import Status
from bot.rules.competitions.engine import final_place, survivors
from bot.rules.competitions.stages import Finish, Pace
from bot.rules.competitions.state import EditionState
from bot.rules.once import kept_with_subject


class Span(NamedTuple):
    least: Fraction
    most: Fraction


NOTHING = Span(ZERO, ZERO)


def place_pay(payout: Payout, place: int) -> Span:
    """A span only for the two places that the title match's score settles."""
    if payout.match and place <= 2:
        amounts = [pair[place - 1] for pair in payout.match]
        return Span(min(amounts), max(amounts))
    index = place - (3 if payout.match else 1)
    amount = payout.places[index] if index < len(payout.places) else payout.lower
    return Span(amount, amount)


def share(payout: Payout, points: int, all_points: int) -> Fraction:
    if not payout.shared or not all_points:
        return ZERO
    exact, step = payout.shared * points / all_points, payout.share_step
    return floor(exact / step + Fraction(1, 2)) * step if step else exact


@kept_with_subject
def table_points(state: EditionState, exhaustive_games: int) -> dict[int, Span]:
    """Before top-ups and missed games. Once the edition is over, each span is one amount."""
    edition, payout = state.edition, state.edition.definition.points
    if edition.status is Status.RECORDED:
        return {
            each.player: place_pay(payout, each.place)
            if each.points is None
            else Span(each.points, each.points)
            for each in edition.placings
        }
    spans = {player: place_pay(payout, place) for player, place in state.placings.items()}
    if edition.defender is not None:
        spans[edition.defender] = Span(place_pay(payout, 2).least, place_pay(payout, 1).most)
    spans |= _in_last_stage_reached(state, exhaustive_games)
    if payout.match and state.title_match:
        spans |= _by_match_score(state)
    spans |= dict(_out_by_forfeit(state))
    for player, earned in _shares_already_earned(state, exhaustive_games):
        spans[player] = Span(spans[player].least + earned, spans[player].most + earned)
    return spans


def _in_last_stage_reached(state: EditionState, exhaustive_games: int) -> dict[int, Span]:
    edition, stage = state.edition, state.stages[-1]
    payout = edition.definition.points
    later_stages = edition.definition.stages[stage.index + 1 :]
    share_to_come = any(each.has_table for each in later_stages)
    lowest_if_on = final_place(edition, stage.index, survivors(edition, stage.index))

    def pay(finish: Finish) -> Span:
        if stage.sends_on(finish.place):
            most = place_pay(payout, 1).most + (share(payout, 1, 1) if share_to_come else 0)
            span = Span(place_pay(payout, lowest_if_on).least, most)
        else:
            # First place stays empty if everyone has withdrawn.
            best = 2 if len(stage.withdrawn) == len(stage.seeds) else 1
            span = place_pay(payout, max(final_place(edition, stage.index, finish.place), best))
        earned = share(payout, finish.points, finish.all_points)
        return Span(span.least + earned, span.most + earned) if earned else span

    ways = stage.finishes(exhaustive_games)
    pays = {finish: pay(finish) for finish in set().union(*ways.values())}
    return {
        player: Span(min(pays[f].least for f in own), max(pays[f].most for f in own))
        for player, own in ways.items()
    }


def _by_match_score(state: EditionState) -> dict[int, Span]:
    match, by_losers_wins = state.stages[-1].fixtures[0], state.edition.definition.points.match
    spans = {}
    for player in match.players:
        own = match.wins(player)
        other = sum(match.wins(each) for each in match.players if each != player)
        if not match.is_settled:
            as_winner = [winner for winner, _ in by_losers_wins[other:]]
            amounts = as_winner + [loser for _, loser in by_losers_wins[own:]]
        elif player == match.winner:
            amounts = [by_losers_wins[other][0]]
        else:
            amounts = [by_losers_wins[own][1]]
        spans[player] = Span(min(amounts), max(amounts))
    return spans


def _out_by_forfeit(state: EditionState) -> Iterator[tuple[int, Span]]:
    """Whoever goes out by forfeit is paid as if they had lost their previous round."""
    edition, payout = state.edition, state.edition.definition.points
    for stage in state.stages:
        if stage.definition.pace is not Pace.BY_ROUND:
            continue
        # Before the first round comes failing to get through the stage before, if there is one.
        before = NOTHING
        if stage.index > 0:
            before = place_pay(payout, final_place(edition, stage.index - 1, len(stage.seeds) + 1))
        for fixtures in stage.rounds:
            for fixture in fixtures:
                if fixture.absences:
                    yield from ((loser, before) for loser in fixture.losers)
            before = place_pay(payout, final_place(edition, stage.index, fixtures[0].loser_place))


def _shares_already_earned(
    state: EditionState, exhaustive_games: int
) -> Iterator[tuple[int, Fraction]]:
    """From a table that came before the last stage reached."""
    payout = state.edition.definition.points
    for stage in state.stages[:-1]:
        if payout.shared and stage.definition.has_table:
            for player, (finish,) in stage.finishes(exhaustive_games).items():
                yield player, share(payout, finish.points, finish.all_points)
