"""/seeds."""

from bot.league.base.timestamps import timestamp
from bot.queries.competitions.seeds import Entries
from bot.queries.paging import Page
from bot.rules.competitions.edition import Status
from bot.views import text
from bot.views.competitions.wording import lock_time
from bot.views.message import Message, address, dotted, embed, page_buttons


def seeds_message(seeds: Entries, number: int = 1) -> Message:
    info, edition = seeds.info, seeds.edition
    if edition.status is Status.OPEN:
        when = lock_time(seeds.locks_at) if seeds.locks_at else "at the start"
        how = "are drawn by lot" if seeds.is_seeded_by_lot else "lock"
        lines = [f"**Provisional.** They {how} {when}. Until then you can /join or /leave."]
    else:
        lines = [f"**Locked** on {timestamp(seeds.locks_at or 0)}."]
    if holder := seeds.waiting_holder:
        lines.append(f"The holder, {text.bold(info, holder)}, waits for the challenger.")
    rows = [(f"{seed:>2}", player) for seed, player in enumerate(seeds.players, 1)]
    rows += [(f"waiting {place}", player) for place, player in enumerate(seeds.waiting, 1)]
    page = Page(rows, number, 25)
    listed = [
        dotted(f"`{label}` {text.name(info, player)}", seeds.groups.get(player, ""))
        for label, player in page.items
    ]
    lines += listed or ["Nobody has entered yet."]
    title = f"{text.escape(edition.name)}: seeds"
    return Message(
        embed=embed(title, lines, dotted(info.league.name, page.label)),
        buttons=[page_buttons(page, info.league.id, "seeds", edition.id)],
        address=address(info.league.id, "seeds", edition.id, page.number),
    )
