"""Whatever is done to a league, it stands as if its history had been entered right at once."""

from functools import partial
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import rule, run_state_machine_as_test

from bot.files.presets import PRESETS, preset_text
from bot.files.rule_edits import with_values
from bot.league.results import confirmation, rulings
from bot.league.rulebook.editing import apply_rules, preview_rules
from bot.league.rulebook.requests import NewRules
from bot.league.teams import managing, membership
from bot.rules.errors import Refusal
from bot.rules.game import DAY, Side
from bot.rules.rulebook import parse_rules
from tests.league.history_machine import MEMBERS, League

pytestmark = pytest.mark.usefixtures("without_threads")

# The size of each side: doubles, two against one, a duel, a pod, three pairs and a race.
shapes = st.sampled_from([(2, 2), (2, 2), (2, 1), (1, 1), (1,) * 4, (1,) * 4, (2, 2, 2), (1,) * 6])


class LeagueOfSides(League):
    """Games of every shape, with shared places and DNFs, which count at their quorum."""

    players = range(1, 7)

    def __init__(self, preset, values, database):
        super().__init__(preset, database)
        self.agreed = {}
        if values:
            preview = self.run(preview_rules(self.context(), NewRules(values=values)))
            self.run(apply_rules(self.context(), preview.draft, from_now_on=False))
            self.rules = parse_rules(with_values(preset_text(preset), values))

    def draw_sides(self, data):
        sizes, players = data.draw(shapes), iter(data.draw(st.permutations(self.players)))
        # The lowest time wins, and 9 is a DNF.
        times = [data.draw(st.sampled_from([1, 2, 3, 4, 9])) for _ in sizes]
        times[data.draw(st.integers(0, len(sizes) - 1))] = 1
        if self.rules.results.winner_only:
            times = [min(time, 2) for time in times]
        return tuple(
            Side(
                tuple(next(players) for _ in range(size)),
                1 + sum(other < time for other in times),
                dnf=time == 9,
            )
            for size, time in zip(sizes, times, strict=True)
        )

    def correction(self, game):
        entry = self.entry(game)
        return rulings.Edit(order=entry.sides, score="none", played=entry.played)

    def agree(self, game, data):
        agreed = self.agreed.setdefault(game.id, {game.players[0]})
        player = data.draw(st.sampled_from([p for p in game.players if p not in agreed]))
        agreed.add(player)
        result = self.run(confirmation.confirm(self.context(MEMBERS[player]), game.id))
        sides = sum(not agreed.isdisjoint(side.players) for side in game.sides)
        return result, "confirmed" if sides > len(game.sides) / 2 or sides >= 3 else "pending"

    @rule(data=st.data(), answers=st.integers(1, 3))
    def report_and_answer(self, data, answers):
        self.report(data)
        game = self.games[len(self.games)]
        for _ in range(answers):
            if self.states[game.id] == "pending":
                self.answer(game, data)


class LeagueOfTeams(League):
    """Four teams, each with a captain who stays, and a member who moves between them."""

    mover = MEMBERS[5]

    def enrol(self):
        for team in self.players:
            self.run(managing.create(self.context(), f"Team {team}", [MEMBERS[team]]))
        self.transfers, self.reported_at = {}, {}
        self.transfer(2)
        self.now += 7 * DAY

    def team_at(self, time):
        return next((team for at, team in reversed(self.transfers.items()) if at <= time), None)

    def member(self, player, played_at):
        is_on_it = self.team_at(played_at) == player and played_at not in self.transfers
        return self.mover if is_on_it else MEMBERS[player]

    def send_report(self, game):
        super().send_report(game)
        self.reported_at[game.id] = self.now

    def agree(self, game, data):
        """The mover confirms for their team, unless they were on the reporting one."""
        own, other = game.players
        earlier = {self.team_at(game.played_at), self.team_at(self.reported_at[game.id])}
        confirming = partial(confirmation.confirm, self.context(self.mover), game.id)
        if self.team_at(self.now) == other and own not in earlier:
            return self.run(confirming()), "confirmed"
        with pytest.raises(Refusal):
            self.run(confirming())
        return super().agree(game, data)

    @rule(team=st.sampled_from([1, 1, 2, 2, 3]))
    def transfer(self, team):
        if team != self.team_at(self.now):
            self.now += 1
            self.run(membership.add(self.context(), f"Team {team}", [self.mover]))
            self.transfers[self.now] = team
            self.now += 1


ANY_SHAPE = {"results.sides": 6, "results.side_size": 2}
LEAGUES = {
    **{preset: partial(League, preset) for preset in PRESETS if preset not in ("glicko", "racing")},
    "teams": partial(LeagueOfTeams, "teams"),
    "glicko": partial(LeagueOfSides, "glicko", {}),
    "elo with sides": partial(LeagueOfSides, "elo", ANY_SHAPE),
    "table, winner only": partial(
        LeagueOfSides, "table", ANY_SHAPE | {"results.winner_only": True}
    ),
    "racing": partial(LeagueOfSides, "racing", {"scoring.min_sides": 3, "scoring.best_of": 3}),
}


@pytest.mark.parametrize("league", LEAGUES)
def test_standings_equal_a_computation_from_scratch_and_every_move_has_a_reason(league, tmp_path):
    databases = (tmp_path / f"{number}.db" for number in count())
    run_state_machine_as_test(
        lambda: LEAGUES[league](next(databases)),
        settings=settings(max_examples=5, stateful_step_count=30),
    )
