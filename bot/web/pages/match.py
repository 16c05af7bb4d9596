"""One match, with its working."""

from dataclasses import replace

from bot.queries.site.match import MatchPage, match_page
from bot.queries.site.results import edition_of
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.ratings.matches import effect_notes
from bot.views.ratings.systems import weights, wording
from bot.views.results.card import merit_working
from bot.web.responses import Content
from bot.web.routes import page
from bot.web.visit import Visit


@page("matches/{match}")
def match(visit: Visit, match: int) -> Content:
    shown = match_page(visit.snapshot, match)
    game, system, counts = shown.played.game, shown.season.rules.rating, shown.counts_for
    places = counts.paid.places if counts and counts.paid else []
    if counts and places and all(each.finish[1] == 1 for each in places):
        counts = replace(counts, paid=None)  # with no shared place, the column says it all
    return visit.html(
        "match.html",
        match=shown,
        sentence=text.sentence(shown.info, game),
        edition=edition_of(visit.snapshot, game),
        counts_for=counts_for_line(shown.info, counts),
        paid={player: each.points for each in places for player in each.players},
        how_it_works=wording(system).how_it_works()[: 1 if system.has_deviation else None],
        working=_working(shown),
        workings={each.player: each for each in shown.workings},
        sum_line=weights.sum_line,
    )


def _working(match: MatchPage) -> list[str]:
    """What is said besides each player's own sum."""
    info, step, rules = match.info, match.step, match.season.rules
    decimals = rules.rating.decimals
    if match.workings:
        lines = weights.shape_notes(step.game, match.workings)
        lines += weights.rounding_notes(rules.rating, step, match.workings)
    else:
        lines = wording(rules.rating).working(info, step, rules.results)
    for player, effect in match.effects.items():
        notes = effect_notes(effect._replace(merit=None))
        if rules.rating.grouping_hours and all(each.player != player for each in match.workings):
            notes.append("the change is a mean over the groups of games that hold this one")
        if player in match.met_at:
            met_at = text.rounded(match.met_at[player], decimals)
            notes.append(f"met at {met_at}, their rating before the games close to this one")
        if regrouped := match.played.moves[player].regrouped:
            notes.append(f"{text.signed(regrouped, decimals)} from regrouping earlier games")
        if notes:
            lines.append(f"{text.bold(info, player)}: {'; '.join(notes)}.")
    if rules.merit and match.merit:
        lines += merit_working(info, step, rules.merit, rules.results, match.merit)
    return lines
