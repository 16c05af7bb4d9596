"""A state machine that does all sorts to a league of duels, and checks it after each step."""

import asyncio
import re
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
)

from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.competitions import deductions
from bot.league.players.set_ratings import set_ratings
from bot.league.posts.follow_up import before_change
from bot.league.results import confirmation, reports, rulings
from bot.league.results.entries import EnteredSide, Entry
from bot.league.setup import configuration
from bot.league.tables.building import merit_totals
from bot.league.tables.points import points_rows
from bot.queries.ratings.movement import movement
from bot.queries.ratings.player import profile_of
from bot.queries.tables.points import season_points_page
from bot.rules.calendar import Dates
from bot.rules.game import BEGINNING, DAY, DRAW, HOUR, LOSS, WIN, Adjustment, Duel, Game
from bot.rules.merit import merit_in_year
from bot.rules.ratings.base import Setup
from bot.rules.ratings.rate import rate
from bot.rules.scoring.table import points_table
from bot.rules.scoring.tally import Tally
from bot.rules.standings import Standings
from bot.store.database import Store
from bot.views.ratings.why import why_tab
from tests.rules.build import rules

OPENS = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
BOSS = Member(99, "Boss", manages_server=True)
# They join in this order, so that their player ids are their user ids.
MEMBERS = {number: Member(number, f"P{number}") for number in range(1, 7)}

# One pair meets often enough to reach the caps.
pairs = st.sampled_from([(1, 2)] * 6 + [*permutations(range(1, 5), 2)])
outcomes = st.sampled_from([(WIN, (3, 0)), (WIN, (3, 2)), (LOSS, (1, 3)), (DRAW, (2, 2))])
hours_ago = st.sampled_from([0, 0, 5, 20, 24, 30, 160])


def close_to(expected):
    return pytest.approx(expected, abs=0.002)


