"""Head-to-head, and what is at stake."""

from bot.league.base.times import show_day
from bot.queries.base import LeagueInfo
from bot.queries.ratings.versus import Versus
from bot.rules.calendar import local
from bot.rules.game import Score
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.message import Message, add_field, address, embed
from bot.views.results.card import rating_changes

MOST_STAKES = 12


def versus_message(versus: Versus) -> Message:
    info, player, opponent = versus.info, versus.player, versus.opponent
    system = info.rules.rating
    lines = [
        f"{text.bold(info, each)} {text.rounded(versus.ratings[each], system.decimals)} · "
        f"{text.percent(chance)} to win"
        for each, chance in ((player, versus.win_chance), (opponent, 1 - versus.win_chance))
    ]
    if versus.record:
        record = text.record_in_words(versus.record)
        lines += ["", f"Head-to-head for {text.name(info, player)}: {record}"]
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
    title = f"{text.name(info, player)} v {text.name(info, opponent)}"
    made = embed(title, lines, f"{info.league.name} · if this is the next game played")
    # Scores that would show the same changes share a heading.
    alike: dict[tuple[int | None, tuple[str, ...]], list[Score]] = {}
    for winner, scores, moves in versus.stakes:
        changes = tuple(rating_changes(info, moves))
        alike.setdefault((winner, changes), []).extend(scores)
    for (winner, changes), scores in [*alike.items()][:MOST_STAKES]:
        add_field(made, _heading(info, winner, scores), changes)
    return Message(embed=made, address=address(info.league.id, "versus", player, opponent))


def _heading(info: LeagueInfo, winner: int | None, scores: list[Score]) -> str:
    if winner is None:
        return "If they draw"
    heading = f"If {text.name(info, winner)} wins"
    if len(scores) in (0, len(info.rules.results.scores)):
        return heading
    *rest, last = map(text.score, scores)
    return f"{heading} {', '.join(rest)} or {last}" if rest else f"{heading} {last}"
