"""Head-to-head, and what is at stake."""

from bot.league.base.snapshot import Snapshot
from bot.league.base.times import show_day
from bot.queries.base import LeagueInfo
from bot.queries.competitions.games import counts_for
from bot.queries.lookups import Versus
from bot.rules.calendar import local
from bot.rules.game import Score
from bot.rules.ratings.definitions import Fit
from bot.rules.ratings.rate import win_chance
from bot.rules.records import records_of
from bot.views import text
from bot.views.competitions.games import counts_for_line
from bot.views.message import Message, add_field, address, embed
from bot.views.results.card import rating_changes

MOST_STAKES = 12


def versus_message(versus: Versus) -> Message:
    snapshot, player, opponent = versus.snapshot, versus.player, versus.opponent
    ratings, system = snapshot.standings.ratings, snapshot.rules.rating
    chance = win_chance(system, ratings.of(player), ratings.of(opponent))
    lines = [
        f"{text.bold(snapshot, each)} {text.rounded(ratings.of(each), system.decimals)} · "
        f"{percent(share)} to win"
        for each, share in ((player, chance), (opponent, 1 - chance))
    ]
    if versus.games:
        record = text.record_in_words(records_of(versus.games)[player])
        lines += ["", f"Head-to-head for {text.name(snapshot, player)}: {record}"]
        lines += [
            f"Match {game.id} · {show_day(local(game.played_at, snapshot.zone).date())} · "
            + text.sentence(snapshot, game, 25)
            for game in versus.games[:-4:-1]
        ]
    else:
        lines += ["", "They have never met."]
    if isinstance(system, Fit):
        met = sum(game.moment > snapshot.season.opens for game in versus.games)
        if met >= system.games_per_pair:
            lines.append(
                f"A pair's games count as {system.games_per_pair} at most, so from here only "
                "the share of wins matters."
            )
    if (game := versus.stakes[0].game).fixture_id:
        counts = counts_for(snapshot, game, is_counted=False)
        lines += ["", f"**Next game:** {counts_for_line(LeagueInfo.of(snapshot), counts)}"]
    title = f"{text.name(snapshot, player)} v {text.name(snapshot, opponent)}"
    made = embed(title, lines, f"{snapshot.league.name} · if this is the next game played")
    for heading, changes in _outcomes(versus)[:MOST_STAKES]:
        add_field(made, heading, changes)
    return Message(embed=made, address=address(snapshot.league.id, "versus", player, opponent))


def _outcomes(versus: Versus) -> list[tuple[str, tuple[str, ...]]]:
    """Scores that would show the same changes share a heading."""
    alike: dict[tuple[int | None, tuple[str, ...]], list[Score]] = {}
    for stake in versus.stakes:
        changes = tuple(rating_changes(versus.snapshot, stake.ratings, stake.game))
        alike.setdefault((stake.game.winner, changes), []).extend(stake.scores)
    return [
        (_heading(versus.snapshot, winner, scores), changes)
        for (winner, changes), scores in alike.items()
    ]


def _heading(snapshot: Snapshot, winner: int | None, scores: list[Score]) -> str:
    if winner is None:
        return "If they draw"
    heading = f"If {text.name(snapshot, winner)} wins"
    if len(scores) in (0, len(snapshot.rules.results.scores)):
        return heading
    *rest, last = (text.score((max(each), min(each))) for each in scores)
    return f"{heading} {', '.join(rest)} or {last}" if rest else f"{heading} {last}"


def percent(share: float) -> str:
    shown = text.rounded(round(share * 100, 6))
    return f"~{shown}%" if shown in ("0", "100") else f"{shown}%"
