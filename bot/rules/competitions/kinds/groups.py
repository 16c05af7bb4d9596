"""Round robins side by side, and the groups from which the best go on to another stage."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, log
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.rules.competitions.fixtures import Fixture, Pair, Pairings
from bot.rules.competitions.kinds.round_robin import RoundRobin, RoundRobinRules, tally_of
from bot.rules.competitions.stages import MOST_ENTRANTS, Finish, StageSetup, StageState
from bot.rules.competitions.table import StageRow
from bot.rules.competitions.tiebreaks import Lead
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN, FixtureId
from bot.rules.once import kept_with_subject

# A stage's fixtures grow with its entrants times this.
GroupSize = Annotated[int, Field(ge=2, le=32)]
# With more groups than this, trying every outcome of each would slow down every confirmation.
MOST_EXHAUSTIVE_GROUPS = 32


class SideBySide(RoundRobinRules):
    """Its table lists one group after another, and a row's place is the one in its group."""

    group_size: GroupSize

    most_players = MOST_ENTRANTS
    size_setting = "group_size"

    @abstractmethod
    def deal(self, seeds: Sequence[int]) -> dict[str, list[int]]:
        """Each group's players in seed order, by its label."""

    @abstractmethod
    def overall(self, stage: StageState, rows: Sequence[StageRow]) -> list[int]:
        """Everyone as they stand now, best first. Those who withdrew come last."""

    @abstractmethod
    def overall_range(self, sizes: Sequence[int], group: int, place: int) -> tuple[int, int]:
        """The best and worst overall place that a place in a group can give."""

    def group_count(self, players: int) -> int:
        return ceil(players / self.group_size)

    def fixtures(self, setup: StageSetup) -> list[Fixture]:
        rounds: dict[int, list[tuple[str, Pair]]] = defaultdict(list)
        for label, players in self.deal(setup.seeds).items():
            own = self.rounds(players, _among(players, setup.pairings), setup.balances_sides)
            for number, pairs in enumerate(own, 1):
                rounds[number] += [(label, pair) for pair in pairs]
        fixtures = []
        for number, games in rounds.items():
            for position, (label, pair) in enumerate(games):
                fixture_id = FixtureId(setup.edition, setup.stage, number, position)
                fixture = Fixture(fixture_id, f"Round {number}", pair, group=label)
                fixtures.append(setup.decide(fixture))
        return fixtures

    def check_pairings(self, pairings: Pairings, field: Sequence[int], survivors: int) -> None:
        super().check_pairings(pairings, field, survivors)
        group = {p: label for label, players in self.deal(field).items() for p in players}
        if any(b is not None and group[a] != group[b] for pairs in pairings for a, b in pairs):
            raise Refusal(
                "A pairing has entrants of two different tables. The seeds decide who is in which."
            )

    def table(self, stage: StageState) -> tuple[StageRow, ...]:
        parts = groups_of(stage, self).items()
        rows = [row._replace(group=label) for label, part in parts for row in part.table]
        seed = {player: number for number, player in enumerate(stage.seeds, 1)}
        for index, row in enumerate(rows):
            if row.lead and row.lead.key == "seed":  # as in the draw, not within the group
                lead = Lead("seed", seed[row.player], seed[rows[index + 1].player])
                rows[index] = row._replace(lead=lead)
        if stage.is_last:
            return tuple(rows)
        through = {p for n, p in enumerate(self.overall(stage, rows), 1) if stage.sends_on(n)}
        return tuple(row._replace(through=row.player in through) for row in rows)

    def places(self, stage: StageState) -> dict[int, int]:
        order = self.overall(stage, stage.table) if stage.is_finished else ()
        return {player: place for place, player in enumerate(order, 1)}

    def table_finishes(self, stage: StageState, exhaustive_games: int) -> dict[int, set[Finish]]:
        parts = groups_of(stage, self).values()
        limit = _exhaustive_games_each(exhaustive_games, len(parts))
        return {player: ways for part in parts for player, ways in part.finishes(limit).items()}

    def finishes(self, stage: StageState, exhaustive_games: int) -> dict[int, set[Finish]]:
        """Exact once the stage is over. Until then, other groups' results only give bounds."""
        parts = list(groups_of(stage, self).values())
        in_group = self.table_finishes(stage, exhaustive_games)
        sizes = [len(part.seeds) - len(part.withdrawn) for part in parts]
        totals = [self._all_points(part) for part in parts]
        least, most = (sum(total[end] for total in totals) for end in (0, 1))
        ways: dict[int, set[Finish]] = {}
        for index, part in enumerate(parts):
            ranges = {p: self.overall_range(sizes, index, p) for p in range(1, sizes[index] + 1)}
            others_least, others_most = least - totals[index][0], most - totals[index][1]
            for player in part.seeds:
                ways[player] = set()
                for place, points, all_points in in_group[player]:
                    best, worst = ranges.get(place, (sum(sizes) + 1, len(stage.seeds)))
                    if stage.is_finished:
                        best = worst = stage.places[player]
                    ways[player].add(Finish(best, points, all_points + others_least))
                    ways[player].add(Finish(worst, points, all_points + others_most))
        return ways

    def _all_points(self, part: StageState) -> tuple[int, int]:
        """The least and the most that a group's points can add up to."""
        tally = tally_of(part, self)
        so_far, left = sum(tally.points.values()), sum(not f.is_settled for f in part.fixtures)
        least, most = sorted((tally.pays[WIN] + tally.pays[LOSS], 2 * tally.pays[DRAW]))
        return so_far + left * least, so_far + left * most


