"""The checks on a result, whether it is typed, imported or read by `leaguebot table`."""

from zoneinfo import ZoneInfo

from bot.league.base.timestamps import dates_timestamps, timestamp
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.scores import check_result
from bot.store.seasons import Season


def check_in_season(
    game: Game, season: Season, zone: ZoneInfo, now: int, league: str, advice: str
) -> None:
    """Refuses a game that the rules or dates don't allow. `advice` says how to fit the dates."""
    players = game.players
    if len(set(players)) < len(players):
        raise Refusal("Nobody can play themselves. Pick two different players.")
    duel = game.duel
    check_result(season.rules.results, duel.outcome, duel.score)
    if game.played_at > now:
        raise Refusal(
            f"{timestamp(game.played_at)} is in the future. Enter a game once it has been played."
        )
    if not season.dates.hold(game.played_at):
        raise Refusal(
            f"{timestamp(game.played_at)} is outside {league}, which runs "
            f"{dates_timestamps(season.dates, zone)}. {advice}"
        )
