"""What every page knows of its league. Pages refer to players by id, and look them up here."""

from collections.abc import Mapping
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import FORMER_PLAYER, Snapshot, accounts_of
from bot.rules.rosters import Rosters
from bot.rules.rulebook import Rulebook
from bot.store.leagues import League
from bot.store.players import Player
from bot.store.seasons import Season


@dataclass(frozen=True)
class LeagueInfo:
    """A league's settings, open season and players, with nothing that is computed from games."""

    league: League
    season: Season
    rules: Rulebook
    players: Mapping[int, Player]
    rosters: Rosters

    @classmethod
    def of(cls, snapshot: Snapshot) -> "LeagueInfo":
        return cls(
            snapshot.league, snapshot.season, snapshot.rules, snapshot.players, snapshot.rosters
        )

    @property
    def zone(self) -> ZoneInfo:
        return self.league.zone

    def name(self, player: int) -> str:
        return self.players[player].name if player in self.players else FORMER_PLAYER

    def accounts_of(self, player: int) -> list[int]:
        return accounts_of(self.players.get(player), self.rosters)


async def league_info(context: LeagueContext) -> LeagueInfo:
    return LeagueInfo.of(await context.snapshot())
