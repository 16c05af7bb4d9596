"""The titles: their holders, the seeds of the edition in hand, and past winners."""

from bot.queries.competitions.seeds import seeded_entries
from bot.queries.competitions.titles import title_summary
from bot.web import competition_words
from bot.web.responses import Content
from bot.web.routes import Tab, page
from bot.web.visit import Visit


@page("titles", Tab(4, "Titles", lambda snapshot: bool(snapshot.rules.titles)))
def titles(visit: Visit) -> Content:
    snapshot = visit.snapshot
    summaries = [title_summary(snapshot, title) for title in snapshot.rules.titles]
    current = (each.current.id for each in summaries if each.current)
    seeds = {number: seeded_entries(snapshot, number, visit.now) for number in current}
    return visit.html("titles.html", summaries=summaries, seeds=seeds, words=competition_words)
