"""Writes an export's facts as a hidden league, in short transactions."""

from typing import Any

from bot.files.exports.records import SECTIONS, Archive, Result, stored_fields
from bot.files.names import name_key
from bot.league.base import enrolment
from bot.league.base.services import Services
from bot.league.exports.deleting import BATCH, hide
from bot.rules.game import Game
from bot.store import editions, exports, game_codec, leagues
from bot.store.leagues import League

EDITIONS_AT_ONCE = 20


async def begin(services: Services, archive: Archive, user_id: int, channel_id: int) -> League:
    settings = archive.league._asdict()
    del settings["has_live_table"], settings["live_standings"]
    dated = archive.rules, archive.results, archive.corrections, archive.set_ratings, archive.log
    revisions = [max((each.revision for each in records), default=0) for records in dated]
    league = League(
        id=0,
        guild_id=exports.HIDDEN,
        created_by=user_id,
        channel_id=channel_id,
        revision=max(*revisions, *(each.published_revision for each in archive.imports)),
        is_silent=True,
        **settings,
    )
    async with services.store.write() as db:
        league = await leagues.add(db, league)
        await hide(db, league.id, services.now())
    return league


async def fill(services: Services, league_id: int, archive: Archive) -> None:
    renumbering = _Renumbering()
    for section, kind in SECTIONS.items():
        records, fields = getattr(archive, section), stored_fields(kind)
        if section in renumbering.ids:  # ties go by id, so the ids must keep their order
            records = sorted(records, key=lambda record: record.id)
        for start in range(0, len(records), BATCH):
            batch = records[start : start + BATCH]
            rows = [renumbering.row(section, record, fields) for record in batch]
            async with services.store.write() as db:
                ids = await exports.write(db, league_id, section, rows)
            if ids:
                renumbering.ids[section].update(zip((r.id for r in batch), ids, strict=True))
    for start in range(0, len(archive.editions), EDITIONS_AT_ONCE):
        async with services.store.write() as db:
            for edition in archive.editions[start : start + EDITIONS_AT_ONCE]:
                await editions.save(db, league_id, edition.remapped(renumbering.ids["players"]))


class _Renumbering:
    """Turns records into rows, with this database's ids for players and imports."""

    def __init__(self) -> None:
        self.ids: dict[str, dict[int, int]] = {"players": {}, "imports": {}}
        self._names: set[str] = set()

    def row(self, section: str, record: Any, fields: list[str]) -> dict[str, Any]:
        players = self.ids["players"]
        row = {field: getattr(record, field) for field in fields}
        for field in row.keys() & {"player_id", "opponent_id"}:
            row[field] = players[row[field]]
        if row.get("import_id"):
            row["import_id"] = self.ids["imports"][row["import_id"]]
        if section == "players":
            row["name"] = enrolment.free_name(row["name"], self._names)
            self._names.add(name_key(row["name"]))
        elif isinstance(record, Result):
            row["sides"] = Game(0, 0, record.game_sides()).remapped(players.__getitem__).sides
            if record.state == "pending":
                row["state"] = "expired"  # until the league is shown, or the clock would act on it
        elif section == "corrections" and row["counted_before"]:
            # Players who were merged away get ids that nobody here can have.
            game = game_codec.decode(row["counted_before"])
            game = game.remapped(lambda player: players.get(player, -abs(player)))
            row["counted_before"] = game_codec.encode(game)
        elif section == "posted_tables":
            row["ranks"] = [(players[p], rank) for p, rank in row["ranks"] if p in players]
        elif section == "log" and "players" in row["params"]:
            named = [players.get(player, 0) for player in row["params"]["players"]]
            row["params"] = row["params"] | {"players": named}
        return row
