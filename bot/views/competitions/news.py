"""Announcements about competitions. One that is out of date gives no message."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date

from bot.league.base.times import show_day
from bot.league.base.timestamps import end_timestamp
from bot.league.competitions.news import PUT_OFF
from bot.league.posts.announcements import Announcement
from bot.queries.base import LeagueInfo
from bot.queries.competitions.competition import Competition
from bot.queries.competitions.fixtures import FixturesPage
from bot.queries.competitions.news import ClinchedPlace, News
from bot.queries.competitions.rounds import Round
from bot.rules.competitions.challenge_ladder.state import is_ladder
from bot.rules.competitions.fixtures import Fixture
from bot.rules.game import FixtureId
from bot.views import text
from bot.views.competitions import rounds
from bot.views.competitions.fixtures import fixtures_message
from bot.views.competitions.pings import mention, mention_lines, pinging, split
from bot.views.competitions.promotion import promotion_messages
from bot.views.competitions.reporting import report_button
from bot.views.competitions.wording import (
    due,
    fixture_line,
    held_by,
    lock_time,
    named,
    ordinal,
    place_name,
    who_goes_on,
)
from bot.views.meetings import schedule_button
from bot.views.message import Button, Message
from bot.views.results.notices import to_organizers

FOR_ORGANIZERS = {"due", "overdue", "stuck", "stalled", "round-over", "unpaired"}
MOST_DEADLINES = 12
MOST_OVERDUE = 8
MOST_SEEDS = 24


class NewsWriter:
    """Has a method for each kind of announcement."""

    def __init__(self, news: News, can_draw: bool) -> None:
        self.news, self.can_draw = news, can_draw
        self.old, self.new = news.announcement.old, news.announcement.new
        self.info, self.state = news.competition.info, news.competition.state
        self.edition, self.title = news.competition.edition, news.competition.title
        self.name = named(self.edition)

    def lock(self) -> list[Message]:
        """The call for entries gives the first lock time. This follows a correction."""
        if self.new == PUT_OFF and self.news.previous_run:
            run = named(self.news.previous_run)
            return [Message(f"⏸️ The seeds of {self.name} won't lock until {run} has ended.")]
        if self.new and self.old:
            return [Message(f"🔒 The seeds of {self.name} now lock {lock_time(self.new)}.")]
        return []

    def waiting(self) -> list[Message]:
        moved_up = mention_lines(self.info, "In from the waiting list", self.news.moved_up())
        return pinging(f"🎟️ There is room in {self.name}.", moved_up)

    def places(self) -> list[Message]:
        leads = "Left out, not checked in", "In from the waiting list", "Still without a place"
        groups = zip(leads, self.new, strict=True)
        lines = [line for each in groups for line in mention_lines(self.info, *each)]
        return pinging(f"🎟️ Entries for {self.name} are closed.", lines)

    def forfeit(self) -> list[Message]:
        fixture = self.state.fixture(FixtureId(*self.new))
        if fixture is None:
            return []
        lead = "🏳️ Forfeit" if fixture.absences else "↩️ A forfeit is taken back"
        line = fixture_line(self.info, fixture)
        return [Message(f"{lead} in {self.name}, {fixture.round_name}: {line}.")]

    def withdrawal(self) -> list[Message]:
        if self.new not in self.edition.players:
            return []
        who = text.bold(self.info, self.new)
        if all(each.player != self.new for each in self.edition.withdrawals):
            return [Message(f"↩️ {who} is back in {self.name}.")]
        if under_way := Round.of(self.news.competition):
            return rounds.dropped(under_way, self.new)
        games = "Games played stand; the rest are forfeited."
        return [Message(f"🏳️ {who} has withdrawn from {self.name}. {games}")]

    def finished(self) -> list[Message]:
        left = f", with {text.count(self.new, 'fixture')} forfeited"
        left = "" if self.edition.ladder.closed_at else left
        return [Message(f"🏳️ An organizer has ended {self.name}{left}.")]

    def deadlines(self) -> list[Message]:
        lines = [
            f"{name}: {due(self.info, deadline) or 'no deadline'}"
            for name, deadline in self.news.rescheduled_rounds()
        ]
        if more := len(lines[MOST_DEADLINES:]):
            lines[MOST_DEADLINES:] = [f"…and {more} more in /fixtures."]
        return split(f"📅 Deadlines in {self.name}:", lines)

    def draw(self) -> list[Message]:
        if not self.state.stages:
            return []
        if self.old:
            lead = f"The draw of {self.name} has changed."
        elif not self.state.opens_with(self.news.stage):
            lead = f"{self.name} goes on to its next stage."
        elif self.edition.follows:
            lead = f"The seeds of {self.name} are locked, and it has started."
        else:
            lead = f"{self.name} has started."
        seeds = [player for player in self.new[0] if player in self.edition.entrants]
        message = Message()  # a Swiss round has a post of its own
        if not Round.of(self.news.competition):
            message = fixtures_message(FixturesPage(self.news.competition), can_draw=self.can_draw)
        message.content = f"🎲 {lead}\n{self._seeds(seeds)}"
        if is_ladder(self.edition):
            message.buttons.insert(
                0, [Button("Who to challenge", self.info.league.id, "opponents")]
            )
        return [message]

    def next_games(self) -> list[Message]:
        return self._ping_players(f"⚔️ Next in {self.name}:", self.news.newly_open())

    def swiss_round(self) -> list[Message]:
        shown = self.news.swiss_round()
        return rounds.round_post(shown, self.old) if shown else []

    def clock(self) -> list[Message]:
        shown, is_time = self.news.swiss_round(), self.news.announcement.kind == "time"
        return rounds.clock_call(shown, is_time, self.news.reported) if shown else []

    def round_over(self) -> list[Message]:
        shown = self.news.swiss_round()
        return [rounds.round_over(shown)] if self.new and shown and not shown.tables_out else []

    def unpaired(self) -> list[Message]:
        return [rounds.unpaired(self.news.competition, self.new)]

    def round_count(self) -> list[Message]:
        return [Message(f"📅 {self.name} now has {text.count(self.new, 'Swiss round')}.")]

    def late(self) -> list[Message]:
        return [Message(f"➕ Entered late in {self.name}: {text.names(self.info, self.new, 12)}.")]

    def slipped(self) -> list[Message]:
        idle = text.names(self.info, self.new, 12)
        return [Message(f"🪜 Down {self.name} for being idle: {idle}. /challenge climbs again.")]

    def reminder(self) -> list[Message]:
        unplayed = [f for f in self.news.open_in_round() if f.id not in self.news.reported]
        return self._ping_players(f"⏰ Still to play in {self.name}:", unplayed)

    def clinched(self) -> list[Message]:
        lines = [
            f"{text.bold(self.info, each.player)} is certain of {self._place(each)}."
            for each in self.news.newly_clinched()
        ]
        lines += [
            f"After a ruling, {text.bold(self.info, each.player)} is no longer certain of "
            f"{self._place(each)}."
            for each in self.news.no_longer_clinched()
        ]
        return split(f"📌 {self.name}:", lines)

    def challenger(self) -> list[Message]:
        if not self.new:
            return [Message(f"After a correction, {self.name} has no challenger yet.")]
        lead = "After a correction, " if self.old else ""
        if self.edition.holder:
            what = f"challenges {text.bold(self.info, self.edition.holder)}"
        else:
            what = "play for the vacant title" if self.edition.title else "meet in the title match"
        return [Message(f"🥊 {lead}{text.names(self.info, self.new)} {what} in {self.name}.")]

    def winner(self) -> list[Message]:
        info, holder, new = self.info, self.edition.holder, self.new
        moves = promotion_messages(self.news.competition) if new else []
        if self.old:
            winner = f"is won by {text.bold(info, new)}, not" if new else "is no longer won by"
            words = f"✏️ After a correction, {self.name} {winner} {text.bold(info, self.old)}."
            return [Message(words + _now_held(self.news.competition)), *moves]
        words = f"🏆 {text.bold(info, new)} wins {self.name}"
        style = text.one_line(self.title.style, 40) if self.title else "champion"
        if holder == new:
            return [Message(f"{words}, and has defended the title of {style}!"), *moves]
        taken = f", taking the title from {text.bold(info, holder)}" if holder else ""
        return [Message(f"{words} and is {style}{taken}!"), *moves]

    def cancelled(self) -> list[Message]:
        words = f"{self.name} is {'cancelled' if self.new else 'back on'}."
        if self.new and self.state.games:
            words += " Its games stay rated, as independent games."
        has_begun = self.edition.dated is not None or self.edition.placings
        return [Message(words + _now_held(self.news.competition) if has_begun else words)]

    def overdue(self) -> list[Message]:
        fixtures = self.news.open_in_round()
        if not fixtures:
            return []
        words = (
            f"{fixtures[0].round_name} of {self.name} was due by "
            f"{end_timestamp(self.new, self.info.zone)}, and has "
            f"{text.count(len(fixtures), 'fixture')} left. Use /competition forfeit, deadline or "
            "finish."
        )
        if reported := sum(fixture.id in self.news.reported for fixture in fixtures):
            words += f" Reported but not confirmed: {reported}. /league review has the reports."
        lines = [fixture_line(self.info, fixture, 22) for fixture in fixtures[:MOST_OVERDUE]]
        if more := len(fixtures[MOST_OVERDUE:]):
            lines.append(f"…and {more} more in /fixtures.")
        return [to_organizers(self.info.league, "\n".join([words, *lines]))]

    def stuck(self) -> list[Message]:
        return [
            to_organizers(self.info.league, who_goes_on(self.info, self.edition, fixture))
            for fixture in self.news.newly_stuck()
        ]

    def stalled(self) -> list[Message]:
        why = text.escape_refusal(self.new)
        words = f"{self.name} couldn't start by itself. {why} Then use /competition start."
        return [to_organizers(self.info.league, words)]

    def _seeds(self, seeds: list[int]) -> str:
        """The first of them, with a line for each group if there are groups."""
        stage, listed = self.state.stages[-1], defaultdict(list)
        groups = {row.player: stage.definition.group_name(row.group) for row in stage.table}
        for seed, player in enumerate(seeds[:MOST_SEEDS], 1):
            listed[groups.get(player) or "Seeds"].append(
                f"{seed}. {text.name(self.info, player, 25)}"
            )
        more = f", and {len(seeds) - MOST_SEEDS} more in /seeds" if seeds[MOST_SEEDS:] else ""
        return "\n".join(f"{lead}: {', '.join(own)}" for lead, own in listed.items()) + f"{more}."

    def _where(self, fixture: Fixture) -> str:
        """Like "Round 2" or "Group A, Round 2"."""
        group = self.edition.definition.stages[fixture.id.stage].group_name(fixture.group)
        return f"{group}, {fixture.round_name}" if fixture.group else fixture.round_name

    def _due(self, fixture: Fixture) -> str:
        return due(self.info, self.state.deadline(fixture.id))

    def _place(self, clinched: ClinchedPlace) -> str:
        if self.title and self.title.place_prefix and clinched.final_place:
            return place_name(self.title, clinched.final_place)
        return f"{ordinal(clinched.place)} place" + (f" in {clinched.group}" * bool(clinched.group))

    def _ping_players(self, heading: str, fixtures: list[Fixture]) -> list[Message]:
        lines = [
            f"{self._where(fixture)}: {' v '.join(mention(self.info, p) for p in fixture.players)}"
            + (f", first to {fixture.wins_needed}" if (fixture.wins_needed or 1) > 1 else "")
            + (f", {when}" if (when := self._due(fixture)) else "")
            for fixture in fixtures
        ]
        messages, buttons = pinging(heading, lines), []
        if any(each.wins_needed for each in fixtures) or Round.of(self.news.competition):
            buttons.append(report_button(self.news.competition))
        if not Round.of(self.news.competition):
            buttons.append(schedule_button(self.info.league.id))
        for message in messages:
            message.buttons = [buttons]
        return messages


# By the announcement's kind, which is stored.
WRITERS: dict[str, Callable[[NewsWriter], list[Message]]] = {
    "lock": NewsWriter.lock,
    "waiting": NewsWriter.waiting,
    "places": NewsWriter.places,
    "forfeit": NewsWriter.forfeit,
    "withdrawal": NewsWriter.withdrawal,
    "finished": NewsWriter.finished,
    "deadlines": NewsWriter.deadlines,
    "draw": NewsWriter.draw,
    "next": NewsWriter.next_games,
    "round": NewsWriter.swiss_round,
    "five-minutes": NewsWriter.clock,
    "time": NewsWriter.clock,
    "round-over": NewsWriter.round_over,
    "unpaired": NewsWriter.unpaired,
    "round-count": NewsWriter.round_count,
    "slipped": NewsWriter.slipped,
    "late": NewsWriter.late,
    "deadline": NewsWriter.reminder,
    "clinched": NewsWriter.clinched,
    "challenger": NewsWriter.challenger,
    "winner": NewsWriter.winner,
    "cancelled": NewsWriter.cancelled,
    "overdue": NewsWriter.overdue,
    "stuck": NewsWriter.stuck,
    "stalled": NewsWriter.stalled,
}


def news_messages(news: News, can_draw: bool) -> list[Message]:
    return WRITERS[news.announcement.kind](NewsWriter(news, can_draw))


def title_due_message(info: LeagueInfo, announcement: Announcement) -> Message | None:
    title = next((each for each in info.rules.titles if each.key == announcement.key), None)
    if title is None:
        return None
    day = show_day(date.fromisoformat(announcement.new))
    words = (
        f"**{text.escape(title.name)}** is due from {day}, and {text.escape(info.league.name)} "
        "has no edition of it open. Use /competition open."
    )
    return to_organizers(info.league, words)


def _now_held(competition: Competition) -> str:
    title = competition.title
    return f" {held_by(competition.info, title, competition.title_holder)}." if title else ""
