"""How editions, fixtures and formats are put."""

from bot.league.base.snapshot import Snapshot
from bot.queries.base import LeagueInfo
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.definitions import (
    Format,
    Knockout,
    RoundRobin,
    Stage,
    Title,
    TitleMatch,
)
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.fixtures import Fixture, FixtureState, Seat, Vacancy
from bot.views import text

STEPS = {
    "main_titles": "main titles",
    "lesser_titles": "lesser titles",
    "league_place": "league place",
    "recent_head_to_head": "recent head-to-head",
    "head_to_head": "head-to-head",
    "sonneborn_berger": "Sonneborn-Berger",
    "score_difference": "score difference",
    "score_for": "score for",
}


def step_name(step: str) -> str:
    return STEPS.get(step, step)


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


def mention(snapshot: Snapshot, player: int) -> str:
    known = snapshot.players.get(player)
    return f"<@{known.user_id}>" if known and known.user_id else text.bold(snapshot, player)


def held_by(snapshot: Snapshot, title: Title) -> str:
    holder = snapshot.competitions.holders.get(title.key)
    return (
        f"{text.one_line(title.style, 40)}: {text.bold(snapshot, holder) if holder else 'vacant'}"
    )


def stage_name(stage: Stage, is_last: bool = True) -> str:
    if isinstance(stage, RoundRobin):
        return "double round robin" if stage.double else "round robin"
    if isinstance(stage, Knockout) and not is_last:
        return "qualifier"
    return stage.kind.replace("_", " ")


def format_in_words(definition: Format) -> str:
    parts = []
    for stage in definition.stages:
        words = stage_name(stage, stage is definition.stages[-1])
        if not isinstance(stage, TitleMatch) and stage.size:
            words += f" of {stage.size}"
        if isinstance(stage, RoundRobin):
            paid = "-".join(map(format_points, (stage.win, stage.draw, stage.loss)))
            words += f" ({paid}; ties: {', '.join(map(step_name, stage.tiebreaks)) or 'seed'})"
        elif stage.wins_needed > 1:
            words += f" (first to {stage.wins_needed})"
        if isinstance(stage, Knockout) and stage.third_place:
            words += " with a third-place game"
        parts.append(words)
    return ", then ".join(parts)


def fixture_line(info: LeagueInfo | Snapshot, fixture: Fixture, width: int = 30) -> str:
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


def _seat(info: LeagueInfo | Snapshot, seat: Seat, width: int) -> str:
    if isinstance(seat, Vacancy):
        return "a bye" if seat is Vacancy.BYE else "to be decided"
    return text.name(info, seat, width)
