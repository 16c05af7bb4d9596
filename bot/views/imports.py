"""An import's preview, its progress, its end and its undoing."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle, Embed

from bot.league.base.times import show, show_day
from bot.league.base.timestamps import timestamp
from bot.league.imports.plan import MOST_LISTED, Leader, Listing, Plan, Top, counted
from bot.league.imports.publishing import Imported, Preview
from bot.league.imports.undoing import Undoing
from bot.rules.calendar import local
from bot.store.imports import Import
from bot.store.leagues import League
from bot.views import text
from bot.views.message import (
    AMBER,
    BLUE,
    GREEN,
    Attachment,
    Button,
    Message,
    add_field,
    dotted,
    embed,
)
from bot.views.results.card import old_cards_note

# Room in a field. Together with the rest, they stay under an embed's 6,000.
WIDE, NARROW = 950, 450
CHANGED = "The league has changed since that preview, so nothing was done. Here it is again."


def preview(league: League, offer: Preview, can_attach: bool) -> Message:
    plan, bad = offer.plan, offer.plan.problems.total
    title = f"Import {text.one_line(offer.request.filename, 60)}"
    lines = [_headline(league, plan), *_left_out(plan)]
    footer = f"Into {league.name}. Nothing has been imported yet." if plan.count else ""
    shown = embed(title + "?" * bool(plan.count), lines, footer, AMBER if bad else BLUE)
    columns = [_column(role, heading) for role, heading in plan.columns.items()]
    add_field(shown, "Columns", [text.clip(" · ".join(columns), NARROW)])
    long_lists = [
        _add_list(shown, "Bad rows", _lines(plan.problems), bad, WIDE),
        _add_list(shown, "Please check", plan.notes, len(plan.notes), WIDE),
        _add_list(shown, "Already in the league", _lines(plan.repeats), plan.repeats.total, NARROW),
        _add_names(shown, "New players", list(plan.new_players.values())),
    ]
    message = Message(CHANGED if offer.is_renewed else "", shown)
    if any(long_lists) and can_attach:
        message.attachments.append(Attachment("details.txt", _details(plan)))
    if offer.draft_id:
        _add_top(shown, plan.top, "The table afterwards")
        label = f"Import {_amount(plan)}" + (f", skip {text.count(bad, 'bad row')}" if bad else "")
        style = ButtonStyle.danger if bad else ButtonStyle.success
        confirm = Button(label, league.id, "import", (offer.draft_id,), style)
        message.buttons = [[confirm, Button("Cancel", league.id, "no-import", (offer.draft_id,))]]
    return message


def reading() -> Message:
    return Message("Reading the file…")


def progress(done: int, total: int) -> Message:
    filled = 10 * done // total
    return Message(
        f"Importing… {'▰' * filled}{'▱' * (10 - filled)} {done:,} of {total:,}\n"
        "It all appears at once, and the league's reports wait until then. "
        "If this stops for minutes, run /league import again: it adds nothing twice."
    )


def imported(league: League, done: Imported) -> Message:
    plan = done.plan
    lines = [f"From {text.one_line(done.made.filename, 60)}.", *_left_out(plan, is_done=True)]
    if plan.new_players:
        lines.append(
            f"Added {text.count(len(plan.new_players), 'player')} without an account. Members are "
            "asked which one they are at their first /report, or you can use /player link."
        )
    shown = embed(
        f"Imported {_amount(plan)}", lines, "To undo it later: /league import undo", GREEN
    )
    _add_top(shown, plan.top, "The table now")
    undo = Button("Undo", league.id, "ask-undo", (done.made.id,))
    return Message(old_cards_note(league).strip(), shown, [[undo]])


def cancelled() -> Message:
    return Message("Nothing was changed.")


def undoing(league: League, plan: Undoing, is_renewed: bool = False) -> Message:
    taken = [
        text.count(number, noun)
        for number, noun in (
            (plan.results, "result"),
            (plan.ratings, "rating"),
            (plan.leaving, "player"),
        )
        if number
    ]
    name, taken_out = text.one_line(plan.made.filename, 60), text.listed(taken or ["nothing"])
    if plan.is_done:
        shown = embed(f"Undid the import of {name}", [f"Took out {taken_out}."], "", GREEN)
        _add_top(shown, plan.top, "The table now")
        return Message(old_cards_note(league).strip(), shown)
    lines = [f"Imported on {timestamp(plan.made.at)}. This takes out **{taken_out}**."]
    if plan.corrected:
        numbers = ", ".join(f"#{number}" for number in plan.corrected[:10])
        more = " and more" if len(plan.corrected) > 10 else ""
        lines.append(f"The corrections made to {numbers}{more} go with it.")
    lines += [
        f"{text.one_line(player.name, 40)} will be called {text.one_line(own.name, 40)} again."
        for player, own in plan.renamed[:10]
    ]
    if plan.has_later_imports and plan.results:
        lines.append("If a later file repeated some of these, import it again to get them back.")
    shown = embed(f"Undo the import of {name}?", lines, "", AMBER)
    _add_names(shown, "Staying, as they have since been linked or have more here", plan.staying)
    _add_top(shown, plan.top, "The table afterwards")
    args = plan.made.id, plan.digest
    confirm = Button("Undo the import", league.id, "undo-import", args, ButtonStyle.danger)
    keep = Button("Keep it", league.id, "keep-import")
    return Message(CHANGED if is_renewed else "", shown, [[confirm, keep]])


def choice(league: League, made: Import) -> str:
    return f"{text.clip(made.filename, 55)}, {show(made.at, league.zone)} (import {made.id})"


def _amount(plan: Plan) -> str:
    return counted(plan.count, plan.kind)


def _headline(league: League, plan: Plan) -> str:
    if not plan.count:
        return "**Nothing to import.**"
    if plan.span is None:
        return f"**{_amount(plan)}** to {'add' if plan.kind == 'results' else 'start from'}."
    first, last = (show_day(local(at, league.zone).date()) for at in plan.span)
    days = first if first == last else f"{first} to {last}"
    verb = "to add" if plan.kind == "results" else "to realign the table with"
    return f"**{_amount(plan)}** {verb}, dated {days} ({text.escape(league.timezone)})."


def _left_out(plan: Plan, is_done: bool = False) -> list[str]:
    """The rows of the file that are not imported."""
    bad = "skipped" if is_done else "to correct in the file" + ", or skip" * bool(plan.count)
    hint = "" if is_done or plan.kind == "ratings" else " (other games? use add_repeats:True)"
    parts = (
        (plan.problems.total, "bad row", bad),
        (plan.repeats.total, "row", f"already in the league, not added again{text.escape(hint)}"),
        (plan.unplayed, "unplayed fixture", "skipped"),
    )
    return [f"{text.count(number, noun)} {rest}." for number, noun, rest in parts if number]


def _column(role: str, heading: str) -> str:
    return role if heading.lower() == role else f"{text.one_line(heading, 20)} → {role}"


def _lines(listing: Listing) -> Iterable[str]:
    return map(str, listing.first)


def _fitting(items: Iterable[str], room: int, width: int) -> list[str]:
    shown = []
    for item in items:
        line = text.one_line(item, width)
        room -= len(line.encode("utf-16-le")) // 2 + 2
        if room < 0:
            break
        shown.append(line)
    return shown


def _add_list(to: Embed, name: str, lines: Iterable[str], total: int, room: int) -> bool:
    """Adds the lines that fit, and returns whether any were left out."""
    shown = _fitting(lines, room, room // 2 - 10)
    more = total - len(shown)
    add_field(to, name, shown + [f"… and {more:,} more"] * bool(more))
    return bool(more)


def _add_names(to: Embed, name: str, names: Sequence[str]) -> bool:
    shown = _fitting(names, NARROW, text.NAME_WIDTH)
    more = len(names) - len(shown)
    add_field(
        to, f"{name} ({len(names):,})", [text.listed(shown + [f"{more:,} more"] * bool(more))]
    )
    return bool(more)


def _add_top(to: Embed, top: Top, name: str) -> None:
    lines = [
        f"`{each.rank:>2}` {text.one_line(each.name, 25)} {_figures(each, top.decimals)}"
        for each in top.leaders
    ]
    more = f" (top 10 of {top.size:,})" if top.size > len(lines) else ""
    add_field(to, name + more, lines or ["Nobody is on it."])


def _figures(leader: Leader, decimals: int) -> str:
    rating = text.rating(leader.rating, decimals, leader.is_provisional)
    main = rating if leader.points is None else text.points(leader.points)
    record = text.wins_draws_losses(leader.record, with_draws=False)
    return dotted(f"**{main}**", None if leader.points is None else rating, record)


def _details(plan: Plan) -> bytes:
    sections = {
        "Bad rows": (plan.problems.total, list(_lines(plan.problems))),
        "Please check": (len(plan.notes), plan.notes),
        "Already in the league": (plan.repeats.total, list(_lines(plan.repeats))),
        "New players": (len(plan.new_players), list(plan.new_players.values())),
    }
    parts = []
    for name, (total, lines) in sections.items():
        shown = [text.clip(line, 300) for line in lines[:MOST_LISTED]]
        if shown:
            cut = f", the first {len(shown):,} shown" if total > len(shown) else ""
            parts.append("\n".join([f"{name} ({total:,}{cut})", *shown, ""]))
    return "\n".join(parts).encode("utf-8-sig")
