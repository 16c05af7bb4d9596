"""/rules, written from the league's real settings."""

from bot.league.base.timestamps import dates_timestamps
from bot.queries.base import LeagueInfo
from bot.queries.rulebook import RulesPage
from bot.rules.boosters import cap_restarts
from bot.rules.competitions.amounts import format_points
from bot.rules.ratings.definitions import Results
from bot.rules.rulebook import Rulebook
from bot.views import text
from bot.views.competitions.wording import step_name
from bot.views.message import Message, add_field, address, embed
from bot.views.posts.announcements import who_pays
from bot.views.ratings.systems import wording
from bot.views.tables.points import scoring_rules
from bot.views.text import count, trimmed

MONTHS = "January February March April May June July August September October November December"


def rules_message(page: RulesPage) -> Message:
    league = page.info.league
    made = embed(f"Rules of {text.escape(league.name)}", [zone_and_dates(page.info)])
    for heading, lines in rules_sections(page):
        add_field(made, heading, lines)
    return Message(embed=made, address=address(league.id, "how-it-counts"))


def zone_and_dates(info: LeagueInfo) -> str:
    dates = dates_timestamps(info.season.dates, info.zone)
    return f"Time zone: {text.escape(info.league.timezone)}. Dates: {dates}."


def rules_sections(page: RulesPage) -> list[tuple[str, list[str]]]:
    """Headings, and the lines under each."""
    info, rules = page.info, page.info.rules
    sections = [
        ("Results", _results(info)),
        ("Points", scoring_rules(rules.scoring)),
        ("Teams", _teams(rules)),
        *wording(rules.rating).rules_fields(),
        ("Rating sides", _sides(rules)),
        ("Scores", _scores(rules)),
        ("Table", _table(rules)),
        ("Ranking points", _points(rules)),
        ("Merit", _merit(rules)),
    ]
    if rules.alpha:
        minimum = count(page.alpha_minimum, "match", "matches")
        alpha = f"The highest rating among players with {minimum} or more. A tie shares it."
        sections.append((text.escape(rules.alpha.name), [alpha]))
    sections.append(("Boosters", _boosters(info)))
    return [(heading, lines) for heading, lines in sections if lines]


def _results(info: LeagueInfo) -> list[str]:
    league, results = info.league, info.rules.results
    draw = "A draw is rated as half a win." if info.rules.scoring else "A draw scores ½ each."
    fate = "is confirmed by itself" if league.auto_confirm else "expires"
    return [
        f"A game counts once {_who_confirms(results)} it, and in the order it was played.",
        f"Report within {count(results.backdate_days, 'day')}. With no answer there is a reminder "
        f"after {league.remind_hours} h, and after {league.expire_hours} h the report {fate}.",
        draw if results.draws else "There are no draws.",
    ]


def _who_confirms(results: Results) -> str:
    if results.sides == 2:
        return "the opponent confirms" if results.side_size == 1 else "an opponent confirms"
    return {
        "majority": f"more than half of its sides ({results.confirm_sides} at most) agree to",
        "one": "one other side confirms",
        "all": "every side confirms",
    }[results.confirm]


def _teams(rules: Rulebook) -> list[str]:
    if not rules.has_teams:
        return []
    roster = rules.roster
    size = f"{roster.least} to {roster.most}" if roster.least < roster.most else roster.most
    who = "Only its captain" if roster.captains_only else "Anyone on its roster"
    return [
        f"A team has the rating, and a roster of {size}. {who} reports and confirms.",
        "A game counts for the teams that its players were on when it was played.",
        *(["Rosters are locked: only organizers change them."] if roster.locked else []),
    ]


def _scores(rules: Rulebook) -> list[str]:
    if not rules.results.scores:
        return []
    alike: dict[str, list[str]] = {}
    for key, rule in rules.results.scores.items():
        factors = dict.fromkeys(map(trimmed, (rule.winner_factor, rule.loser_factor)))
        has_factors = rules.rating.uses_score_factors or rules.merit
        notes = [f"factor {' / '.join(factors)}"] if has_factors else []
        notes += [f"consolation {trimmed(rule.consolation * 100)}%"] if rules.merit else []
        alike.setdefault(", ".join(notes), []).append(key)
    lines = [", ".join(keys) + (f": {notes}" if notes else "") for notes, keys in alike.items()]
    return ["Every result needs one of these.", *lines]


def _sides(rules: Rulebook) -> list[str]:
    lines = []
    if rules.results.side_size > 1:
        lines.append("A side has its players' mean rating.")
    if rules.results.sides > 2:
        lines.append(
            "Against each other side you score 1 if ahead, ½ if level and 0 if behind, and the "
            "average counts. On your record, first place alone is a win, a shared first place a "
            "draw, and any other place a loss."
        )
    return lines


def _table(rules: Rulebook) -> list[str]:
    lines = [
        "Ratings keep their decimals, so two that look the same can rank apart. Only equal "
        "ratings share a rank."
    ]
    if rules.scoring:
        lines = ["/table goes by the season's points, and /table by:rating by ratings."]
    if rules.points and rules.points.tiebreaks:
        lines.append("Players level on ranking points are parted by the tiebreaks below.")
    if rules.table.min_games:
        lines.append(f"You are ranked from {count(rules.table.min_games, 'game')}.")
    if rules.table.hide_provisional and rules.rating.has_deviation:
        lines.append("You are not ranked by rating while yours is provisional.")
    if rules.table.hide_after_days:
        lines.append(
            f"You are hidden after {count(rules.table.hide_after_days, 'day')} without a game."
        )
    return lines


def _points(rules: Rulebook) -> list[str]:
    points = rules.points
    if points is None:
        return []
    bands = [f"{format_points(band.points)} from {band.rating}" for band in points.bands[:12]]
    return [
        f"The last {count(points.editions_counted, 'edition')} of each title count; /titles has "
        "what they pay. A running edition gradually replaces the oldest.",
        f"Any other win counts for {count(points.independent_years, 'year')}, by the opponent's "
        f"rating: {', '.join([format_points(points.below_bands), *bands])}.",
        "If your wins in an edition would have paid more than your place, you are topped up. "
        "Games missed without notice cost their share.",
        f"Ties go by: {', '.join(map(step_name, points.tiebreaks)) or 'nothing'}.",
    ]


def _merit(rules: Rulebook) -> list[str]:
    if rules.merit is None:
        return []
    return [
        f"The winner earns the loser's rating ÷ {trimmed(rules.merit.divisor)} × factor; the loser "
        "earns the consolation share of that. The table starts again each "
        f"{MONTHS.split()[rules.merit.year_starts_month - 1]}."
    ]


def _boosters(info: LeagueInfo) -> list[str]:
    rules = info.rules.boosters
    if rules is None:
        return []
    cap = "Every loss counts."
    if rules.opponent_cap:
        again = (
            f", starting again every {rules.cap_restart_days} days"
            if cap_restarts(rules, info.season.dates)
            else ""
        )
        cap = f"At most {rules.opponent_cap} losses to one opponent count{again}."
    return [
        f"One unlocks for every {count(rules.losses_per_pack, 'loss', 'losses')}. {cap}",
        who_pays(rules),
    ]
