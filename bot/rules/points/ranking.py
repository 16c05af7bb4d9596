"""The ranking list: ranking points, then the tiebreakers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import compress
from math import inf
from operator import eq
from typing import NamedTuple

from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Status
from bot.rules.competitions.holders import Competitions
from bot.rules.competitions.tiebreaks import Measure, TiebreakStep, break_ties, head_to_head
from bot.rules.numbers import round_half_up
from bot.rules.once import kept_with_subject
from bot.rules.points.independent import first_within
from bot.rules.points.ledger import Ledger
from bot.rules.points.wins import Wins


class Ranked(NamedTuple):
    rank: int
    player: int
    points: Fraction
    potential: Fraction
    titles: tuple[Title, ...]  # those held
    tiebreak: str | None  # the RankingStep that separated the player from others on equal points


@kept_with_subject
def ranking_list(
    ledger: Ledger, titles: Sequence[Title], ratings: Mapping[int, float]
) -> list[Ranked]:
    """Lists the players in `ratings`. Those who share a rank are in the order of their ids."""
    held: dict[int, tuple[Title, ...]] = defaultdict(tuple)
    for title in titles:
        if title.key in ledger.history.holders:
            held[ledger.history.holders[title.key]] += (title,)
    level: dict[tuple[int, int], list[int]] = defaultdict(list)  # a Fraction is slow to hash
    for player in sorted(ratings):
        level[ledger.total(player).as_integer_ratio()].append(player)
    group_of = {player: group for group, tied in enumerate(level.values()) for player in tied}
    rules, measures = ledger.rules, _measures(ledger, titles, ratings, group_of)
    steps = [
        TiebreakStep(name, measures[name], rules.repeat_head_to_head) for name in rules.tiebreaks
    ]

    rows: list[Ranked] = []
    totals = [(ledger.total(tied[0]), tied) for tied in level.values()]
    # Floats are quick to compare, and the exact total settles those that look equal.
    for points, tied in sorted(totals, key=lambda each: (float(each[0]), each[0]), reverse=True):
        for players, split_by in break_ties(tied, steps):
            rank = len(rows) + 1
            for player in players:
                potential = ledger.potential(player)
                rows.append(Ranked(rank, player, points, potential, held[player], split_by))
    return rows


def league_order(history: Competitions, title: str) -> list[int]:
    """The holder, a holder just deposed, then the latest finished league from the top."""
    order = [history.holders.get(title)]
    for state in reversed(history.played.get(title, [])):
        edition = state.edition
        leagues = [s for s in state.stages if s.definition.has_table and s.is_finished]
        skipped = edition.definition.stages[: edition.first_stage]
        if leagues:
            order += [edition.holder if edition.definition.title_match else None]
            order += leagues[-1].places
        elif any(stage.has_table for stage in skipped):
            order += [edition.holder, *edition.entrants]
        elif edition.status is Status.RECORDED:
            order += state.placings
        else:
            continue
        break
    return [player for player in dict.fromkeys(order) if player is not None]


def _measures(
    ledger: Ledger,
    titles: Sequence[Title],
    ratings: Mapping[int, float],
    group_of: Mapping[int, int],
) -> dict[str, Measure]:
    rules, history, wins = ledger.rules, ledger.history, ledger.wins
    held = Counter((history.holders.get(title.key), title.rank) for title in titles)
    league = next((league_order(history, t.key) for t in titles if t.breaks_ranking_ties), [])
    league_place = {player: place for place, player in enumerate(league)}
    first_recent = first_within(wins.games, rules.head_to_head_years, ledger.now, ledger.zone)
    recently = _beaten(wins, slice(first_recent, None), group_of)
    ever = _beaten(wins, slice(first_recent), group_of)
    for player, losers in recently.items():
        ever[player] += losers
    return {
        "main_titles": lambda tied: [held.get((player, "main"), 0) for player in tied],
        "lesser_titles": lambda tied: [held.get((player, "lesser"), 0) for player in tied],
        "league_place": lambda tied: [-league_place.get(player, inf) for player in tied],
        "recent_head_to_head": partial(head_to_head, recently),
        "head_to_head": partial(head_to_head, ever),
        "rating": lambda tied: [
            float(round_half_up(ratings[player], rules.rating_decimals)) for player in tied
        ],
    }


def _beaten(wins: Wins, part: slice, group_of: Mapping[int, int]) -> dict[int, list[int]]:
    """Whom each player has beaten, of those who have the same points."""
    beaten: dict[int, list[int]] = defaultdict(list)
    winners, losers = wins.winners[part], wins.losers[part]
    are_level = map(eq, map(group_of.get, winners), map(group_of.get, losers))  # a loop is slower
    for winner, loser in compress(zip(winners, losers, strict=True), are_level):
        beaten[winner].append(loser)
    return beaten
