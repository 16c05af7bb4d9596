"""A competition's fixtures, with the next games of the player who asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import editions_that, is_running
from bot.league.meetings.matchups import fixture_key
from bot.queries.competitions.competition import Competition
from bot.queries.meetings import AgreedTime, upcoming
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.swiss.rounds import running_swiss


class NextGame(NamedTuple):
    opponent: int
    competition: str
    round_name: str
    deadline: int | None
    table: int | None = None  # in a Swiss
    colour: str | None = None
    time: int | None = None  # that the two have agreed


@dataclass(frozen=True)
class FixturesPage:
    competition: Competition
    asker: int | None = None
    next_games: Sequence[NextGame] = ()  # the asker's, in every competition
    also_running: Sequence[Edition] = ()
    agreed: Sequence[AgreedTime] = ()  # in this competition


def fixtures_of(snapshot: Snapshot, number: int, user_id: int, now: int) -> FixturesPage:
    asker = snapshot.by_user.get(user_id)
    running = [state.edition for state in editions_that(snapshot, is_running)]
    return FixturesPage(
        Competition.of(snapshot, number),
        asker.id if asker else None,
        _next_games(snapshot, asker.id, now) if asker else (),
        [edition for edition in running if edition.id != number],
        upcoming(snapshot, now, number),
    )


def _next_games(snapshot: Snapshot, player: int, now: int) -> list[NextGame]:
    history, games = snapshot.competitions, []
    times = {each.matchup.subject: each.time for each in upcoming(snapshot, now)}
    for fixture in sorted(history.open_fixtures(player), key=lambda each: each.id.round):
        state = history.states[fixture.id.edition]
        opponent = next(each for each in fixture.players if each != player)
        deadline = state.deadline(fixture.id)
        time = times.get(fixture_key(fixture.id))
        game = NextGame(opponent, state.edition.name, fixture.round_name, deadline, time=time)
        if rules := running_swiss(state):
            colour = "white" if player == fixture.players[0] else "black"
            game = game._replace(
                table=fixture.id.position + 1, colour=colour if rules.has_colours else None
            )
        games.append(game)
    return games
