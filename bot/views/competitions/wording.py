"""The words for editions, places, fixtures and deadlines that several views share."""

from fractions import Fraction

from bot.league.base.timestamps import end_timestamp, relative_timestamp, timestamp
from bot.queries.base import LeagueInfo
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.fixtures import Fixture, FixtureState, Seat, Vacancy
from bot.views import text

_STEP_NAMES = {
    "recent_head_to_head": "recent head-to-head",
    "head_to_head": "head-to-head",
    "sonneborn_berger": "Sonneborn-Berger",
    "buchholz": "Buchholz",
    "buchholz_cut1": "Buchholz cut 1",
    "omw": "OMW%",
    "gw": "GW%",
    "ogw": "OGW%",
}


def step_name(step: str) -> str:
    """The name of a tiebreak."""
    return _STEP_NAMES.get(step, step.replace("_", " "))


def bonus_note(points: Fraction) -> str:
    """For a table's row: a player's bonuses less their penalties."""
    what = "bonus" if points > 0 else "penalty"
    return f"{what} {format_points(points, signed=True)}" if points else ""


def named(edition: Edition, width: int = 100) -> str:
    return f"**{text.one_line(edition.name, width)}**"


def ordinal(place: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < place % 100 < 14 else place % 10, "th")
    return f"{place}{suffix}"


def place_name(title: Title | None, place: int) -> str:
    """A final place: "2nd", or "A1" where the title has its own names for them."""
    if title and title.place_prefix and place > 1:
        return f"{text.one_line(title.place_prefix, 10)}{place - 1}"
    return ordinal(place)


def held_by(info: LeagueInfo, title: Title, holder: int | None) -> str:
    return f"{text.one_line(title.style, 40)}: {text.bold(info, holder) if holder else 'vacant'}"


def due(info: LeagueInfo, deadline: int | None) -> str:
    return "" if deadline is None else f"due by {end_timestamp(deadline, info.zone)}"


def lock_time(at: int) -> str:
    return f"on {timestamp(at)} ({relative_timestamp(at)})"


def fixture_line(info: LeagueInfo, fixture: Fixture, width: int = 30) -> str:
    """Like "Ann v Bo", or "**Ann** beat Bo 3-1" once it is decided."""
    first, second = (_seat(info, seat, width) for seat in fixture.seats)
    winner, loser = fixture.winner, fixture.loser
    if fixture.absences:
        missed = text.listed(text.name(info, each.player, width) for each in fixture.absences)
        notice = "with" if fixture.absences[0].notice else "without"
        goes_on = f"; {text.bold(info, winner, width)} wins" if winner else ""
        return f"{first} v {second}: missed by {missed}, {notice} notice{goes_on}"
    if fixture.state is FixtureState.BYE:
        return f"{text.bold(info, winner, width)} has a bye" if winner else "Nobody"
    if fixture.state is FixtureState.DECIDED and len(fixture.games) == 1:
        return f"{text.sentence(info, fixture.games[0], width)} (#{fixture.games[0].id})"
    if winner and loser:
        won = f"{fixture.wins(winner)}-{fixture.wins(loser)} in games"
        return f"{text.bold(info, winner, width)} beat {text.bold(info, loser, width)} {won}"
    so_far = "-".join(str(fixture.wins(player)) for player in fixture.players)
    return f"{first} v {second}" + (f", {so_far} so far" if fixture.games else "")


def who_goes_on(info: LeagueInfo, edition: Edition, fixture: Fixture) -> str:
    return (
        f"{named(edition, 60)}, {fixture.round_name}: {fixture_line(info, fixture)}. "
        "Say who goes on, with /competition forfeit goes\\_on."
    )


def _seat(info: LeagueInfo, seat: Seat, width: int) -> str:
    if isinstance(seat, Vacancy):
        return "a bye" if seat is Vacancy.BYE else "to be decided"
    return text.name(info, seat, width)
