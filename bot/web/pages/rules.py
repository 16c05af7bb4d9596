"""The league's rules, as /rules words them."""

from bot.queries.rulebook import rules_page
from bot.views.rulebook.explanation import rules_sections, zone_and_dates
from bot.web.responses import Content
from bot.web.routes import Tab, page
from bot.web.visit import Visit


@page("rules", Tab(8, "Rules"))
def rules(visit: Visit) -> Content:
    shown = rules_page(visit.snapshot)
    return visit.html(
        "rules.html", opening=zone_and_dates(shown.info), sections=rules_sections(shown)
    )
