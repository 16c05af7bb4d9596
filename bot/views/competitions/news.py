"""News of competitions. Each writer gives its messages, or none if the news has gone stale."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.base.times import show_day
from bot.league.base.timestamps import end_timestamp, relative_timestamp, timestamp
from bot.league.competitions.finding import title_of
from bot.league.competitions.news import PUT_OFF
from bot.league.posts.announcements import Announcement
from bot.queries.base import LeagueInfo
from bot.rules.competitions.engine import final_place
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.state import EditionState
from bot.rules.game import FixtureId
from bot.views import text
from bot.views.competitions.fixtures import due, fixtures_message
from bot.views.competitions.wording import (
    fixture_line,
    held_by,
    mention,
    named,
    ordinal,
    place_name,
    who_goes_on,
)
from bot.views.message import Message
from bot.views.results.notices import to_organizers

FOR_ORGANIZERS = {"due", "overdue", "stuck", "stalled"}
MOST_DEADLINES = 12


class Story(NamedTuple):
    snapshot: Snapshot
    news: Announcement
    can_draw: bool
    reported: set[FixtureId]  # the fixtures with a report that is not settled yet

    @property
    def state(self) -> EditionState:
        return self.snapshot.competitions.states[int(self.news.key.split(":")[0])]

    @property
    def name(self) -> str:
        return named(self.state.edition)

    @property
    def fresh(self) -> list[list[int]]:
        """The items of the new value that the old one lacked."""
        return [item for item in self.news.new if item not in (self.news.old or ())]

    def open_in_round(self) -> list[Fixture]:
        which = tuple(map(int, self.news.key.split(":")[1:]))
        return [f for f in self.state.open_fixtures() if (f.id.stage, f.id.round) == which]


def _lock(story: Story) -> list[Message]:
    """The call for entries gives the first lock time. This follows a correction."""
    locks_at, follows = story.news.new, story.state.edition.follows
    if locks_at == PUT_OFF and follows:
        run = named(story.snapshot.facts.editions[follows.run])
        return [Message(f"⏸️ The seeds of {story.name} won't lock until {run} has ended.")]
    if locks_at and story.news.old:
        when = f"{timestamp(locks_at)} ({relative_timestamp(locks_at)})"
        return [Message(f"🔒 The seeds of {story.name} now lock on {when}.")]
    return []


def _forfeit(story: Story) -> list[Message]:
    fixture = story.state.fixture(FixtureId(*story.news.new))
    if fixture is None:
        return []
    lead = "🏳️ Forfeit" if fixture.absences else "↩️ A forfeit is taken back"
    line = fixture_line(story.snapshot, fixture)
    return [Message(f"{lead} in {story.name}, {fixture.round_name}: {line}.")]


def _withdrawal(story: Story) -> list[Message]:
    player = story.news.new
    if player not in story.state.edition.players:
        return []
    who = text.bold(story.snapshot, player)
    if all(each.player != player for each in story.state.edition.withdrawals):
        return [Message(f"↩️ {who} is back in {story.name}.")]
    words = f"🏳️ {who} has withdrawn from {story.name}. Games played stand; the rest are forfeited."
    return [Message(words)]


def _finished(story: Story) -> list[Message]:
    left = text.count(story.news.new, "fixture")
    return [Message(f"🏳️ An organizer has ended {story.name}, with {left} forfeited.")]


def _deadlines(story: Story) -> list[Message]:
    state, index = story.state, int(story.news.key.split(":")[1])
    rounds = [each for stage in state.stages if stage.index == index for each in stage.rounds]
    firsts = [fixtures[0] for fixtures in rounds if fixtures[0].id.round in story.news.new]
    lines = [f"{f.round_name}: {due(story.snapshot, state, f) or 'no deadline'}" for f in firsts]
    if more := len(lines[MOST_DEADLINES:]):
        lines[MOST_DEADLINES:] = [f"…and {more} more in /fixtures."]
    return [Message("\n".join(part)) for part in _parts(f"📅 Deadlines in {story.name}:", lines)]


def _draw(story: Story) -> list[Message]:
    snapshot, state = story.snapshot, story.state
    if not state.stages:
        return []
    seeds = [player for player in story.news.new[0] if player in state.edition.entrants]
    if story.news.old:
        lead = f"The draw of {story.name} has changed."
    elif not state.opens_with(int(story.news.key.split(":")[1])):
        lead = f"{story.name} goes on to its next stage."
    elif state.edition.follows:
        lead = f"The seeds of {story.name} are locked, and it has started."
    else:
        lead = f"{story.name} has started."
    listed = [f"{seed}. {text.name(snapshot, p, 25)}" for seed, p in enumerate(seeds[:24], 1)]
    more = f", and {len(seeds) - 24} more in /seeds" if seeds[24:] else ""
    message = fixtures_message(snapshot, state, can_draw=story.can_draw)
    message.content = f"🎲 {lead}\nSeeds: {', '.join(listed)}{more}."
    message.buttons = message.buttons[:1]
    return [message]


def _next(story: Story) -> list[Message]:
    fresh = story.fresh
    fixtures = [f for f in story.state.open_fixtures() if [*f.id[1:4], *f.players] in fresh]
    return _calling(story, f"⚔️ Next in {story.name}:", fixtures)


def _deadline(story: Story) -> list[Message]:
    unplayed = [fixture for fixture in story.open_in_round() if fixture.id not in story.reported]
    return _calling(story, f"⏰ Still to play in {story.name}:", unplayed)


def _clinched(story: Story) -> list[Message]:
    snapshot, fresh = story.snapshot, sorted(story.fresh, key=lambda each: (each[0], each[2]))
    lines = [
        f"{text.bold(snapshot, player)} is certain of {_place(story, stage, place)}."
        for stage, player, place in fresh
    ]
    certain = [each[:2] for each in story.news.new]
    lines += [
        f"After a ruling, {text.bold(snapshot, player)} is no longer certain of "
        f"{_place(story, stage, place)}."
        for stage, player, place in story.news.old or ()
        if [stage, player] not in certain
    ]
    return [Message("\n".join(part)) for part in _parts(f"📌 {story.name}:", lines)]


def _place(story: Story, index: int, place: int) -> str:
    """A place in a stage, by its title's own name for it if the player goes no further."""
    state, title = story.state, title_of(story.snapshot, story.state.edition.title)
    ends_here = any(stage.index == index and not stage.sends_on(place) for stage in state.stages)
    if title and title.place_prefix and ends_here:
        return place_name(title, final_place(state.edition, index, place))
    return f"{ordinal(place)} place"