class League(RuleBasedStateMachine):
    players = range(1, 5)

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
        self.bonuses = {}
        self.own_ratings = dict.fromkeys(self.players, self.rules.rating.start)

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

    def draw_sides(self, data):
        pair, outcome = data.draw(pairs), data.draw(outcomes)
        if outcome[0] == DRAW and not self.rules.results.draws:
            outcome = LOSS, (3, 4)
        return Duel(*pair, *outcome).sides

    def draw_game(self, data, number):
        return Game(self.now - data.draw(hours_ago) * HOUR, number, self.draw_sides(data))

    def member(self, player, played_at):
        """Who is named for a player."""
        return MEMBERS[player]

    def entry(self, game):
        """The way to type a game."""
        entered = [
            EnteredSide(
                [self.member(p, game.played_at) for p in side.players], side.place, side.dnf
            )
            for side in game.sides
        ]
        score = "-".join(str(side.score) for side in game.sides if side.score is not None)
        return Entry(entered, score or None, f"{(self.now - game.played_at) // HOUR}h ago")

    def correction(self, game):
        entry = self.entry(game)
        pair = (side.people[0] for side in entry.sides)
        return rulings.Edit(*pair, game.duel.outcome, entry.score, entry.played)

    def agree(self, game, data):
        """Someone agrees to a report. Gives the result, and the state that it should be in."""
        context = self.context(MEMBERS[game.duel.second])
        return self.run(confirmation.confirm(context, game.id)), "confirmed"

    def answer(self, game, data):
        result, state = self.agree(game, data)
        assert result.state == state
        self.note(game, state)

    def note(self, game, state):
        self.games[game.id], self.states[game.id] = game, state

    def send_report(self, game):
        entry = self.entry(game)
        context = self.context(entry.sides[0].people[0])
        answer = self.run(reports.report(context, entry))
        if isinstance(answer, reports.Repeat):
            self.run(reports.report_anyway(context, answer.draft_id))
        self.note(game, "pending")

    def enrol(self):
        for first in self.players[::2]:
            duel = Duel(first, first + 1, WIN, (3, 0))
            self.send_report(Game(self.now, len(self.games) + 1, duel.sides))

    @initialize()
    def everyone_joins(self):
        self.enrol()

    @rule(data=st.data())
    def report(self, data):
        self.now += 61  # too slow to be a flood
        self.send_report(self.draw_game(data, len(self.games) + 1))

    @precondition(lambda self: self.numbers("pending"))
    @rule(data=st.data())
    def confirm(self, data):
        self.answer(self.pick(data, "pending"), data)

    @rule(data=st.data(), times=st.sampled_from([1, 1, 4]))
    def add(self, data, times):
        game = self.draw_game(data, 0)
        for _ in range(times):
            self.run(rulings.add(self.context(), self.entry(game)))
            self.note(game._replace(id=len(self.games) + 1), "confirmed")
            self.follow(self.from_scratch())

    @precondition(lambda self: self.numbers("confirmed"))
    @rule(data=st.data())
    def edit(self, data):
        old = self.pick(data, "confirmed")
        game = self.draw_game(data, old.id)
        if sides(game) != sides(old):
            self.run(rulings.edit(self.context(), game.id, self.correction(game), "typo"))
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
    @rule(player=st.sampled_from(players), rating=st.sampled_from([900, 1025.5, 1600]))
    def set_rating(self, player, rating):
        played = self.from_scratch().record(player).played
        if played < 2:
            self.run(set_ratings(self.context(), [(MEMBERS[player], rating)], None))
            earlier = {each.moment for each in self.adjustments if each.player == player}
            is_start = not played and earlier <= {BEGINNING}
            moment = BEGINNING if is_start else (self.now, len(self.games))
            self.adjustments.append(Adjustment(moment, player, rating))

    @precondition(lambda self: self.rules.scoring)
    @rule(player=st.sampled_from(players), amount=st.sampled_from([-3, -0.5, 2]))
    def award_or_deduct(self, player, amount):
        use_case = deductions.award if amount > 0 else deductions.deduct
        self.run(use_case(self.context(), MEMBERS[player], str(amount), "conduct"))
        self.bonuses[player] = self.bonuses.get(player, 0) + Fraction(amount)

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
        for player in self.players:
            last = max((i for i, game in enumerate(games) if game.involves(player)), default=-1)
            ratings = self.rated(games[: last + 1]) if self.is_fitted else expected.ratings
            own[player] = ratings.of(player)
        revision = self.run(LeagueContext.on(self.services, self.league.id)).league.revision
        self.moves.setdefault(revision, {p: own[p] - self.own_ratings[p] for p in own})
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
            for player in game.players:
                after = expected.ratings.step(index).after(player)
                assert snapshot.step(game).after(player) == close_to(after)
        for player in expected.ratings.current:
            deviation = expected.ratings.rating_at(player, self.now).deviation
            assert actual.ratings.rating_at(player, self.now).deviation == close_to(deviation)
        if self.rules.scoring:
            self.check_points(snapshot, expected.ratings.games)
        if self.rules.merit:
            merit = merit_in_year(self.rules.merit, expected.ratings, 2026, self.league.zone)
            assert merit_totals(snapshot, 2026) == merit

        self.follow(expected)
        for player in snapshot.players:
            self.check_reasons(snapshot, player, expected.ratings.of(player))

    def check_points(self, snapshot, games):
        scoring, rows = self.rules.scoring, points_rows(snapshot, 1, self.now)
        games = [game for game in games if len(game.sides) >= scoring.min_sides]
        players = {*self.bonuses, *(player for game in games for player in game.players)}
        assert rows == points_table(scoring, Tally(games, None), self.bonuses, players)
        for row in rows:
            own = [game for game in games if game.involves(row.player)]
            paid = sorted((points_for(scoring, game, row.player) for game in own), reverse=True)
            earned = sum(paid[: scoring.best_of or None])
            assert row.points == earned + self.bonuses.get(row.player, 0)
            page = season_points_page(snapshot, row.player, 1, self.now)
            assert page.from_results == earned
            assert earned - sum(each.amount for each in page.deductions) == row.points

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
        page = message.embed.description.replace("−", "-").replace("±", "").replace("?", "")
        opening, *shown = map(Decimal, re.findall(r"\*\*([-+]?[\d.]+)\*\*", page))
        if shown:
            *parts, total, closing = shown
            assert sum(parts) == total == closing - opening
        assert float(shown[-1] if shown else opening) == pytest.approx(rating, abs=0.051)


def points_for(scoring, game, player):
    own = game.side_of(player)
    if own.dnf:
        return 0
    if not scoring.places:
        return {WIN: scoring.win, DRAW: scoring.draw, LOSS: scoring.loss}[game.outcome_for(player)]
    level = sum(side.place == own.place for side in game.sides)
    return Fraction(sum(scoring.places[own.place - 1 :][:level]), level)


def sides(game):
    """A game, whichever side or player is named first."""
    return game.moment, {side._replace(players=frozenset(side.players)) for side in game.sides}