class Groups(SideBySide):
    kind: Literal["groups"] = "groups"
    group_size: GroupSize = 4

    names: ClassVar = {
        "groups": {},
        "round robin groups": {},
        "double groups": {"double": True},
        "double round robin groups": {"double": True},
    }
    examples = ()  # they are offered with a knockout after them

    def group_name(self, label: str) -> str:
        return f"Group {label}"

    def deal(self, seeds: Sequence[int]) -> dict[str, list[int]]:
        """In a snake: A, B, B, A, A, B and so on."""
        count = self.group_count(len(seeds))
        groups: list[list[int]] = [[] for _ in range(count)]
        for index, player in enumerate(seeds):
            lap, step = divmod(index, count)
            groups[-1 - step if lap % 2 else step].append(player)
        return {_letters(index): players for index, players in enumerate(groups)}

    def overall(self, stage: StageState, rows: Sequence[StageRow]) -> list[int]:
        """All the winners, then all the runners-up, and so on."""
        seed = {player: index for index, player in enumerate(stage.seeds)}

        def rank(row: StageRow) -> tuple[bool, int, Fraction, float, int]:
            games = row.played or 1
            # Rounded so that float noise in scores such as 0.1 never breaks a tie.
            margin = round((row.score_for - row.score_against) / games, 6)
            is_gone = row.player in stage.withdrawn
            return is_gone, row.place, -row.points / games, -margin, seed[row.player]

        return [row.player for row in sorted(rows, key=rank)]

    def overall_range(self, sizes: Sequence[int], group: int, place: int) -> tuple[int, int]:
        by_size = Counter(sizes).items()
        above, down_to = (sum(min(s, p) * n for s, n in by_size) for p in (place - 1, place))
        return above + 1, down_to

    def seeds_after(
        self, stage: StageState, going_on: tuple[int, ...], first_round: Callable[[], list[Pair]]
    ) -> tuple[int, ...]:
        rows = {row.player: row for row in stage.table}
        return tuple(without_clashes(going_on, first_round(), rows))


@kept_with_subject
def groups_of(stage: StageState, rules: SideBySide) -> dict[str, StageState]:
    """Each group as a round robin of its own, by its label."""
    shared = {name: getattr(rules, name) for name in RoundRobinRules.model_fields}
    round_robin = RoundRobin.model_construct(**shared)
    fixtures = defaultdict(list)
    for fixture in stage.fixtures:
        fixtures[fixture.group].append(fixture)
    # Each keeps all the stage's bonuses, so that all count their points in the same unit.
    return {
        label: replace(
            stage,
            definition=round_robin,
            seeds=tuple(players),
            fixtures=tuple(fixtures[label]),
            withdrawn=stage.withdrawn.intersection(players),
        )
        for label, players in rules.deal(stage.seeds).items()
    }


def without_clashes(
    seeds: Sequence[int], meetings: Sequence[Pair], rows: Mapping[int, StageRow]
) -> list[int]:
    """Where two of a group would meet, the lower changes with the nearest seed that helps.

    That is one of the same place in their group, if possible. Of two as near, it is one who has a
    clash too, or else the lower.
    """
    order, index = list(seeds), {player: index for index, player in enumerate(seeds)}
    facing = {index[a]: index[b] for pair in meetings for a, b in (pair, pair[::-1])}

    def group(seed: int) -> str:
        return rows[order[seed]].group

    def clashes(seed: int) -> bool:
        return seed in facing and group(seed) == group(facing[seed])

    for high, low in sorted(facing.items()):
        if high > low or not clashes(low):
            continue
        place = rows[order[low]].place
        swaps = [
            (rows[player].place != place, abs(other - low), not clashes(other), -other)
            for other, player in enumerate(order)
            if group(other) != group(low)
            and (other not in facing or group(facing[other]) != group(low))
        ]
        if swaps:
            other = -min(swaps)[-1]
            order[low], order[other] = order[other], order[low]
    return order


def _among(players: Sequence[int], pairings: Pairings) -> Pairings:
    rounds = ([pair for pair in pairs if pair[0] in players and pair[1]] for pairs in pairings)
    return [pairs for pairs in rounds if pairs]


def _exhaustive_games_each(exhaustive_games: int, groups: int) -> int:
    """Each game triples the work, so all groups together cost three round robins at most."""
    if groups > MOST_EXHAUSTIVE_GROUPS:
        return 0
    return exhaustive_games - ceil(log(max(groups / 3, 1), 3))


def _letters(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
