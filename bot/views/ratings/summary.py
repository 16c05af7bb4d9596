"""The player's card, with the chart."""

from bot.league.base.snapshot import Snapshot
from bot.league.boosters.deliveries import packs_of
from bot.league.competitions.ranking import ranking
from bot.league.tables.building import merit_totals
from bot.rules.boosters import cap_restarts
from bot.rules.calendar import local
from bot.rules.competitions.amounts import format_points
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.merit import merit_year
from bot.rules.ranks import ranks_by
from bot.rules.ratings.history import Course, course, own_indexes
from bot.views import text
from bot.views.message import Message, add_field, dotted
from bot.views.pictures.chart import draw_chart
from bot.views.posts.announcements import who_pays
from bot.views.ratings.frame import framed

FORM = {WIN: "W", DRAW: "D", LOSS: "L"}


def summary(snapshot: Snapshot, player: int, now: int, can_draw: bool) -> Message:
    standings, system = snapshot.standings, snapshot.rules.rating
    ratings, ranks = standings.ratings, standings.ranks(now)
    path = course(ratings, player)
    rank = f"Rank **#{ranks[player]}** of {len(ranks)}" if player in ranks else "Not ranked"
    rank += " by rating" if snapshot.rules.points else ""  # there, /table goes by points
    rating = text.rounded(ratings.of(player), system.decimals)
    lines = [dotted(f"Rating **{rating}**", rank, _peak(path, system.decimals))]
    if own := own_indexes(ratings, player):
        form = " ".join(FORM[ratings.games[index].outcome_for(player)] for index in own[-5:])
        lines += [
            f"Record: {text.record_in_words(standings.record(player))}",
            f"Form: {form} (latest last)",
        ]
    else:
        lines.append("No confirmed games this season.")
    if player not in ranks and (missing := standings.rules.table.min_games - len(own)) > 0:
        lines.append(f"{text.count(missing, 'more game')} to be ranked.")

    message = framed(snapshot, player, "card", lines)
    assert message.embed is not None
    add_field(message.embed, "Ranking points", _points(snapshot, player, now))
    add_field(message.embed, "Titles", _titles(snapshot, player))
    add_field(message.embed, "Merit", _merit(snapshot, player, now))
    if snapshot.rules.alpha:
        add_field(message.embed, text.escape(snapshot.rules.alpha.name), [_alpha(snapshot, player)])
    add_field(message.embed, "Boosters", _boosters(snapshot, player))
    if can_draw and path.points:
        points = [(local(at, snapshot.zone), value) for at, value in path.points]
        png = draw_chart(snapshot.name(player), points, path.points[0][1], system.decimals)
        first = text.rounded(path.points[0][1], system.decimals)
        alt_text = f"Rating over time: from {first} to {rating}. {_peak(path, system.decimals)}."
        message.show_picture("rating.png", png, alt_text)
    return message


def _peak(path: Course, decimals: int) -> str:
    if not path.points:
        return ""
    return f"Peak {'about ' if path.is_sampled else ''}{text.rounded(path.peak, decimals)}"


def _points(snapshot: Snapshot, player: int, now: int) -> list[str]:
    rows = ranking(snapshot, snapshot.season.number, now) if snapshot.rules.points else []
    return [
        f"**{format_points(row.points)}**, #{row.rank} of {len(rows)}. /points has each one's "
        "source."
        for row in rows
        if row.player == player
    ]


def _titles(snapshot: Snapshot, player: int) -> list[str]:
    held = [t for t in snapshot.rules.titles if snapshot.competitions.holders.get(t.key) == player]
    return [f"🏆 {text.one_line(title.name, 60)}" for title in held[:7]]


def _merit(snapshot: Snapshot, player: int, now: int) -> list[str]:
    if snapshot.rules.merit is None:
        return []
    year = merit_year(snapshot.rules.merit, now, snapshot.zone)
    totals, removed = merit_totals(snapshot, year), snapshot.standings.removed
    ranks = ranks_by({each: float(merit) for each, merit in totals.items() if each not in removed})
    if player not in ranks:
        return [f"None yet in {year}."]
    return [f"**{text.trimmed(totals[player], 2)}** in {year}, #{ranks[player]} of {len(ranks)}"]


def _alpha(snapshot: Snapshot, player: int) -> str:
    standings = snapshot.standings
    if player in standings.alphas:
        return "🐺 Holds it!" if len(standings.alphas) == 1 else "🐺 Shares it!"
    holder = f"Held by {text.names(snapshot, standings.alphas)}." if standings.alphas else "Vacant."
    missing = standings.alpha_minimum - standings.record(player).played
    return holder + (
        f" {text.count(missing, 'more match', 'more matches')} to qualify." if missing > 0 else ""
    )


def _boosters(snapshot: Snapshot, player: int) -> list[str]:
    rules, standings = snapshot.rules.boosters, snapshot.standings
    if rules is None:
        return []
    packs, counted = (
        packs_of(snapshot, player, snapshot.season.number),
        standings.counted_losses[player],
    )
    to_go = rules.losses_per_pack - counted % rules.losses_per_pack
    lines = [
        f"**{packs.delivered} / {packs.available}** delivered / available",
        f"{text.count(counted, 'counted loss', 'counted losses')}; {to_go} more for the next pack.",
    ]
    if capped := standings.record(player).losses - counted:
        period = (
            f" in {rules.cap_restart_days} days" if cap_restarts(rules, standings.dates) else ""
        )
        lines.append(f"{capped} not counted: at most {rules.opponent_cap} to one opponent{period}.")
    return [*lines, who_pays(rules)]
