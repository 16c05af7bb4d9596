"""Whatever is done to a league, it stands as if its history had been entered right at once."""

import asyncio
import re
from datetime import UTC, datetime
from decimal import Decimal
from itertools import count, permutations

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.files.presets import PRESETS
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.players.set_ratings import set_ratings
from bot.league.posts.follow_up import before_change
from bot.league.results import confirmation, reports, rulings
from bot.league.results.entries import Entry, two_sides
from bot.league.setup import configuration
from bot.league.tables.building import merit_totals
from bot.queries.ratings.movement import movement
from bot.queries.ratings.player import profile_of
from bot.rules.calendar import Dates
from bot.rules.game import BEGINNING, DAY, DRAW, HOUR, LOSS, WIN, Adjustment, Duel, Game
from bot.rules.merit import merit_in_year
from bot.rules.ratings.base import Setup
from bot.rules.ratings.rate import rate
from bot.rules.standings import Standings
from bot.store.database import Store
from bot.views.ratings.why import why_tab
from tests.rules.build import rules

OPENS = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
BOSS = Member(99, "Boss", manages_server=True)
# They join in this order, so that their player ids are their user ids.
MEMBERS = {number: Member(number, f"P{number}") for number in (1, 2, 3, 4)}

# One pair meets often enough to reach the caps.
pairs = st.sampled_from([(1, 2)] * 6 + [*permutations(MEMBERS, 2)])
outcomes = st.sampled_from([(WIN, (3, 0)), (WIN, (3, 2)), (LOSS, (1, 3)), (DRAW, (2, 2))])
hours_ago = st.sampled_from([0, 0, 5, 20, 24, 30, 160])


def close_to(expected):
    return pytest.approx(expected, abs=0.002)


