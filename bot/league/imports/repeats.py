"""Which rows of a file are results that the league already has.

A result stands for one row at most, so a rematch stays a rematch. The surest pairings are made
first: the same second, then the same day, then any time where one side has no date.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from datetime import date, time
from functools import cache
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from bot.files.names import name_key
from bot.files.result_rows import ResultRow
from bot.league.base.snapshot import Snapshot
from bot.rules.calendar import local
from bot.rules.game import HOUR, Game
from bot.rules.ratings.definitions import Results
from bot.rules.sides import ranked
from bot.store import audit, imports, results
from bot.store.imports import Import
from bot.store.results import OPEN, State
from bot.store.sql import Db

# A report is timed when it is typed, which may be after midnight.
LATE_REPORT = 3 * HOUR
WINNER_ONLY = Results(winner_only=True)

# How well a result's time is known.
Timing = Literal["second", "day", "reported", "undated"]
Scores = tuple[float | None, ...]
ByScore = dict[Scores | None, deque["Known"]]


class Known(NamedTuple):
    game: Game
    state: str
    timing: Timing
    is_past: bool  # as it was before a correction
    edition: str = ""  # the `name_key` of the one it counts for


class Candidate(NamedTuple):
    row: ResultRow
    game: Game
    edition: str = ""  # the `name_key` of the one that its row names, if the league has it


async def known_results(db: Db, snapshot: Snapshot) -> list[Known]:
    """Void results and earlier forms of corrected ones too, or the sheet would bring them back."""
    league_id = snapshot.league.id
    origins, files = await imports.origins(db, league_id), await imports.published(db, league_id)
    uncounted = await results.unconfirmed(db, league_id, State.VOID, *OPEN)
    games = {game.id: game for game in snapshot.games + [each.game for each in uncounted]}
    forms = [(game, False) for game in games.values()]
    for _, number, before in await audit.result_revisions_since(db, league_id, 0):
        if before and number in games:
            forms.append((_with_todays_players(before, games[number], snapshot), True))
    editions = {each.id: name_key(each.name) for each in snapshot.facts.editions.values()}
    return [
        Known(form, origin.state, timing, is_past, editions.get(_edition_id(form), ""))
        for game, is_past in forms
        if (origin := origins.get(game.id))
        for form, timing in _timed(game, files.get(origin.import_id or 0), snapshot.zone)
    ]


def _edition_id(game: Game) -> int:
    return game.fixture_id.edition if game.fixture_id else 0


def _with_todays_players(before: Game, now: Game, snapshot: Snapshot) -> Game:
    """A player who was merged away is one who is new to the result, at best in their seat."""
    came = [player for player in now.players if not before.involves(player)]
    seated = dict(zip(before.players, now.players, strict=False))

    def today(player: int) -> int:
        if player in snapshot.players or not came:
            return player
        return seated[player] if seated.get(player) in came else came[0]

    return before.remapped(today)


def _timed(game: Game, file: Import | None, zone: ZoneInfo) -> Iterator[tuple[Game, Timing]]:
    if file is None or file.timezone is None:
        yield game, "undated" if file else "reported"
        return
    written = local(game.played_at, ZoneInfo(file.timezone))
    timing: Timing = "day" if written.time() == time() else "second"
    if file.timezone != zone.key:  # the same cell would now be read as another instant
        yield game._replace(played_at=int(written.replace(tzinfo=zone).timestamp())), timing
    if file.timezone == zone.key or timing == "second":
        yield game, timing


class Matcher:
    def __init__(self, known: list[Known], candidates: list[Candidate], zone: ZoneInfo) -> None:
        self.left = candidates
        self.repeats: list[tuple[Candidate, Known]] = []
        self._known = known
        self._taken: set[int] = set()
        self._day: Callable[[int], date] = cache(lambda at: local(at, zone).date())
        self._is_dated = bool(candidates) and candidates[0].row.played_at is not None
        self._pair_all()
        # A game may have been stored while only its winner counted.
        if any(len(each.game.sides) > 2 for each in self.left):
            whole = {each.row.line: each for each in self.left}
            self.left = [each._replace(game=_winner_only(each.game)) for each in self.left]
            self._pair_all()
            self.left = [whole[each.row.line] for each in self.left]

    def _pair_all(self) -> None:
        if self._is_dated:
            self._pair(lambda at: at, ("second", "day", "reported"))
            self._pair(self._day, ("day", "reported"))
            self._pair(self._day, ("second",), only_untimed=True)
            self._pair(self._day, ("reported",), earlier_by=LATE_REPORT)
        self._pair(lambda at: None, ("undated",))
        if not self._is_dated:
            self._pair(lambda at: None, ("second", "day", "reported"))

    def clashes(self) -> dict[int, int]:
        """Lines whose players have a different match that day, which no row stands for."""
        spare = {
            (frozenset(game.players), self._day(game.played_at)): game.id
            for game, state, timing, is_past, _ in self._known
            if self._is_dated and timing != "undated" and game.id not in self._taken
            if state != State.VOID and not is_past
        }
        return {
            row.line: number
            for row, game, _ in (self.left if spare else ())
            if (number := spare.get((frozenset(game.players), self._day(game.played_at))))
        }

    def doubles(self) -> dict[tuple[int, int], Game]:
        """Each new player whose rows are most of the matches of one whom the file doesn't name.

        The two come with one such match. A name that was corrected in the sheet, or erased in
        the league, would bring all of its games in a second time.
        """
        named = {p for each in self.left for p in each.game.players}
        named |= {p for each, _ in self.repeats for p in each.game.players}
        absent: dict[object, dict[int, Game]] = defaultdict(dict)
        played = Counter[int]()
        for game in {k.game.id: k.game for k in self._known if not k.is_past}.values():
            for player in set(game.players) - named:
                absent[self._without(player, game)][player] = game
                played[player] += 1
        shared: dict[tuple[int, int], list[Game]] = defaultdict(list)
        for _, game, _ in self.left if absent else ():
            for new in (player for player in game.players if player < 0):
                for old, match in absent.get(self._without(new, game), {}).items():
                    shared[new, old].append(match)
        return {
            pair: games[0] for pair, games in shared.items() if 2 * len(games) > played[pair[1]]
        }

    def _without(self, player: int, game: Game) -> object:
        """All that is known of a game but who this player is."""
        day = self._day(game.played_at) if self._is_dated else None
        return _key(game.remapped(lambda each: 0 if each == player else each)), day

    def _pair(
        self,
        period: Callable[[int], object],
        timings: tuple[Timing, ...],
        *,
        only_untimed: bool = False,
        earlier_by: int = 0,
    ) -> None:
        waiting: dict[object, ByScore] = defaultdict(lambda: defaultdict(deque))
        for known in self._known:
            if known.timing in timings and known.game.id not in self._taken:
                what, score = _key(known.game)
                waiting[what, period(known.game.played_at - earlier_by)][score].append(known)
        for is_strict in (True, False) if waiting else ():
            left = []
            for candidate in self.left:
                what, score = _key(candidate.game)
                by_score = waiting.get((what, period(candidate.game.played_at)))
                is_eligible = not (only_untimed and candidate.row.has_time)
                if (
                    by_score
                    and is_eligible
                    and (same := self._take(by_score, score, is_strict, candidate.edition))
                ):
                    self.repeats.append((candidate, same))
                else:
                    left.append(candidate)
            self.left = left

    def _take(
        self, by_score: ByScore, score: Scores | None, is_strict: bool, edition: str
    ) -> Known | None:
        """Unless strict, a missing score agrees with any. Two editions have no game in common."""
        for wanted in [score] if is_strict else [None] if score else list(by_score):
            waiting = by_score.get(wanted, deque())
            while waiting and waiting[0].game.id in self._taken:
                waiting.popleft()
            for known in waiting:
                is_elsewhere = edition and known.edition not in ("", edition)
                if known.game.id not in self._taken and not is_elsewhere:
                    self._taken.add(known.game.id)
                    return known
            if not waiting:
                by_score.pop(wanted, None)
        return None


def _winner_only(game: Game) -> Game:
    return game._replace(sides=ranked(WINNER_ONLY, game.sides))


def _key(game: Game) -> tuple[object, Scores | None]:
    """Who took which place, and the scores. It is the same in whatever order they are named."""
    sides = sorted(game.sides, key=lambda side: min(side.players))
    places = tuple([each for side in sides for each in (side.place, *sorted(side.players), None)])
    scores = tuple([side.score for side in sides])
    return places, None if scores.count(None) == len(scores) else scores
