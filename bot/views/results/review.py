"""The page of /league review."""

from bot.queries.paging import Page
from bot.queries.results.review import Review
from bot.store.results import State
from bot.views import text
from bot.views.boosters import packs_line
from bot.views.competitions.wording import fixture_line, named, who_goes_on
from bot.views.message import Button, Message, embed, page_buttons
from bot.views.results.disputes import details_button, ruling_buttons, statements
from bot.views.results.last_reports import confirm_all_button
from bot.views.results.line_up import fitting

# A thing to look at: its words and its buttons.
Item = tuple[str, list[Button]]


def review_message(review: Review, number: int = 1, note: str = "") -> Message:
    league = review.info.league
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
    last_row = [*page_buttons(page, league.id, "review"), *confirm_all]
    rows = [*(buttons for _, buttons in page.items), last_row]
    return Message(
        note, embed(title, ["\n\n".join(lines) or "Nothing needs you. 🎉"], page.label), rows
    )


def _items(review: Review) -> list[Item]:
    info, items = review.info, list[Item]()
    for result in review.results:
        state = "Flagged" if result.state is State.CONFIRMED else result.state.capitalize()
        said = statements(info, result, 150)
        reason = "".join(f"\n{line}" for line in fitting(said, 450))
        words = f"**{state}, #{result.game.id}:** {text.sentence(info, result.game)}{reason}"
        buttons = ruling_buttons(info, result, "list")
        has_proof = result.proof_id or any(each.proof_id for each in result.statements)
        if has_proof or len(result.game.players) > 2 or fitting(said, 450) != said:
            buttons = [*buttons[:4], details_button(result)]
        items.append((words, buttons))
    for edition, fixture in review.fixtures:
        late = f"{named(edition, 60)}, {fixture.round_name}: {fixture_line(info, fixture)}"
        words = who_goes_on(info, edition, fixture) if fixture.absences else f"**Overdue:** {late}"
        items.append((words, []))
    for pair in review.lopsided:
        words = (
            f"**Worth a look:** {text.bold(info, pair.winner)} won {pair.record.wins} of "
            f"{pair.record.played} against {text.bold(info, pair.loser)}."
        )
        label = " v ".join(text.clip(info.name(each), 20) for each in (pair.winner, pair.loser))
        button = Button(f"Dismiss {label}", info.league.id, "dismiss", (pair.newest_game,))
        items.append((words, [button]))
    return items + [
        (f"**Boosters:** {packs_line(info, packs)}", []) for packs in review.over_delivered
    ]
