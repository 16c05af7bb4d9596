"""Reads a meeting as it stands, and adds a step to it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.league.base.change import Change
from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import relative_timestamp, timestamp
from bot.league.challenges import closing
from bot.league.meetings.matchups import ENDINGS, Matchup, challenge_number, matchup_of
from bot.league.results.wording import listed
from bot.rules.errors import Refusal
from bot.rules.game import DAY, HOUR, Game
from bot.rules.meetings import REMINDER_SECONDS, Kind, Meeting, Step, open_claim, open_offer
from bot.store import challenges, meetings, results
from bot.store.challenges import Challenge
from bot.store.sql import Db

# The jobs that keep a meeting's messages up to date, and the kinds of those messages.
FOR_PLAYERS, FOR_ORGANIZERS = "meeting", "meeting-case"
# Each step pings the opponent.
MOST_STEPS_AN_HOUR = 5
# A friendly challenge outlasts an agreed time, or a claim, by this much.
CHALLENGE_SECONDS = 2 * DAY

_WORDS: dict[Kind, str] = {
    "offer": "{who} offered {times}",
    "accept": "{who} accepted {times}",
    "cancel": "{who} called off {times}",
    "claim": "{who} claimed a no-show for {times}",
    "answer": "{who} answered the claim",
    "retract": "{who} took the claim back",
    "forfeit": "an organizer ruled a forfeit",
    "uphold": "an organizer upheld the claim",
    "dismiss": "an organizer dismissed the claim",
}


@dataclass(frozen=True)
class Arrangement:
    """A meeting with its steps, and with what has become of its game."""

    meeting: Meeting
    matchup: Matchup
    steps: list[Step]
    report: Game | None  # the latest report of its game that is not settled yet

    @property
    def offer(self) -> Step | None:
        return open_offer(self.steps)

    @property
    def claim(self) -> Step | None:
        return open_claim(self.steps)

    @property
    def played(self) -> Game | None:
        """The game that the agreed time was for. A tie of several stays open after its first."""
        since = max((step.at for step in self.steps if step.kind == "accept"), default=0)
        if self.report and self.report.played_at >= since:
            return self.report
        since = max(since, (self.meeting.agreed_for or 0) - REMINDER_SECONDS)
        games = self.matchup.fixture.games if self.matchup.fixture else ()
        return next((game for game in games if game.played_at >= since), None)

    def in_words(self, step: Step, name_of: Callable[[int], str]) -> str:
        who = "" if step.side is None else name_of(self.meeting.players[step.side])
        times = listed(map(timestamp, step.times)) if step.times else ""
        return _WORDS[step.kind].format(who=who, times=times)


async def read(db: Db, snapshot: Snapshot, number: int) -> Arrangement:
    league_id = snapshot.league.id
    meeting = await meetings.get(db, league_id, number)
    if meeting is None:
        raise Refusal("That game no longer exists. /schedule shows yours.")
    matchup = matchup_of(snapshot, meeting)
    fixture_id = matchup.fixture.id if matchup.fixture else None
    reports = (
        each.game
        for each in await results.unconfirmed(db, league_id, *results.OPEN)
        if fixture_id and each.game.fixture_id == fixture_id
    )
    steps = await meetings.steps(db, league_id, number)
    return Arrangement(
        meeting, matchup, steps, max(reports, key=lambda game: game.id, default=None)
    )


async def read_open(db: Db, snapshot: Snapshot, number: int) -> Arrangement:
    found = await read(db, snapshot, number)
    if found.matchup.ending:
        pair = " v ".join(map(snapshot.name, found.meeting.players))
        raise Refusal(f"{pair} is no longer to be played. {ENDINGS[found.matchup.ending]}")
    return found


def side_of(snapshot: Snapshot, meeting: Meeting, user_id: int) -> int:
    """The side that a member acts for: their own, or their team's."""
    player = snapshot.by_user.get(user_id)
    if player is None or player.id not in meeting.players:
        raise Refusal(f"Only {' and '.join(map(snapshot.name, meeting.players))} can do that.")
    return meeting.players.index(player.id)


def out_of_date(snapshot: Snapshot, found: Arrangement) -> Refusal:
    """The refusal for a stale button, which says what has happened since."""
    since = "".join(
        f" Since then {found.in_words(step, snapshot.name)} ({relative_timestamp(step.at)})."
        for step in found.steps[-1:]
    )
    return Refusal(f"That is out of date.{since} /schedule shows where the game stands.")


async def challenge_of(change: Change, meeting: Meeting) -> Challenge | None:
    number = challenge_number(meeting.subject)
    return await challenges.get(change.db, change.league_id, number) if number else None


async def add_step(change: Change, found: Arrangement, step: Step) -> None:
    meeting = found.meeting
    own = [each for each in found.steps if each.side == step.side and each.at > step.at - HOUR]
    # A reply to the opponent is never held back.
    is_reply = step.kind == "accept" or (
        step.kind == "answer" and found.steps[-1].side != step.side
    )
    if step.side is not None and not is_reply and len(own) >= MOST_STEPS_AN_HOUR:
        raise Refusal(
            f"That would be over {MOST_STEPS_AN_HOUR} pings about this game in an hour. "
            f"Try again {relative_timestamp(own[-MOST_STEPS_AN_HOUR].at + HOUR)}."
        )
    await meetings.add_step(change.db, change.league_id, meeting.id, step)
    change.log(players=list(meeting.players[:: -1 if step.side else 1]))
    if len(step.times) == 1:
        change.params["due"] = step.times[0]
    if step.kind in ("accept", "claim") and (challenge := await challenge_of(change, meeting)):
        due_at = max(step.at, *step.times) + CHALLENGE_SECONDS
        if due_at > challenge.due_at:
            await closing.save(change, challenge._replace(due_at=due_at), is_news=False)
    await change.send(FOR_PLAYERS, meeting.id)
    has_case = await meetings.post(change.db, change.league_id, meeting.id, FOR_ORGANIZERS)
    if has_case or step.kind == "claim":
        await change.send(FOR_ORGANIZERS, meeting.id)
