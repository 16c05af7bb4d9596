"""A league at one revision: its facts, and the standings that follow from them."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from zoneinfo import ZoneInfo

from bot.files.names import name_key
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.holders import Competitions
from bot.rules.errors import Refusal
from bot.rules.game import Game, Moment
from bot.rules.meetings import Meeting
from bot.rules.once import lock_of, once
from bot.rules.points.ledger import Deduction
from bot.rules.ratings.base import RatingChange, Ratings, Setup
from bot.rules.ratings.rate import carry_over, rate
from bot.rules.rosters import Membership, Rosters
from bot.rules.rulebook import Rulebook
from bot.rules.running_totals import RunningTotals
from bot.rules.scoring.round_robins import round_robins_between
from bot.rules.scoring.season import SeasonPoints
from bot.rules.scoring.tally import Tally
from bot.rules.standings import Standings
from bot.store.adjustments import SetRating
from bot.store.leagues import League
from bot.store.players import Player
from bot.store.seasons import Season

END: Moment = (2**62, 0)
FORMER_PLAYER = "a former player"


@dataclass(frozen=True)
class Facts:
    league: League
    seasons: Sequence[Season]
    players: Mapping[int, Player]
    games: list[Game]  # the confirmed results, in order
    set_ratings: Sequence[SetRating] = ()
    delivered: Mapping[tuple[int, int], int] = field(default_factory=dict)
    editions: Mapping[int, Edition] = field(default_factory=dict)
    deductions: Sequence[Deduction] = ()
    memberships: Sequence[Membership] = ()
    agreed: Sequence[Meeting] = ()  # the recent and coming ones that have a time


class Snapshot:
    """Never changes, so any thread may read it. Building one is slow: do it off the event loop.

    To preview a change, build `Snapshot(replace(snapshot.facts, ...), snapshot)`.
    """

    def __init__(self, facts: Facts, previous: "Snapshot | None" = None) -> None:
        self.facts = facts
        self.league = facts.league
        self.players = facts.players
        self.games = facts.games
        earlier = previous.by_season if previous else {}
        self.by_season: dict[int, Standings] = _standings(facts, earlier)
        # A pending report, for one, raises the revision and changes no other fact.
        is_same = previous and _has_only_new_counters(facts, previous.facts)
        self.same_since: int = previous.same_since if previous and is_same else self.league.revision
        self._points: dict[int, SeasonPoints] = {}
        self._tallies: dict[int, Tally] = dict(previous._tallies) if previous else {}
        known = previous.name_keys if previous else {}
        self.name_keys: dict[Player, str] = {
            player: known.get(player) or name_key(player.name) for player in self.players.values()
        }

    @property
    def zone(self) -> ZoneInfo:
        return self.league.zone

    @property
    def season(self) -> Season:
        return self.facts.seasons[-1]

    @property
    def standings(self) -> Standings:
        return self.by_season[self.season.number]

    @property
    def rules(self) -> Rulebook:
        return self.standings.rules

    def season_number(self, asked: int | None) -> int:
        if asked is not None and asked not in self.by_season:
            raise Refusal(f"There is no season {asked}. The latest is {self.season.number}.")
        return asked or self.season.number

    def season_at(self, moment: Moment) -> Season:
        return next(season for season in reversed(self.facts.seasons) if season.opens < moment)

    def standings_of(self, game: Game) -> Standings:
        return self.by_season[self.season_at(game.moment).number]

    def step(self, game: Game) -> RatingChange:
        ratings = self.standings_of(game).ratings
        return ratings.step(ratings.index(game))

    def points(self, season: int) -> SeasonPoints | None:
        """None for a season without `[scoring]`. The first call for a season can be slow."""
        standings = self.by_season[season]
        if standings.rules.scoring is None:
            return None
        with lock_of((self, SeasonPoints, season)):
            if season not in self._points:
                opens = {each.number: each.opens for each in self.facts.seasons}
                states = self.competitions.states.values()
                self._points[season] = SeasonPoints(
                    standings.rules.scoring,
                    standings.ratings.games,
                    round_robins_between(states, opens[season], opens.get(season + 1, END)),
                    [each for each in self.facts.deductions if each.season == season],
                    self._tallies.get(season),
                )
                self._tallies[season] = self._points[season].tally
        return self._points[season]

    def name(self, player: int) -> str:
        # An outbox row or an audit line can outlive a player who was merged or un-imported.
        return self.players[player].name if player in self.players else FORMER_PLAYER

    @once
    def competitions(self) -> Competitions:
        return Competitions(self.facts.editions.values(), self.games)

    @once
    def rosters(self) -> Rosters:
        return Rosters(self.facts.memberships)

    @once
    def by_user(self) -> dict[int, Player]:
        """Whom each account plays as: its own player, or the team that it is on now."""
        own = {player.user_id: player for player in self.players.values() if player.user_id}
        return own | {user: self.players[on.player_id] for user, on in self.rosters.current.items()}

    def accounts_of(self, player: int) -> list[int]:
        return accounts_of(self.players.get(player), self.rosters)

    @once
    def by_name(self) -> dict[str, Player]:
        return {key: player for player, key in self.name_keys.items()}

    def named(self, name: str) -> Player | None:
        """An exact spelling goes first: an older league can hold two names that now read as one."""
        return self._by_spelling.get(name.strip()) or self.by_name.get(name_key(name))

    @once
    def _by_spelling(self) -> dict[str, Player]:
        return {player.name: player for player in self.players.values()}


def accounts_of(player: Player | None, rosters: Rosters) -> list[int]:
    """Who gets a player's pings and roles: their own account, or a team's roster."""
    if player is None:
        return []
    return [player.user_id] if player.user_id else [m.user_id for m in rosters.members(player.id)]


def games_between(games: list[Game], after: Moment, up_to: Moment) -> list[Game]:
    first, last = (bisect_right(games, at, key=lambda game: game.moment) for at in (after, up_to))
    return games[first:last]


def _has_only_new_counters(facts: Facts, before: Facts) -> bool:
    old = before.league
    league = facts.league._replace(revision=old.revision, last_result=old.last_result)
    return replace(facts, league=league) == before


def _standings(facts: Facts, previous: Mapping[int, Standings]) -> dict[int, Standings]:
    removed = frozenset(player.id for player in facts.players.values() if player.is_removed)
    adjustments = sorted((each.adjustment for each in facts.set_ratings), key=lambda a: a.moment)
    closings = [season.opens for season in facts.seasons[1:]] + [END]
    by_season: dict[int, Standings] = {}
    ratings: Ratings | None = None
    for season, closes in zip(facts.seasons, closings, strict=True):
        rules = season.rules
        set_in_season = [each for each in adjustments if season.opens <= each.moment < closes]
        setup = Setup(
            rules.rating,
            rules.results,
            [] if rules.rating.starts_level else set_in_season,
            carry_over(ratings, rules.rating, season.carry),
        )
        games = games_between(facts.games, season.opens, closes)
        earlier = previous.get(season.number)
        ratings = rate(setup, games, earlier.ratings if earlier else None)
        played_before = {
            player: record.last_played
            for past in (by_season.values() if rules.table.hide_after_days else ())
            for player, record in past.records.items()
            if record.last_played is not None
        }
        zone = facts.league.zone
        off_table = removed if closes == END else season.removed
        totals = earlier.totals if earlier else RunningTotals()
        standings = Standings(rules, ratings, season.dates, zone, off_table, played_before, totals)
        # The earlier one, where nothing changed, has its records and boosters worked out.
        by_season[season.number] = earlier if earlier and earlier == standings else standings
    return by_season
