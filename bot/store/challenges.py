"""Friendly challenges, who has switched them off, and where each challenge's card is."""

from typing import NamedTuple

from bot.rules.challenges import ChallengeId, Status
from bot.store import outbox, sql
from bot.store.exports import HIDDEN
from bot.store.sql import Db


class Challenge(NamedTuple):
    number: int
    player_id: int  # the challenger
    opponent_id: int
    status: Status
    made_at: int
    due_at: int  # for the answer, and then for the game
    accepted_at: int | None = None
    result_id: int | None = None

    @property
    def players(self) -> tuple[int, int]:
        return self.player_id, self.opponent_id

    def status_at(self, now: int) -> Status:
        """It can be over before the tick says so, or because its two players were merged."""
        if self.status.is_live and self.player_id == self.opponent_id:
            return Status.CANCELLED
        return Status.EXPIRED if self.status.is_live and self.due_at <= now else self.status


_LIVE = "status IN ('open', 'accepted')"


async def get(db: Db, league_id: int, number: int) -> Challenge | None:
    return next(iter(await _where(db, league_id, "number = ?2", number)), None)


async def live(db: Db, league_id: int, player: int) -> list[Challenge]:
    """Those from or to a player that are open or accepted."""
    where = f"{_LIVE} AND ?2 IN (player_id, opponent_id) AND player_id != opponent_id"
    return await _where(db, league_id, where, player)


async def made_since(db: Db, league_id: int, player: int, since: int) -> list[Challenge]:
    return await _where(db, league_id, "player_id = ?2 AND made_at > ?3", player, since)


async def of_result(db: Db, league_id: int, match: int) -> Challenge | None:
    return next(iter(await _where(db, league_id, "result_id = ?2", match)), None)


async def next_number(db: Db, league_id: int) -> int:
    query = "SELECT max(number) FROM challenges WHERE league_id = ?"
    return int(await sql.value(db, query, league_id) or 0) + 1


async def save(db: Db, league_id: int, challenge: Challenge) -> None:
    where: dict[str, object] = {"league_id": league_id, "number": challenge.number}
    if not await sql.update(db, "challenges", where, **challenge._asdict()):
        await sql.insert(db, "challenges", league_id=league_id, **challenge._asdict())


async def expire_due(db: Db, now: int) -> None:
    """Expires every league's overdue challenges, and queues an edit of each card."""
    query = f"""UPDATE challenges SET status = 'expired' WHERE {_LIVE} AND due_at <= ?
                AND (SELECT guild_id FROM leagues WHERE id = league_id) != ?
                RETURNING league_id, number"""
    for league_id, number in await sql.rows(db, query, now, HIDDEN):
        await outbox.put(db, league_id, "challenge", [0, number, Status.EXPIRED], now)


async def opted_out(db: Db, league_id: int) -> set[int]:
    query = "SELECT player_id FROM challenge_opt_outs WHERE league_id = ?"
    return {player for (player,) in await sql.rows(db, query, league_id)}


async def set_opt_out(db: Db, league_id: int, player: int, is_out: bool) -> None:
    await sql.run(db, "DELETE FROM challenge_opt_outs WHERE player_id = ?", player)
    if is_out:
        await sql.insert(db, "challenge_opt_outs", league_id=league_id, player_id=player)


async def find_card(db: Db, league_id: int, which: ChallengeId) -> tuple[int, int] | None:
    """The ids of the channel and the message of a challenge's card."""
    query = """SELECT channel_id, message_id FROM challenge_cards
               WHERE (league_id, edition, number) = (?, ?, ?)"""
    found = await sql.row(db, query, league_id, *which)
    return (found[0], found[1]) if found else None


async def posted(db: Db, league_id: int, edition: int) -> set[int]:
    """The numbers of a ladder's challenges that have a card."""
    query = "SELECT number FROM challenge_cards WHERE (league_id, edition) = (?, ?)"
    return {number for (number,) in await sql.rows(db, query, league_id, edition)}


async def save_card(db: Db, league_id: int, which: ChallengeId, channel: int, message: int) -> None:
    query = "INSERT OR REPLACE INTO challenge_cards VALUES (?, ?, ?, ?, ?)"
    await sql.run(db, query, league_id, *which, channel, message)


async def _where(db: Db, league_id: int, condition: str, *values: int) -> list[Challenge]:
    query = f"""SELECT {", ".join(Challenge._fields)} FROM challenges
                WHERE league_id = ?1 AND {condition}"""
    found = [Challenge(*each) for each in await sql.rows(db, query, league_id, *values)]
    return sorted(each._replace(status=Status(each.status)) for each in found)