def _challenger(story: Story) -> list[Message]:
    snapshot, holder, new = story.snapshot, story.state.edition.holder, story.news.new
    if not new:
        return [Message(f"After a correction, {story.name} has no challenger yet.")]
    lead = "After a correction, " if story.news.old else ""
    what = f"challenges {text.bold(snapshot, holder)}" if holder else "play for the vacant title"
    if story.state.edition.title is None and not holder:
        what = "meet in the title match"
    return [Message(f"🥊 {lead}{text.names(snapshot, new)} {what} in {story.name}.")]


def _winner(story: Story) -> list[Message]:
    snapshot, state, (_, _, old, new, _) = story.snapshot, story.state, story.news
    title, holder = title_of(snapshot, state.edition.title), state.edition.holder
    if old:
        winner = f"is won by {text.bold(snapshot, new)}, not" if new else "is no longer won by"
        words = f"✏️ After a correction, {story.name} {winner} {text.bold(snapshot, old)}."
        return [Message(words + _now_held(story))]
    words = f"🏆 {text.bold(snapshot, new)} wins {story.name}"
    style = text.one_line(title.style, 40) if title else "champion"
    if holder == new:
        return [Message(f"{words}, and has defended the title of {style}!")]
    taken = f", taking the title from {text.bold(snapshot, holder)}" if holder else ""
    return [Message(f"{words} and is {style}{taken}!")]


