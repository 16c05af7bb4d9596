"""Making and answering a challenge that is for no ladder, and switching such challenges off."""

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.timestamps import relative_timestamp
from bot.league.challenges.checks import (
    Answer,
    check_not_ended,
    check_pair,
    require_player,
    what_happened,
)
from bot.league.challenges.closing import live_between, save
from bot.league.teams.playing import require_speaker
from bot.rules.challenges import ChallengeId, Status
from bot.rules.errors import Refusal
from bot.rules.game import DAY, HOUR
from bot.store import challenges
from bot.store.challenges import Challenge

TIME_TO_ANSWER, TIME_TO_PLAY = DAY, 7 * DAY
# Challenges that were played count towards neither limit, so a busy night never meets them.
WAIT_TO_ASK_AGAIN = DAY
MOST_AN_HOUR = 5


async def challenge(context: LeagueContext, who: Who) -> ChallengeId:
    async with context.change("challenge") as change:
        own = await enrolment.enrol(change, context.actor)
        opponent = await enrolment.enrol(change, who)
        check_pair(context, change.snapshot, own.id, opponent.id)
        if not (opponent.user_id or change.snapshot.accounts_of(opponent.id)):
            raise Refusal(f"{opponent.name} has no account here, and so could not answer.")
        if opponent.id in await challenges.opted_out(change.db, change.league_id):
            raise Refusal(f"{opponent.name} has switched challenges off.")
        await _check_flood(change, own.id, opponent.id)
        number = await challenges.next_number(change.db, change.league_id)
        due_at = change.now + TIME_TO_ANSWER
        await save(change, Challenge(number, own.id, opponent.id, Status.OPEN, change.now, due_at))
        change.log(players=[own.id, opponent.id])
        return ChallengeId(0, number)


async def answer(context: LeagueContext, number: int, given: Answer) -> None:
    """The opponent accepts or declines. Either player can cancel one that has been accepted."""
    async with context.change(f"challenge {given}") as change:
        snapshot, now = change.snapshot, change.now
        found = await challenges.get(change.db, change.league_id, number)
        if found is None:
            raise Refusal(f"That challenge is no longer in {snapshot.league.name}.")
        status = found.status_at(now)
        if not (status.is_live if given == "cancel" else status is Status.OPEN):
            raise what_happened(snapshot, found.players, status, found.result_id)
        allowed = found.players if given == "cancel" else (found.opponent_id,)
        require_player(context, snapshot, given, *allowed)
        if given == "accept":
            check_not_ended(snapshot, now)
            due_at = now + TIME_TO_PLAY
            found = found._replace(status=Status.ACCEPTED, accepted_at=now, due_at=due_at)
        else:
            ending = Status.DECLINED if given == "decline" else Status.CANCELLED
            found = found._replace(status=ending)
        await save(change, found)
        change.log(players=list(found.players))


async def allow(context: LeagueContext, is_allowed: bool) -> None:
    """Switching off also declines the challenges that wait for the player's answer."""
    async with context.change("challenges on" if is_allowed else "challenges off") as change:
        own = (await enrolment.enrol(change, context.actor)).id
        require_speaker(change.snapshot, context.actor.user_id, own, "switch challenges on or off")
        await challenges.set_opt_out(change.db, change.league_id, own, not is_allowed)
        for each in [] if is_allowed else await challenges.live(change.db, change.league_id, own):
            if each.opponent_id == own and each.status_at(change.now) is Status.OPEN:
                await save(change, each._replace(status=Status.DECLINED))
        change.log(players=[own])


async def _check_flood(change: Change, own: int, opponent: int) -> None:
    db, league_id, now = change.db, change.league_id, change.now
    if live := await live_between(db, league_id, (own, opponent), now):
        raise what_happened(change.snapshot, live.players, live.status)
    made = await challenges.made_since(db, league_id, own, now - WAIT_TO_ASK_AGAIN)
    unplayed = [each for each in made if each.status is not Status.PLAYED]
    if same := [each.made_at for each in unplayed if each.opponent_id == opponent]:
        raise Refusal(
            f"Your last challenge to {change.snapshot.name(opponent)} was not played. You can "
            f"ask again {relative_timestamp(max(same) + WAIT_TO_ASK_AGAIN)}, or they can ask you."
        )
    recent = [each.made_at for each in unplayed if each.made_at > now - HOUR]
    if len(recent) >= MOST_AN_HOUR:
        raise Refusal(
            f"That's {MOST_AN_HOUR} unplayed challenges in an hour, which is the limit. You can "
            f"make another {relative_timestamp(min(recent) + HOUR)}."
        )
