"""A league's ranking points at an instant. They are slow to compute: use `compute`."""

from fractions import Fraction
from weakref import WeakKeyDictionary

from bot.league.base.snapshot import Snapshot
from bot.rules.competitions.edition import Status
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.once import lock_of
from bot.rules.points.independent import WinValues
from bot.rules.points.ledger import Ledger
from bot.rules.points.ranking import Ranked, ranking_list
from bot.rules.points.wins import NO_WINS, Wins
from bot.rules.ratings.base import Ratings

# The latest ledger of each snapshot. It holds until the clock changes something.
_ledgers: WeakKeyDictionary[Snapshot, Ledger] = WeakKeyDictionary()


def ledger_at(snapshot: Snapshot, season: int, at: int) -> Ledger:
    """Points go by the clock, whatever seasons the last years hold; `season` gives the rules."""
    rules = snapshot.by_season[season].rules.points
    if rules is None:
        raise Refusal(f"{snapshot.league.name} has no ranking points. /table has its ratings.")
    seasons = [standings.ratings for standings in snapshot.by_season.values()]
    opening = _Openings(seasons)
    deductions = [each for each in snapshot.facts.deductions if each.season is None]
    zone = snapshot.zone
    if season != snapshot.season.number:
        return Ledger(rules, snapshot.competitions.until(at), opening, deductions, at, zone)
    with lock_of((snapshot, Ledger)):
        known = _ledgers.get(snapshot)
        if not (known and known.now <= at < (known.changes_at or at + 1)):
            history = snapshot.competitions
            wins = snapshot.standings.totals.over("wins", snapshot.games, NO_WINS, Wins.plus)
            known = Ledger(rules, history, opening, deductions, at, zone, seasons, wins)
            _ledgers[snapshot] = known
    return known


def ranking(snapshot: Snapshot, season: int, at: int) -> list[Ranked]:
    standings, ledger = snapshot.by_season[season], ledger_at(snapshot, season, at)
    # A recorded edition gives points, and a title, to players who have no game here.
    known = {*standings.ratings.current, *ledger.totals, *ledger.history.holders.values()}
    ratings = {p: standings.ratings.of(p) for p in known if standings.is_ranked(p, at)}
    return ranking_list(ledger, standings.rules.titles, ratings)


def independent_value(snapshot: Snapshot, game: Game) -> Fraction | None:
    """What a confirmed game pays its winner, unless it is part of a title's edition."""
    rules = snapshot.rules.points
    edition = snapshot.facts.editions.get(game.fixture_id.edition) if game.fixture_id else None
    is_titled = edition and edition.title and edition.status is not Status.CANCELLED
    if rules is None or is_titled or game.players[2:] or (loser := game.duel.loser) is None:
        return None
    wins = WinValues(rules, _Openings([snapshot.standings_of(game).ratings]))
    return wins.points(wins.units(game, loser))


def last_updated(snapshot: Snapshot) -> int | None:
    """The time of the latest game or ruling that could change the points."""
    times = [game.played_at for game in snapshot.games[-1:]]
    times += [each.at for each in snapshot.facts.deductions]
    for edition in snapshot.facts.editions.values():
        times += [each.at for each in edition.forfeits] + [each.at for each in edition.withdrawals]
        times += [edition.entered_at] if edition.entered_at else []
    return max(times, default=None)


class _Openings:
    """Finds a player's opening rating for a game of any season."""

    def __init__(self, seasons: list[Ratings]) -> None:
        self.newest_first = [ratings for ratings in reversed(seasons) if ratings.games]
        self.last: tuple[Ratings, int] = seasons[-1], 0

    def __call__(self, game: Game, player: int) -> float:
        # Games are mostly asked for in order, so the next one is tried before a search.
        ratings, index = self.last
        index += 1
        if index >= len(ratings.games) or ratings.games[index] is not game:
            for ratings in self.newest_first:
                if ratings.games[0] <= game:
                    break
            index = ratings.index(game)
        self.last = ratings, index
        return ratings.opening(index, player)
