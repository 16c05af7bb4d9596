"""Head-to-head, and what is at stake."""

from bot.league.lookups import Stake, Versus
from bot.league.times import show_day
from bot.rules.calendar import local
from bot.rules.ratings.rate import win_chance
from bot.rules.records import records_of
from bot.views import text
from bot.views.card import rating_changes
from bot.views.message import Message, add_field, embed

MOST_STAKES = 12


def versus_message(versus: Versus) -> Message:
    snapshot, player, opponent = versus.snapshot, versus.player, versus.opponent
    ratings, system = snapshot.standings.ratings, snapshot.rules.rating
    chance = win_chance(system, ratings.of(player), ratings.of(opponent))
    lines = [
        f"{text.bold(snapshot, each)} {text.rounded(ratings.of(each), system.decimals)} · "
        f"{_percent(share)} to win"
        for each, share in ((player, chance), (opponent, 1 - chance))
    ]
    if versus.games:
        record = text.record_in_words(records_of(versus.games)[player])
        lines += ["", f"Head-to-head for {text.name(snapshot, player)}: {record}"]
        lines += [
            f"-# #{game.id} · {show_day(local(game.played_at, snapshot.zone).date())} · "
            + text.sentence(snapshot, game, 25)
            for game in versus.games[:-4:-1]
        ]
    else:
        lines += ["", "They have never met."]
    title = f"{text.name(snapshot, player)} v {text.name(snapshot, opponent)}"
    made = embed(title, lines, f"{snapshot.league.name} · if this is the next game played")
    for stake in versus.stakes[:MOST_STAKES]:
        add_field(
            made, _heading(versus, stake), rating_changes(snapshot, stake.ratings, stake.game)
        )
    return Message(embed=made)


def _heading(versus: Versus, stake: Stake) -> str:
    if stake.game.winner is None:
        return "If they draw"
    scores = " or ".join(text.score((max(each), min(each))) for each in stake.scores[:4])
    return f"If {text.name(versus.snapshot, stake.game.winner)} wins {scores}".strip()


def _percent(share: float) -> str:
    shown = text.rounded(round(share * 100, 6))
    return f"~{shown}%" if shown in ("0", "100") else f"{shown}%"
