"""The words for the banded exchange."""

from collections.abc import Iterator

from bot.queries.base import LeagueInfo
from bot.rules.numbers import exact, round_half_up
from bot.rules.ratings.banded import Banded
from bot.rules.ratings.base import RatingChange
from bot.rules.ratings.definitions import Results
from bot.views import text
from bot.views.ratings.systems.base import Wording
from bot.views.text import percent, trimmed


class BandedWording(Wording[Banded]):
    def how_it_works(self) -> list[str]:
        up_to, compensation = self.system.compensation_up_to, trimmed(self.system.compensation)
        return [
            "The winner gains base × factor and the loser drops base × factor. At a gap of "
            f"{up_to} or less, both also gain {compensation}."
        ]

    def rules_fields(self) -> list[tuple[str, list[str]]]:
        bases = ["Base if the favourite / the underdog wins:"]
        chances = ["For the favourite / the underdog:"]
        for band in self.system.bands:
            gap = "Above that" if band.gap_up_to is None else f"Gap up to {band.gap_up_to}"
            chance = band.favourite_chance / 100
            bases.append(f"{gap}: {trimmed(band.favourite_wins)} / {trimmed(band.underdog_wins)}")
            chances.append(f"{gap}: {percent(chance)} / {percent(1 - chance)}")
        return [*super().rules_fields(), ("Bands", bases), ("Win chance", chances)]

    def working(self, info: LeagueInfo, step: RatingChange, results: Results) -> list[str]:
        sums = self.system.explain(results, step)
        if sums is None:
            return []
        limit, rule = sums.band.gap_up_to, sums.rule
        band = "top band" if limit is None else f"band up to {limit}"
        who = "underdog won" if sums.is_upset else "favourite won" if sums.gap else "level"
        base, bonus = trimmed(sums.base), trimmed(sums.compensation)
        return [
            f"Gap {trimmed(sums.gap)}, {band}, {who}: base {base}",
            f"Winner: {base} × factor {trimmed(rule.winner_factor)} + compensation {bonus} = "
            f"{trimmed(sums.winner_change)}",
            f"Loser: −{base} × factor {trimmed(rule.loser_factor)} + compensation {bonus} = "
            f"{trimmed(sums.loser_change)}",
            *_rounding(info, step, self.system.decimals),
        ]


def _rounding(info: LeagueInfo, step: RatingChange, decimals: int) -> Iterator[str]:
    """Explains a change that is shown as +10 though its working comes to 9.2."""
    for player in step.game.players:
        before, after = step.before(player), step.after(player)
        shown = round_half_up(after, decimals) - round_half_up(before, decimals)
        if shown != round_half_up(exact(after) - exact(before), decimals):
            yield (
                f"{text.name(info, player)} went from {trimmed(before)} to {trimmed(after)}, "
                f"which shows as {text.signed(shown, decimals)} once both are rounded."
            )