def _cancelled(story: Story) -> list[Message]:
    words = f"{story.name} is {'cancelled' if story.news.new else 'back on'}."
    if story.news.new and story.state.games:
        words += " Its games stay rated, as independent games."
    has_begun = story.state.edition.dated is not None or story.state.edition.placings
    return [Message(words + _now_held(story) if has_begun else words)]


def _now_held(story: Story) -> str:
    title = title_of(story.snapshot, story.state.edition.title)
    return f" {held_by(story.snapshot, title)}." if title else ""


def _due(story: Story) -> list[Message]:
    title, league = title_of(story.snapshot, story.news.key), story.snapshot.league
    if title is None:
        return []
    words = (
        f"**{text.escape(title.name)}** is due from "
        f"{show_day(date.fromisoformat(story.news.new))}, "
        f"and {text.escape(league.name)} has no edition of it open. Use /competition open."
    )
    return [to_organizers(league, words)]


def _overdue(story: Story) -> list[Message]:
    fixtures = story.open_in_round()
    if not fixtures:
        return []
    words = (
        f"{fixtures[0].round_name} of {story.name} was due by "
        f"{end_timestamp(story.news.new, story.snapshot.zone)}, and has "
        f"{text.count(len(fixtures), 'fixture')} left. Use /competition forfeit, deadline or "
        "finish."
    )
    if reported := sum(fixture.id in story.reported for fixture in fixtures):
        words += f" Reported but not confirmed: {reported}. /league review has the reports."
    return [to_organizers(story.snapshot.league, words)]


def _stuck(story: Story) -> list[Message]:
    stuck = (f for f in story.state.fixtures if f.state is FixtureState.NEEDS_RULING)
    return [
        to_organizers(
            story.snapshot.league,
            who_goes_on(LeagueInfo.of(story.snapshot), story.state.edition, fixture),
        )
        for fixture in stuck
        if list(fixture.id[1:4]) in story.fresh
    ]


def _stalled(story: Story) -> list[Message]:
    words = (
        f"{story.name} couldn't start by itself. {text.escape_refusal(story.news.new)} Then use "
        "/competition start."
    )
    return [to_organizers(story.snapshot.league, words)]


def _calling(story: Story, heading: str, fixtures: list[Fixture]) -> list[Message]:
    """Pings the players of each fixture."""
    snapshot = story.snapshot
    lines = [
        f"{fixture.round_name}: {' v '.join(mention(snapshot, p) for p in fixture.players)}"
        + (f", {when}" if (when := due(snapshot, story.state, fixture)) else "")
        for fixture in fixtures
    ]
    users = {snapshot.players[p].user_id for fixture in fixtures for p in fixture.players}
    contents = ["\n".join(part) for part in _parts(heading, lines)]
    return [
        Message(each, ping_users=[u for u in users if u and f"<@{u}>" in each]) for each in contents
    ]


def _parts(heading: str, lines: Iterable[str]) -> list[list[str]]:
    """As many messages as Discord's 2,000 characters call for."""
    parts: list[list[str]] = []
    for line in lines:
        if not parts or len("\n".join([*parts[-1], line]).encode("utf-16-le")) > 2 * 1900:
            parts.append([heading])
        parts[-1].append(line)
    return parts


WRITERS: dict[str, Callable[[Story], list[Message]]] = {
    "lock": _lock,
    "forfeit": _forfeit,
    "withdrawal": _withdrawal,
    "finished": _finished,
    "deadlines": _deadlines,
    "draw": _draw,
    "next": _next,
    "deadline": _deadline,
    "clinched": _clinched,
    "challenger": _challenger,
    "winner": _winner,
    "cancelled": _cancelled,
    "due": _due,
    "overdue": _overdue,
    "stuck": _stuck,
    "stalled": _stalled,
}
