"""What needs an organizer's eye, and the packs still to hand over."""

from bot.league.base.snapshot import Snapshot
from bot.league.boosters.deliveries import Packs
from bot.league.results.review import Review
from bot.queries.base import LeagueInfo
from bot.store.results import State
from bot.views import text
from bot.views.competitions.wording import fixture_line, named, who_goes_on
from bot.views.message import Button, Message, Page, embed
from bot.views.results.disputes import ruling_buttons, statements
from bot.views.results.last_reports import confirm_all_button

# A thing to look at: its words and its buttons.
Item = tuple[str, list[Button]]


def review_message(review: Review, number: int = 1, note: str = "") -> Message:
    league = review.snapshot.league
    page = Page(_items(review), number, 4)
    lines = [
        f"⚠️ {text.advice(problem, 250)} ({text.count(waiting, 'task')} waiting; trying again now)"
        for problem, waiting in list(review.problems.items())[:4]
    ]
    if review.last_reports:
        reports = text.count(review.last_reports, "pending or disputed report")
        lines.append(f"🏁 The end date has passed. The final result waits for {reports}.")
    lines += [words for words, _ in page.items]
    title = f"To review in {text.escape(league.name)}"
    confirm_all = confirm_all_button(review.results) if review.last_reports else []
    last_row = [*page.buttons(league.id, "review"), *confirm_all]
    rows = [*(buttons for _, buttons in page.items), last_row]
    return Message(
        note, embed(title, ["\n\n".join(lines) or "Nothing needs you. 🎉"], page.label), rows
    )


def owed_message(
    snapshot: Snapshot, unsettled: list[Packs], number: int = 1, note: str = ""
) -> Message:
    league, page = snapshot.league, Page(unsettled, number, 12)
    lines = [packs_line(snapshot, packs) for packs in page.items]
    # A player who is owed packs of several seasons gets one button, for the oldest.
    oldest: dict[int, Packs] = {}
    for packs in page.items:
        if packs.owed > 0:
            oldest.setdefault(packs.player, packs)
    buttons = [
        Button(
            f"+1 {text.clip(snapshot.name(packs.player), 32)}",
            league.id,
            "deliver",
            (packs.player, packs.season, packs.delivered, page.number),
        )
        for packs in oldest.values()
    ]
    rows = [buttons[first : first + 3] for first in range(0, len(buttons), 3)]
    total = sum(max(packs.owed, 0) for packs in unsettled)
    title = f"{text.count(total, 'pack')} owed in {text.escape(league.name)}"
    made = embed(title, lines or ["Everyone has had their packs."], page.label)
    return Message(note, made, [*rows, page.buttons(league.id, "owed")])


def delivered_message(snapshot: Snapshot, packs: Packs, count: int) -> Message:
    done = f"{'Delivered' if count > 0 else 'Took back'} {text.count(abs(count), 'pack')}."
    undo = f"\nTo undo it, use /booster deliver with count:{-count}."
    return Message(f"{done} {packs_line(snapshot, packs)}{undo}")


def packs_line(snapshot: Snapshot, packs: Packs) -> str:
    season = f" (season {packs.season})" if packs.season != snapshot.season.number else ""
    who = text.bold(snapshot, packs.player)
    line = f"{who}{season}: {packs.delivered} / {packs.available} delivered"
    if packs.owed < 0:
        return f"{line}. ⚠️ {-packs.owed} more than is available, after a correction."
    return f"{line}, {packs.owed} owed."


def _items(review: Review) -> list[Item]:
    snapshot, items = review.snapshot, list[Item]()
    for result in review.results:
        state = "Flagged" if result.state is State.CONFIRMED else result.state.capitalize()
        reason = "".join(f"\n{line}" for line in statements(snapshot, result, 150))
        words = f"**{state}, #{result.game.id}:** {text.sentence(snapshot, result.game)}{reason}"
        items.append((words, ruling_buttons(snapshot, result, "list")))
    for fixture in review.fixtures:
        edition = snapshot.facts.editions[fixture.id.edition]
        late = (
            f"**Overdue:** {named(edition, 60)}, {fixture.round_name}: "
            f"{fixture_line(LeagueInfo.of(snapshot), fixture)}"
        )
        items.append(
            (
                who_goes_on(LeagueInfo.of(snapshot), edition, fixture)
                if fixture.absences
                else late,
                [],
            )
        )
    for pair in review.lopsided:
        words = (
            f"**Worth a look:** {text.bold(snapshot, pair.winner)} won {pair.record.wins} of "
            f"{pair.record.played} against {text.bold(snapshot, pair.loser)}."
        )
        label = " v ".join(text.clip(snapshot.name(each), 20) for each in (pair.winner, pair.loser))
        items.append(
            (
                words,
                [Button(f"Dismiss {label}", snapshot.league.id, "dismiss", (pair.newest_game,))],
            )
        )
    return items + [
        (f"**Boosters:** {packs_line(snapshot, packs)}", []) for packs in review.over_delivered
    ]
