"""A circuit in memory, for tests to play in. Players are numbers."""

import tomllib
from collections import defaultdict
from zoneinfo import ZoneInfo

from bot.files.presets import preset_text
from bot.rules.competitions import entries, rulings
from bot.rules.competitions.definitions import Format, Title
from bot.rules.competitions.edition import Edition, Forfeit, Placing, Withdrawal
from bot.rules.competitions.holders import Competitions
from bot.rules.competitions.swiss.rounds import awaits_pairing, pair_round
from bot.rules.game import HOUR, WIN, Duel, Game
from bot.rules.points.definitions import PointsRules
from bot.rules.points.ledger import Ledger
from bot.rules.points.ranking import ranking_list

PRESET = tomllib.loads(preset_text("circuit"))
TITLES = {title["key"]: Title(**title) for title in PRESET["titles"]}
POINTS = PointsRules(**PRESET["points"])
UTC = ZoneInfo("UTC")


def first(count):
    return list(range(1, count + 1))


class League:
    def __init__(self):
        self.rules = POINTS
        self.editions = {}
        self.games = []
        self.deductions = []
        self.ratings = defaultdict(lambda: 1000.0)  # so a win is worth ½ unless a test says more
        self.now = 1_735_689_600  # 1 January 2025

    @property
    def history(self):
        return Competitions(self.editions.values(), self.games)

    @property
    def ledger(self):
        return Ledger(self.rules, self.history, self.opening, self.deductions, self.now, UTC)

    def opening(self, game, player):
        return self.ratings[player]

    def state(self, edition):
        return self.history.states[edition]

    def totals(self, players):
        ledger = self.ledger
        return [ledger.total(player) for player in players]

    def ranking(self, players):
        return ranking_list(self.ledger, TITLES.values(), {p: self.ratings[p] for p in players})

    def save(self, edition):
        self.editions[edition.id] = edition
        return edition.id

    def open(self, what):
        """`what` is a title's key, or the stages of a one-off competition."""
        number = len(self.editions) + 1
        title = what if isinstance(what, str) else None
        definition = TITLES[title] if title else Format(stages=what)
        return Edition(id=number, name=f"Edition {number}", title=title, definition=definition)

    def start(self, what, seeds, **options):
        return self.save(entries.start(self.open(what), self.history, seeds, self.now, **options))

    def record(self, title, places, points=None):
        placings = [
            Placing(player=player, place=place, points=(points or {}).get(player))
            for player, place in places.items()
        ]
        return self.save(entries.record(self.open(title), self.now, placings))

    def add(self, winner, loser, outcome=WIN, fixture_id=None, score=None):
        self.now += HOUR
        number = self.games[-1].id + 1 if self.games else 1
        self.games.append(
            Game(self.now, number, Duel(winner, loser, outcome, score).sides, fixture_id)
        )
        return self.games[-1]

    def play(self, edition, winner, loser, outcome=WIN, score=None):
        fixture_id = self.state(edition).open_fixtures(winner, loser)[0].id
        return self.add(winner, loser, outcome, fixture_id, score)

    def play_out(self, edition, pick=min, until=lambda state: False):
        """Unless told otherwise, the player with the lower number always wins."""
        while (state := self.state(edition)).is_running and not until(state):
            if awaits_pairing(state):
                self.save(pair_round(state, self.now))
                continue
            if not state.open_fixtures():  # a challenge ladder has no end of its own
                self.finish(edition)
                continue
            fixture = state.open_fixtures()[0]
            winner = pick(fixture.players)
            self.add(winner, sum(fixture.players) - winner, fixture_id=fixture.id)
        return state

    def reverse(self, game):
        self.games[self.games.index(game)] = game._replace(
            sides=game.duel._replace(outcome=1 - game.duel.outcome).sides
        )

    def forfeit(self, edition, pair, missed, **options):
        state = self.state(edition)
        fixture_id = next(f.id for f in state.fixtures if set(f.players) == set(pair))
        self.save(
            rulings.forfeit(
                state, Forfeit(fixture_id=fixture_id, missed=missed, at=self.now, **options)
            )
        )

    def withdraw(self, edition, player, **options):
        withdrawal = Withdrawal(player=player, at=self.now, **options)
        self.save(rulings.withdraw(self.state(edition), withdrawal))

    def finish(self, edition):
        state = self.state(edition)
        last = rulings.forfeits_to_finish(state, self.now, notice=False)
        self.save(rulings.with_forfeits(rulings.without_more_rounds(state, self.now), last))
