"""The limit on one player's games in a day, where ratings are grouped.

A game is rated once for each group that holds it, so a day's cost grows with its games squared.
The limit applies to what comes in: a league that is past it already still opens.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from bot.league.base.snapshot import END, Snapshot, games_between
from bot.rules.calendar import local
from bot.rules.errors import Refusal
from bot.rules.game import DAY, Game
from bot.store.seasons import Season

MOST_GAMES_A_DAY = 500


def check_new_games(
    snapshot: Snapshot, new: Sequence[Game], new_names: Mapping[int, str] | None = None
) -> None:
    """`new` is in order. A game with the number of a stored one is a correction of it."""
    new = [game for game in new if _is_grouped(snapshot.season_at(game.moment))]
    if not new:
        return
    near = games_between(snapshot.games, (new[0].played_at - DAY, 0), (new[-1].played_at + DAY, 0))
    numbers = {game.id for game in new}
    replaced = _times_by_player(game for game in near if game.id in numbers)
    played = _times_by_player(game for game in near if game.id not in numbers)
    for player, added in _times_by_player(new).items():
        day = _crowded_day(sorted(played[player] + added), added)
        if day is not None and added != replaced[player]:
            name = (new_names or {}).get(player) or snapshot.name(player)
            raise _refusal(snapshot, name, day, "Check the dates of the games.")


def check_new_seasons(snapshot: Snapshot, seasons: Sequence[Season]) -> None:
    """Checks new rules or a reopened season, which can group games that were not grouped."""
    season = seasons[-1]
    games = games_between(snapshot.games, season.opens, END)
    if not _is_grouped(season) or not games or _is_grouped(snapshot.season):
        return
    for player, times in _times_by_player(games).items():
        if (day := _crowded_day(times, times)) is not None:
            advice = "Close this season with /league season, and then set the new one's rules."
            raise _refusal(snapshot, snapshot.name(player), day, advice)


def _is_grouped(season: Season) -> bool:
    return season.rules.rating.grouping_hours is not None


def _times_by_player(games: Iterable[Game]) -> dict[int, list[int]]:
    times: dict[int, list[int]] = defaultdict(list)
    for game in games:
        for player in game.players:
            times[player].append(game.played_at)
    return times


def _crowded_day(times: list[int], added: list[int]) -> int | None:
    """The start of 24 hours that hold too many of `times`, and one of `added`."""
    for first, last in zip(times, times[MOST_GAMES_A_DAY:], strict=False):
        if last - first < DAY and bisect_left(added, first) < bisect_left(added, last + 1):
            return first
    return None


def _refusal(snapshot: Snapshot, name: str, day: int, advice: str) -> Refusal:
    return Refusal(
        f"{name} would have more than {MOST_GAMES_A_DAY} games in 24 hours, starting on "
        f"{local(day, snapshot.zone):%Y-%m-%d}, which is the limit for grouped ratings. {advice}"
    )
