"""The player's card, with the chart. Drawing is slow: do it off the event loop."""

from bot.queries.base import LeagueInfo
from bot.queries.ratings.player import Profile
from bot.queries.ratings.summary import Position, Summary
from bot.rules.boosters import cap_restarts
from bot.rules.calendar import local
from bot.rules.competitions.amounts import format_points
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.ratings.base import Course
from bot.views import text
from bot.views.message import Message, add_field, dotted
from bot.views.pictures.chart import draw_chart
from bot.views.posts.announcements import who_pays
from bot.views.ratings.frame import framed
from bot.views.ratings.matches import head_to_head
from bot.views.ratings.systems import wording

FORM = {WIN: "W", DRAW: "D", LOSS: "L"}
MOST_TITLES = 7


def summary_tab(profile: Profile, summary: Summary, can_draw: bool) -> Message:
    info, rules = profile.info, profile.info.rules
    message = framed(profile, "card", _overview(info, summary))
    assert message.embed is not None
    if summary.points:
        points, position = summary.points
        line = f"**{format_points(points)}**, {_place(position)}. /points has each one's source."
        add_field(message.embed, "Points" if rules.scoring else "Ranking points", [line])
    titles = [f"🏆 {text.one_line(title.name, 60)}" for title in summary.titles[:MOST_TITLES]]
    add_field(message.embed, "Titles", titles)
    add_field(message.embed, "Merit", _merit(summary))
    if rules.alpha:
        add_field(
            message.embed,
            text.escape(rules.alpha.name),
            [alpha_line(info, profile.player, summary)],
        )
    add_field(message.embed, "Boosters", booster_lines(info, summary))
    partners = [
        f"{text.bold(info, partner)}: {text.record_in_words(record)}"
        for partner, record in summary.best_partners
    ]
    add_field(message.embed, "Best partners", partners)
    opponents = [
        f"{text.bold(info, opponent)}: {head_to_head(record, summary.has_played_a_field)}"
        for opponent, record in summary.hardest_opponents
    ]
    add_field(message.embed, "Hardest opponents", opponents)
    if can_draw and summary.course.points:
        message.show_picture("rating.png", *chart_picture(info, profile.player, summary))
    return message


def _overview(info: LeagueInfo, summary: Summary) -> list[str]:
    position, decimals = summary.position, info.rules.rating.decimals
    rank = f"Rank **#{position.rank}** of {position.out_of}" if position else "Not ranked"
    if position and (info.rules.points or info.rules.scoring):  # there, /table goes by points
        rank += " by rating"
    rating = text.rating(summary.rating, decimals, summary.is_provisional)
    unsure = "" if summary.deviation is None else f" ±{text.rounded(summary.deviation)}"
    lines = [dotted(f"Rating **{rating}**{unsure}", rank, _peak(summary.course, decimals))]
    if summary.form:
        lines += [
            f"Record: {text.record_in_words(summary.record)}",
            f"Form: {' '.join(FORM[outcome] for outcome in summary.form)} (latest last)",
        ]
    else:
        lines.append("No confirmed games this season.")
    if not position and (missing := info.rules.table.min_games - summary.record.played) > 0:
        lines.append(f"{text.count(missing, 'more game')} to be ranked.")
    if summary.is_provisional:
        ranked = " Until then it is not ranked." if info.rules.table.hide_provisional else ""
        lines.append(text.aside(wording(info.rules.rating).provisional_note() + ranked))
    return lines


def chart_picture(info: LeagueInfo, player: int, summary: Summary) -> tuple[bytes, str]:
    """The picture and its alt text."""
    course, decimals = summary.course, info.rules.rating.decimals
    points, start = [(local(at, info.zone), v) for at, v in course.points], course.points[0][1]
    png = draw_chart(
        info.name(player),
        points,
        start,
        decimals,
        course.deviations,
        summary.is_provisional,
    )
    first, last = text.rounded(start, decimals), text.rounded(summary.rating, decimals)
    return png, f"Rating over time: from {first} to {last}. {_peak(course, decimals)}."


def _peak(course: Course, decimals: int) -> str:
    if not course.points:
        return ""
    return f"Peak {'about ' if course.is_sampled else ''}{text.rounded(course.peak, decimals)}"


def _place(position: Position) -> str:
    return f"#{position.rank} of {position.out_of}"


def _merit(summary: Summary) -> list[str]:
    if summary.merit is None:
        return [f"None yet in {summary.merit_year}."] if summary.merit_year else []
    merit, position = summary.merit
    return [f"**{text.trimmed(merit, 2)}** in {summary.merit_year}, {_place(position)}"]


def alpha_line(info: LeagueInfo, player: int, summary: Summary) -> str:
    if player in summary.alphas:
        return "🐺 Holds it!" if len(summary.alphas) == 1 else "🐺 Shares it!"
    line = f"Held by {text.names(info, summary.alphas)}." if summary.alphas else "Vacant."
    if (missing := summary.alpha_minimum - summary.record.played) > 0:
        line += f" {text.count(missing, 'more match', 'more matches')} to qualify."
    return line


def booster_lines(info: LeagueInfo, summary: Summary) -> list[str]:
    rules, counted = info.rules.boosters, summary.counted_losses
    if rules is None:
        return []
    to_go = rules.losses_per_pack - counted % rules.losses_per_pack
    lines = [
        f"**{summary.packs.delivered} / {summary.packs.available}** delivered / available",
        f"{text.count(counted, 'counted loss', 'counted losses')}; {to_go} more for the next pack.",
    ]
    if capped := summary.record.losses - counted:
        restarts = cap_restarts(rules, info.season.dates)
        period = f" in {rules.cap_restart_days} days" if restarts else ""
        lines.append(f"{capped} not counted: at most {rules.opponent_cap} to one opponent{period}.")
    return [*lines, who_pays(rules)]
