"""Offering times, accepting one, and calling it off."""

from zoneinfo import ZoneInfo

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import dates_timestamps, timestamp
from bot.league.base.workers import compute
from bot.league.meetings.matchups import Matchup, of_challenge, to_play
from bot.league.meetings.steps import Arrangement, add_step, out_of_date, read_open, side_of
from bot.league.meetings.typed_times import parse_times
from bot.rules.errors import Refusal
from bot.rules.meetings import Step
from bot.store import challenges, meetings


async def own_games(context: LeagueContext, opponent: Who | None = None) -> list[Matchup]:
    """What the member has to play. Refuses if that is nothing."""
    snapshot = await context.snapshot()
    player = snapshot.by_user.get(context.actor.user_id)
    games = []
    if player:
        async with context.store.read() as db:
            live = await challenges.live(db, context.league.id, player.id)
        friendlies = (of_challenge(snapshot, c.number, c.players, c.status) for c in live)
        games = [each for each in friendlies if not each.ending]
        games += await compute(to_play, snapshot, player.id)
    against = ""
    if player and opponent:
        other = enrolment.find(snapshot, opponent)
        games = [each for each in games if each.opponent_of(player.id) == other.id]
        against = f" against {other.name}"
    if not games:
        raise Refusal(
            f"You have no fixture or accepted challenge to play{against} in {context.league.name}."
        )
    return games


async def meeting_for(context: LeagueContext, matchup: Matchup) -> int:
    """The number of a game's meeting, which begins if there is none."""
    async with context.locked() as snapshot, context.store.write() as db:
        if not snapshot.players.keys() >= {*matchup.players}:
            raise Refusal("The players have changed since. Try again.")
        found = await meetings.find_or_add(db, context.league.id, matchup.subject, matchup.players)
    return found.id


async def offer(context: LeagueContext, number: int, typed: str, zone: ZoneInfo) -> bool:
    """Says whether it agreed a time, as it does if the opponent has offered the same one."""
    times = parse_times(typed, context.now(), zone)
    async with context.change("schedule offer") as change:
        found = await read_open(change.db, change.snapshot, number)
        side = side_of(change.snapshot, found.meeting, context.actor.user_id)
        _require_account(change.snapshot, found.meeting.players[1 - side])
        _check_in_season(change.snapshot, *times)
        if found.offer and (found.offer.side, found.offer.times) == (side, times):
            raise Refusal("You have offered that already. Your opponent has yet to answer.")
        theirs = found.offer.times if found.offer and found.offer.side != side else ()
        if shared := {*times} & {*theirs}:
            await _agree(change, found, side, min(shared))
        else:
            await add_step(change, found, Step("offer", side, change.now, times))
    return bool(shared)


async def accept(context: LeagueContext, number: int, time: int) -> None:
    async with context.change("schedule accept") as change:
        found = await read_open(change.db, change.snapshot, number)
        side = side_of(change.snapshot, found.meeting, context.actor.user_id)
        if not found.offer or time not in found.offer.times:
            raise out_of_date(change.snapshot, found)
        if found.offer.side == side:
            raise Refusal("That is your own side's offer. Your opponent picks the time.")
        if time <= change.now:
            raise Refusal(f"{timestamp(time)} has passed. Offer other times.")
        _check_in_season(change.snapshot, time)
        await _agree(change, found, side, time)


async def cancel(context: LeagueContext, number: int, time: int) -> None:
    async with context.change("schedule cancel") as change:
        found = await read_open(change.db, change.snapshot, number)
        side = side_of(change.snapshot, found.meeting, context.actor.user_id)
        if found.meeting.agreed_for != time:
            raise out_of_date(change.snapshot, found)
        if time <= change.now:  # or a player could dodge a no-show
            raise Refusal("It is too late to call that time off. You can offer other times.")
        await meetings.set_time(change.db, change.league_id, number, None, change.now)
        await add_step(change, found, Step("cancel", side, change.now, (time,)))


async def _agree(change: Change, found: Arrangement, side: int, time: int) -> None:
    await meetings.set_time(change.db, change.league_id, found.meeting.id, time, change.now)
    await add_step(change, found, Step("accept", side, change.now, (time,)))


def _check_in_season(snapshot: Snapshot, *times: int) -> None:
    dates = snapshot.season.dates
    for time in times:
        if not dates.hold(time):
            raise Refusal(
                f"{snapshot.league.name} runs {dates_timestamps(dates, snapshot.zone)}, so a game "
                f"on {timestamp(time)} would not count. An organizer can change its dates with "
                "/league settings."
            )


def _require_account(snapshot: Snapshot, player: int) -> None:
    if not snapshot.accounts_of(player):
        raise Refusal(
            f"{snapshot.name(player)} has no Discord account here, so nobody could accept a time."
        )
