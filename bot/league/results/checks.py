"""The checks on a result, whether it is typed, imported or read by `leaguebot table`."""

from zoneinfo import ZoneInfo

from bot.league.base.timestamps import dates_timestamps, timestamp
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.sides import NameOf, check_sides
from bot.store.seasons import Season


def check_in_season(
    game: Game,
    season: Season,
    zone: ZoneInfo,
    now: int,
    league: str,
    advice: str,
    name: NameOf | None = None,
) -> None:
    """Refuses a game that the rules or dates don't allow. `advice` says how to fit the dates."""
    check_sides(season.rules.results, game.sides, name)
    if game.played_at > now:
        raise Refusal(
            f"{timestamp(game.played_at)} is in the future. Enter a game once it has been played."
        )
    if not season.dates.hold(game.played_at):
        raise Refusal(
            f"{timestamp(game.played_at)} is outside {league}, which runs "
            f"{dates_timestamps(season.dates, zone)}. {advice}"
        )
