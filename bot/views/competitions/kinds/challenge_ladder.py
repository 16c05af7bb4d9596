"""A challenge ladder, shown as its top places and then its challenges."""

from dataclasses import replace

from bot.queries.base import LeagueInfo
from bot.rules.competitions.challenge_ladder.state import ladder_of
from bot.rules.competitions.kinds.challenge_ladder import ChallengeLadder
from bot.rules.competitions.stages import StageState
from bot.views import text
from bot.views.competitions.drawing import Drawing, Picture
from bot.views.competitions.kinds.base import StageView

MOST_PLACES = 8


class ChallengeLadderView(StageView[ChallengeLadder]):
    def name(self) -> str:
        return "challenge ladder"

    def details(self) -> str:
        rules = self.rules
        return (
            f"(/challenge up to {text.count(rules.reach, 'place')} above; "
            f"{text.count(rules.answer_days, 'day')} to answer and {rules.play_days} to play)"
        )

    def pictures(self, drawing: Drawing) -> list[Picture]:
        return []

    def sections(self, stage: StageState) -> list[tuple[str, StageState]]:
        """The open challenges come first, and then the latest."""
        fixtures = sorted(stage.fixtures, key=lambda each: (each.is_settled, -each.id.round))
        return [("", replace(stage, fixtures=tuple(fixtures)))]

    def table_lines(self, info: LeagueInfo, stage: StageState) -> list[str]:
        ladder = ladder_of(stage)
        top = list(ladder.places.items())[:MOST_PLACES]
        lines = [f"`{place:>2}` {text.name(info, player, 30)}" for player, place in top]
        if more := len(ladder.places) - len(top):
            lines.append(f"…and {more} more in /standings.")
        return lines + [
            f"Waiting: {' v '.join(text.name(info, player, 22) for player in each.players)}"
            for each in ladder.live.values()
            if each.step == "waiting"
        ]
