"""The Report button on a Swiss round, and on a bracket's next ties."""

from bot.league.results import reports
from bot.league.results.entries import Entry, two_sides
from bot.queries.competitions.reporting import own_game
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN
from bot.views.competitions.reporting import result_question
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.common import Context
from cogs.results.reports import reported

OUTCOMES = {"win": WIN, "draw": DRAW, "loss": LOSS}


@button("own-table")
async def _own_game(context: Context, edition: str) -> Message:
    return result_question(await own_game(context, int(edition)))


@button("table-result")
async def _own_result(
    context: Context,
    edition: str,
    stage: str,
    number: str,
    asked_about: str,
    outcome: str,
    score: str = "",
) -> Message:
    competition, fixture, opponent = game = await own_game(context, int(edition))
    asked = int(stage), int(number), int(asked_about)
    if (fixture.id.stage, fixture.id.round, opponent) != asked:
        raise Refusal("The pairings have changed since. Press Report again.")
    sides = two_sides([context.actor], [competition.info.name(opponent)], OUTCOMES[outcome])
    entry = Entry(sides, score or None, competition=competition.edition.name)
    return await reported(context, await reports.report(context, entry, game.last_meeting))
