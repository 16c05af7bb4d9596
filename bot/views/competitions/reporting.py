"""Reporting a Swiss game or a bracket's tie by pressing buttons."""

from discord import ButtonStyle

from bot.queries.competitions.competition import Competition
from bot.queries.competitions.reporting import OwnGame
from bot.queries.competitions.rounds import Round
from bot.views import text
from bot.views.competitions.wording import named
from bot.views.message import Button, Message

ROW = 5
# The usual scores of a Swiss match of three games, the winner's first.
SWISS_WINS, SWISS_DRAWS = ("2-0", "2-1", "1-0"), ("1-1", "1-1-1", "0-0-3")


def report_button(competition: Competition) -> Button:
    league_id, number = competition.info.league.id, competition.edition.id
    return Button("Report", league_id, "own-table", (number,), ButtonStyle.primary)


def result_question(game: OwnGame) -> Message:
    competition, fixture, opponent = game
    info, edition = competition.info, competition.edition
    wins, draws = _scores(game)
    losses = ["-".join(score.split("-")[::-1]) for score in wins]
    args = edition.id, fixture.id.stage, fixture.id.round, opponent
    outcomes = ("Won", "win", wins), ("Lost", "loss", losses), ("Drew", "draw", draws)
    rows = [
        [
            Button(
                f"{verb} {score}".strip(), info.league.id, "table-result", (*args, outcome, score)
            )
            for score in scores[:ROW]
        ]
        for verb, outcome, scores in outcomes
    ]
    table = f", table {fixture.id.position + 1}" if Round.of(competition) else ""
    is_one_of_several = (fixture.wins_needed or 1) > 1 and not fixture.is_whole
    lines = [
        f"{named(edition)}, {fixture.round_name}{table}: how did you do against "
        f"{text.bold(info, opponent)}{' in this one game' * is_one_of_several}?",
        text.aside(f"To give {'another' if any(wins) else 'a'} score, use /report."),
    ]
    return Message("\n".join(lines), buttons=rows)


def _scores(game: OwnGame) -> tuple[list[str], list[str]]:
    """Those to offer for a win and for a draw. An empty one stands for no score."""
    results, swiss = game.competition.info.rules.results, Round.of(game.competition)
    if game.fixture.is_whole and (needed := game.fixture.wins_needed):
        return [f"{needed}-{lost}" for lost in range(needed)], []
    if results.scores:
        draws = [score for score in results.scores if len(set(score.split("-"))) == 1]
        wins = [score for score in results.scores if score not in draws]
    elif swiss and not swiss.rules.has_colours:
        wins, draws = [*SWISS_WINS], [*SWISS_DRAWS]
    else:
        wins, draws = [""], [""]
    return wins, draws if swiss and results.draws else []
