"""The points table explained: on a game's card, in /points and in /rules."""

from bot.league.base.times import show_day
from bot.queries.base import LeagueInfo
from bot.queries.paging import Page
from bot.queries.tables.points import GamePaid, PlacePaid, SeasonPointsPage
from bot.rules.calendar import local
from bot.rules.competitions.amounts import ZERO, format_points
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.points.ledger import Deduction
from bot.rules.scoring.definitions import Scoring
from bot.rules.scoring.round_robins import FORFEIT
from bot.rules.scoring.season import Earned, Unpaid
from bot.rules.scoring.tally import Finish, outcome_of
from bot.views import text
from bot.views.competitions.wording import ordinal, step_name
from bot.views.message import Message, address, dotted, embed, page_buttons

MOST_NAMED = 16  # on a card. A larger game's points are given by place
PAGE_ROWS = 12
_VERBS = {WIN: "beat", DRAW: "drew with", LOSS: "lost to"}


def paid_line(info: LeagueInfo, paid: GamePaid) -> str:
    if paid.unpaid is Unpaid.TOO_SMALL:
        return f"Rated, but no points: they need {paid.scoring.min_sides} sides or more."
    if paid.unpaid is Unpaid.NO_FIXTURE:
        return "Rated, but no points: only round-robin fixtures score."
    paying = [place for place in paid.places if place.points]
    by_name = sum(len(place.players) for place in paying) <= MOST_NAMED
    parts = [_place_paid(info, paid.scoring, place, by_name) for place in paying]
    if len(paying) < len(paid.places):
        rest = [player for place in paid.places if not place.points for player in place.players]
        parts.append(f"{text.name(info, rest[0], 20)} 0" if len(rest) == 1 else "the rest 0")
    return f"**Points:** {dotted(*parts)}" if parts else ""


def season_points_message(points: SeasonPointsPage, number: int = 1) -> Message:
    info, league = points.info, points.info.league
    entries: list[Deduction | Earned] = [*points.deductions, *points.results]
    page = Page(entries, number, PAGE_ROWS)
    lines = [*summary_lines(points), ""]
    lines += [
        _result(points, each) if isinstance(each, Earned) else _deduction(info, each)
        for each in page.items
    ]
    if points.only_rated:
        lines.append(text.aside(not_listed(points)))
    season = f", season {points.season}" if info.season.number > 1 else ""
    title = f"{text.name(info, points.player, 100)}: points{season}"
    where = league.id, "season-points", points.player, points.season
    return Message(
        embed=embed(title, lines, dotted(league.name, page.label)),
        buttons=[page_buttons(page, *where)],
        address=address(*where, page.number),
    )


def not_listed(points: SeasonPointsPage) -> str:
    needed = f"a game needs {points.scoring.min_sides} sides to score"
    why = needed if points.scoring.min_sides > 2 else "only round-robin fixtures score"
    return f"Not listed: {text.count(points.only_rated, 'game')}, as {why}."


def earned_by(points: SeasonPointsPage, earned: Earned) -> str:
    return _how_it_went(points, earned) + _mean(points.scoring, earned.finish)


def scoring_rules(scoring: Scoring | None) -> list[str]:
    if scoring is None:
        return []
    if scoring.places:
        lines = [
            f"From first place down: {', '.join(map(format_points, scoring.places))}.",
            "A shared place pays the mean of the places that it covers. A DNF pays nothing.",
        ]
    else:
        win, draw, loss = map(format_points, (scoring.win, scoring.draw, scoring.loss))
        lines = [f"{win} for a win, {draw} for a draw and {loss} for a loss."]
    if scoring.best_of:
        lines.append(f"Only your best {scoring.best_of:,} count. Tiebreaks use the others too.")
    if scoring.min_sides > 2:
        lines.append(f"A game of fewer than {scoring.min_sides} sides is rated, but pays nothing.")
    else:
        lines.append("Once a season has a round robin, only its fixtures score, forfeits included.")
    steps = ", ".join(map(step_name, scoring.tie_order))
    steps = steps.replace("countback", "countback (more firsts, then more seconds, and so on)")
    lines.append(f"Ties go by: {steps}." if steps else "Equal points share a rank.")
    return lines


def _place_paid(info: LeagueInfo, scoring: Scoring, place: PlacePaid, by_name: bool) -> str:
    names = text.listed(text.name(info, player, 20) for player in place.players)
    who, amount = names if by_name else ordinal(place.finish[0]), format_points(place.points)
    return f"{who} +{amount}{' each' * (len(place.players) > 1)}{_mean(scoring, place.finish)}"


def _mean(scoring: Scoring, finish: Finish) -> str:
    place, level, dnf = finish
    if level == 1 or dnf or place > len(scoring.places):
        return ""
    return f" (the mean of {ordinal(place)} to {ordinal(place + level - 1)})"


def summary_lines(points: SeasonPointsPage) -> list[str]:
    amounts, row = [-each.amount for each in points.deductions], points.row
    total = points.from_results + sum(amounts)
    tie = f" (tie broken by {step_name(row.tiebreak)})" if row and row.tiebreak else ""
    rank = f"rank **#{row.rank}** of {points.players_ranked}{tie}" if row else "not ranked"
    lines = [dotted(f"**{format_points(total)}** {'point' if total == 1 else 'points'}", rank)]
    if not (points.results or amounts):
        return [*lines, "No result has scored yet."]
    dropped = sum(each.is_dropped for each in points.results)
    counted = text.count(len(points.results), "result")
    counted = f"the best {points.scoring.best_of:,} of {counted}" if dropped else counted
    parts = [f"{format_points(points.from_results)} from {counted}"]
    for name, sign in ("bonuses", 1), ("penalties", -1):
        if subtotal := sum((each for each in amounts if each * sign > 0), ZERO):
            parts.append(f"{name} {format_points(subtotal, signed=True)}")
    if row and row.score_for + row.score_against:
        parts.append(f"score {text.trimmed(row.score_for)}:{text.trimmed(row.score_against)}")
    return [*lines, text.aside(dotted(*parts))]


def _deduction(info: LeagueInfo, deduction: Deduction) -> str:
    what = "bonus" if deduction.amount < 0 else "penalty"
    amount = format_points(-deduction.amount, signed=True)
    why = f"**{amount}** {what}: {text.one_line(deduction.reason, 80)}"
    return dotted(why, _day(info, deduction.at))


def _result(points: SeasonPointsPage, earned: Earned) -> str:
    game, amount = earned.game, format_points(earned.points, signed=True)
    paid = f"~~{amount}~~ dropped:" if earned.is_dropped else f"**{amount}**"
    match = "" if game.id == FORFEIT else f"#{game.id}"
    return dotted(f"{paid} {earned_by(points, earned)}", match, _day(points.info, game.played_at))


def _how_it_went(points: SeasonPointsPage, earned: Earned) -> str:
    game, (place, level, dnf) = earned.game, earned.finish
    if dnf:
        return "DNF"
    if len(game.sides) > 2:
        return f"{'joint ' * (level > 1)}{ordinal(place)} of {len(game.sides)}"
    own, other = sorted(game.sides, key=lambda side: points.player not in side.players)
    names = text.name(points.info, other.players[0], 25)
    names += f" and {len(other.players) - 1} more" if other.players[1:] else ""
    how = "by forfeit" if game.id == FORFEIT else text.side_scores(own, other)
    if game.id == FORFEIT and place > 1:
        return f"forfeited against {names}"
    return f"{_VERBS[outcome_of(earned.finish)]} {names} {how}".strip()


def _day(info: LeagueInfo, at: int) -> str:
    return show_day(local(at, info.zone).date())
