"""Head-to-head, and what is at stake."""

from discord import Embed

from bot.league.base.times import show_day
from bot.queries.base import LeagueInfo
from bot.queries.ratings.versus import Lineup, Versus
from bot.rules.calendar import local
from bot.rules.game import Score
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.message import Message, add_field, address, embed
from bot.views.ratings.matches import head_to_head
from bot.views.results.card import rating_changes
from bot.views.results.line_up import fitting
from bot.views.tables.points import paid_line

MOST_STAKES = 12
MOST_NAMED = 3
FIELD_ROOM = 1024
LONGEST_ADDRESS = 90  # a button's id holds 100 characters, and Share adds its own name


def versus_message(versus: Versus) -> Message:
    info, own, other = versus.info, versus.own, versus.other
    system = info.rules.rating
    lines = chance_lines(versus)
    if versus.record:
        record = head_to_head(versus.record, any(len(game.sides) > 2 for game in versus.games))
        lines += ["", f"Head-to-head for {_named(info, own)}: {record}"]
        lines += [
            f"Match {game.id} · {show_day(local(game.played_at, info.zone).date())} · "
            + text.sentence(info, game, 25)
            for game in versus.games[:-4:-1]
        ]
    else:
        lines += ["", "They have never met."]
    if system.pair_cap and versus.games_this_season >= system.pair_cap:
        lines.append(
            f"A pair's games count as {system.pair_cap} at most, so from here only "
            "the share of wins matters."
        )
    if versus.next_fixture:
        lines += ["", f"**Next game:** {counts_for_line(info, versus.next_fixture)}"]
    title = f"{_named(info, own)} v {_named(info, other)}"
    made = embed(title, lines, f"{info.league.name} · if this is the next game played")
    add_stakes(made, versus)
    here = address(info.league.id, "versus", *("+".join(map(str, side)) for side in (own, other)))
    return Message(embed=made, address=here if len(here.custom_id) <= LONGEST_ADDRESS else None)


def chance_lines(versus: Versus) -> list[str]:
    info, own, other = versus.info, versus.own, versus.other
    return [
        f"**{_named(info, side)}** {_rating(versus, side)} · {text.percent(chance)} to win"
        for side, chance in ((own, versus.win_chance), (other, 1 - versus.win_chance))
    ]


def add_stakes(made: Embed, versus: Versus) -> None:
    """Adds a field for each way that the next game could go."""
    info = versus.info
    # Scores that would show the same changes share a heading.
    alike: dict[tuple[Lineup | None, tuple[str, ...]], list[Score]] = {}
    for winner, scores, moves, paid in versus.stakes:
        points = paid_line(info, paid) if paid and not paid.unpaid else ""
        changes = (*([points, ""] if points else []), *rating_changes(info, moves))
        alike.setdefault((winner, changes), []).extend(scores)
    for (winner, changes), scores in [*alike.items()][:MOST_STAKES]:
        add_field(made, _heading(info, winner, scores), fitting(list(changes), FIELD_ROOM))


def _named(info: LeagueInfo, side: Lineup) -> str:
    if len(side) == 1:
        return text.name(info, side[0])
    shown = side if len(side) <= MOST_NAMED else side[: MOST_NAMED - 1]
    more = [f"{len(side) - len(shown)} more"] if shown != side else []
    return " + ".join([*(text.name(info, player, 16) for player in shown), *more])


def _rating(versus: Versus, side: Lineup) -> str:
    rating, decimals = versus.ratings[side], versus.info.rules.rating.decimals
    shown = text.rating(rating.value, decimals, side in versus.provisional)
    return shown if rating.deviation is None else f"{shown} ±{text.rounded(rating.deviation)}"


def _heading(info: LeagueInfo, winner: Lineup | None, scores: list[Score]) -> str:
    if winner is None:
        return "If they draw"
    heading = f"If {_named(info, winner)} {'wins' if len(winner) == 1 else 'win'}"
    if len(scores) in (0, len(info.rules.results.scores)):
        return heading
    *rest, last = map(text.score, scores)
    return f"{heading} {', '.join(rest)} or {last}" if rest else f"{heading} {last}"