class League(RuleBasedStateMachine):
    def __init__(self, preset, database):
        super().__init__()
        self.preset, self.rules, self.database = preset, rules(preset), database
        self.is_fitted = self.rules.rating.system == "fit"
        self.now = OPENS + 7 * DAY
        self.runner = asyncio.Runner()
        self.run = self.runner.run
        self.open_store()
        new = configuration.NewLeague(1, 1, "League", preset, starts="2026-01-01")
        self.league = self.run(configuration.create(self.services, BOSS, new)).league
        # The test's own record of what happened.
        self.games, self.states, self.adjustments = {}, {}, []
        self.ratings_when_counted, self.moves = {}, {}
        self.own_ratings = dict.fromkeys(MEMBERS, self.rules.rating.start)

    def open_store(self):
        self.services = Services(
            Store(self.database), lambda: datetime.fromtimestamp(self.now, UTC), before_change
        )
        self.run(self.services.store.open())

    def teardown(self):
        self.run(self.services.store.close())
        self.runner.close()

    def context(self, member=BOSS):
        return LeagueContext(self.services, self.league, member, is_sure=member is BOSS)

    def numbers(self, state):
        return [number for number in self.states if self.states[number] == state]

    def pick(self, data, state):
        return self.games[data.draw(st.sampled_from(self.numbers(state)))]

    def game(self, number, pair, outcome, hours):
        """The game, and the way to type it."""
        if outcome[0] == DRAW and not self.rules.results.draws:
            outcome = LOSS, (3, 4)
        typed = outcome[0], "{}-{}".format(*outcome[1]), f"{hours}h ago"
        return Game(self.now - hours * HOUR, number, Duel(*pair, *outcome).sides), typed

    def note(self, game, state):
        self.games[game.id], self.states[game.id] = game, state

    @initialize()
    def everyone_joins(self):
        for pair in (1, 2), (3, 4):
            self.report(pair, (WIN, (3, 0)), 0)

    @rule(pair=pairs, outcome=outcomes, hours=hours_ago)
    def report(self, pair, outcome, hours):
        self.now += 61  # too slow to be a flood
        game, typed = self.game(len(self.games) + 1, pair, outcome, hours)
        context = self.context(MEMBERS[game.duel.first])
        answer = self.run(reports.report(context, entry_of(pair, *typed)))
        if isinstance(answer, reports.Repeat):
            self.run(reports.report_anyway(context, answer.draft_id))
        self.note(game, "pending")

    @precondition(lambda self: self.numbers("pending"))
    @rule(data=st.data())
    def confirm(self, data):
        game = self.pick(data, "pending")
        self.run(confirmation.confirm(self.context(MEMBERS[game.duel.second]), game.id))
        self.note(game, "confirmed")

    @rule(pair=pairs, outcome=outcomes, hours=hours_ago, times=st.sampled_from([1, 1, 4]))
    def add(self, pair, outcome, hours, times):
        for _ in range(times):
            game, typed = self.game(len(self.games) + 1, pair, outcome, hours)
            self.run(rulings.add(self.context(), entry_of(pair, *typed)))
            self.note(game, "confirmed")
            self.follow(self.from_scratch())

    @precondition(lambda self: self.numbers("confirmed"))
    @rule(data=st.data(), pair=pairs, outcome=outcomes, hours=hours_ago)
    def edit(self, data, pair, outcome, hours):
        old = self.pick(data, "confirmed")
        game, typed = self.game(old.id, pair, outcome, hours)
        if sides(game) != sides(old):
            wanted = rulings.Edit(*map(MEMBERS.get, pair), *typed)
            self.run(rulings.edit(self.context(), game.id, wanted, "typo"))
            self.note(game, "confirmed")

    @precondition(lambda self: self.numbers("confirmed"))
    @rule(data=st.data())
    def void(self, data):
        game = self.pick(data, "confirmed")
        self.run(rulings.void(self.context(), game.id, "mistake"))
        self.note(game, "void")

    @precondition(lambda self: self.numbers("void"))
    @rule(data=st.data())
    def restore(self, data):
        game = self.pick(data, "void")
        self.run(rulings.restore(self.context(), game.id, None))
        self.note(game, "confirmed")

    @precondition(lambda self: not self.is_fitted)
    @rule(player=st.sampled_from([*MEMBERS]), rating=st.sampled_from([900, 1025.5, 1600]))
    def set_rating(self, player, rating):
        played = self.from_scratch().record(player).played
        if played < 2:
            self.run(set_ratings(self.context(), [(MEMBERS[player], rating)], None))
            earlier = {each.moment for each in self.adjustments if each.player == player}
            is_start = not played and earlier <= {BEGINNING}
            moment = BEGINNING if is_start else (self.now, len(self.games))
            self.adjustments.append(Adjustment(moment, player, rating))

    @rule(hours=st.sampled_from([1, 10, 24, 100]), restart=st.booleans())
    def time_passes(self, hours, restart):
        self.now += hours * HOUR
        if restart:
            self.run(self.services.store.close())
            self.open_store()

    def rated(self, games):
        adjustments = sorted(self.adjustments, key=lambda each: each.moment)
        return rate(Setup(self.rules.rating, self.rules.results, adjustments), games)

    def from_scratch(self):
        games = sorted(self.games[number] for number in self.numbers("confirmed"))
        return Standings(self.rules, self.rated(games), Dates(OPENS), self.league.zone)

    def follow(self, expected):
        """Notes what the latest change did to each rating, other people's later games apart."""
        games, own = expected.ratings.games, {}
        for player in MEMBERS:
            last = max((i for i, game in enumerate(games) if game.involves(player)), default=-1)
            ratings = self.rated(games[: last + 1]) if self.is_fitted else expected.ratings
            own[player] = ratings.of(player)
        revision = self.run(LeagueContext.on(self.services, self.league.id)).league.revision
        self.moves.setdefault(revision, {p: own[p] - self.own_ratings[p] for p in MEMBERS})
        self.own_ratings = own
        for game in games:
            self.ratings_when_counted.setdefault(game.id, own)

    @invariant()
    def stands_as_from_scratch(self):
        snapshot, expected = self.run(self.context().snapshot()), self.from_scratch()
        actual = snapshot.standings
        assert list(map(sides, snapshot.games)) == list(map(sides, expected.ratings.games))
        assert actual.ratings.current == close_to(expected.ratings.current)
        assert actual.ranks(self.now) == expected.ranks(self.now)
        for figure in "records", "alphas", "counted_losses", "lopsided":
            assert getattr(actual, figure) == getattr(expected, figure)
        for index, game in enumerate(snapshot.games):
            after = expected.ratings.step(index).after(game.duel.first)
            assert snapshot.step(game).after(game.duel.first) == close_to(after)
        if self.rules.merit:
            merit = merit_in_year(self.rules.merit, expected.ratings, 2026, self.league.zone)
            assert merit_totals(snapshot, 2026) == merit

        self.follow(expected)
        for player in snapshot.players:
            self.check_reasons(snapshot, player, expected.ratings.of(player))

    def check_reasons(self, snapshot, player, rating):
        moved, start = self.run(movement(self.context(), snapshot, player)), self.rules.rating.start
        last = moved.last_game
        then = self.ratings_when_counted[last.id][player] if last else start
        assert moved.rating_then == close_to(then)
        reasons = [*moved.corrections, *moved.opponents]
        assert then + sum(each.amount for each in reasons) == close_to(rating)
        for amount, line in moved.corrections:
            assert line is None or amount == close_to(self.moves[line.revision][player])
        if self.is_fitted:
            worths = snapshot.standings.ratings.worths(player)
            assert start + sum(worths.values()) == close_to(rating)

        message = why_tab(profile_of(snapshot, player), moved)
        page = message.embed.description.replace("−", "-").replace("±", "")
        opening, *shown = map(Decimal, re.findall(r"\*\*([-+]?[\d.]+)\*\*", page))
        if shown:
            *parts, total, closing = shown
            assert sum(parts) == total == closing - opening
        assert float(shown[-1] if shown else opening) == pytest.approx(rating, abs=0.051)


def entry_of(pair, outcome, *typed):
    return Entry(two_sides([MEMBERS[pair[0]]], [MEMBERS[pair[1]]], outcome), *typed)


def sides(game):
    """A game, whichever player is named first."""
    return game.moment, {each: game.duel.seen_by(each) for each in game.players}


@pytest.mark.parametrize("preset", PRESETS)
def test_standings_equal_a_computation_from_scratch_and_every_move_has_a_reason(preset, tmp_path):
    databases = (tmp_path / f"{number}.db" for number in count())
    run_state_machine_as_test(
        lambda: League(preset, next(databases)),
        settings=settings(max_examples=5, stateful_step_count=30),
    )
