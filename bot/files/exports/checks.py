"""Whether an export's records agree with each other."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise
from zoneinfo import available_timezones

from bot.files.exports.records import DUEL_FIELDS, SECTIONS, Archive, Result
from bot.files.names import name_key
from bot.rules import limits
from bot.rules.competitions.amounts import parse_bonus
from bot.rules.competitions.edition import Edition
from bot.rules.errors import Refusal
from bot.rules.game import BEGINNING
from bot.rules.limits import EARLIEST
from bot.rules.rulebook import parse_rules


def damaged(cause: str) -> Refusal:
    return Refusal(f"That export is damaged: {cause}. Nothing was imported; export it again.")


def check_archive(archive: Archive) -> None:
    _check_settings(archive)
    _check_seasons(archive)
    _check_keys(archive)
    _check_references(archive)
    players = {each.id for each in archive.players}
    for result in archive.results:
        _check_result(result, archive.league.last_result, players)
    _check_ratable(archive)
    _check_statements(archive)
    for edition in archive.editions:
        _check_edition(edition)


def _check_settings(archive: Archive) -> None:
    league, schedule = archive.league, archive.schedule
    zones = {league.timezone, *(each.timezone for each in archive.imports if each.timezone)}
    zones |= {each.timezone for each in archive.member_zones}
    for zone in zones - available_timezones():
        raise damaged(f'there is no time zone "{zone}"')
    if not name_key(league.name):
        raise damaged("the league has no name")
    days = {"daily": range(32), "weekly": range(7), "monthly": range(1, 32)}
    if schedule and schedule.day not in days[schedule.every]:
        raise damaged(f"a {schedule.every} schedule has no day {schedule.day}")


def _check_seasons(archive: Archive) -> None:
    numbers = [season.number for season in archive.seasons]
    openings = [(season.opens_at, season.opens_after) for season in archive.seasons]
    if numbers != list(range(1, len(numbers) + 1)) or openings[0] != BEGINNING:
        raise damaged("the seasons don't start at the first, or skip one")
    if any(later < max(earlier, (EARLIEST, 0)) for earlier, later in pairwise(openings)):
        raise damaged("the seasons are out of order")
    if {version.season for version in archive.rules} != set(numbers):
        raise damaged("the rules and the seasons don't match")
    for version in archive.rules:
        try:
            parse_rules(version.toml)
        except Refusal as refusal:
            raise damaged(f"season {version.season}: {str(refusal).rstrip('.')}") from None
    if any(each.season >= len(numbers) for each in archive.removals):
        raise damaged("a removal is not of a closed season")
    for each in archive.deductions:
        if (each.season or 0) > len(numbers):
            raise damaged(f"a deduction is of season {each.season}, which is not in the file")
        if each.season:
            try:
                parse_bonus(each.amount)
            except ValueError as error:
                raise damaged(f"a deduction's amount {error}") from None
    if any(BEGINNING[0] < each.holds_at < EARLIEST for each in archive.set_ratings):
        raise damaged("a set rating has an impossible date")


def _check_keys(archive: Archive) -> None:
    keys: dict[str, Iterable[Hashable]] = {
        "the rules of season and revision": (each[:2] for each in archive.rules),
        "import": (each.id for each in archive.imports),
        "player": (each.id for each in archive.players),
        "account": [
            *(each.user_id for each in archive.players if each.user_id),
            *(
                m.user_id
                for m in archive.memberships
                if m.joined_at is not None and m.left_at is None
            ),
        ],
        "match": (each.id for each in archive.results),
        "correction": (each[:2] for each in archive.corrections),
        "the dismissal of match": (each.result_id for each in archive.dismissals),
        "edition": (each.id for each in archive.editions),
        "challenge": (each.number for each in archive.challenges),
        "meeting": (each.id for each in archive.meetings),
        "the side of a meeting": (each[:2] for each in archive.meeting_players),
        "the time zone of account": (each.user_id for each in archive.member_zones),
        "log line": (each.revision for each in archive.log),
    }
    for kind, values in keys.items():
        for value, times in Counter(iter(values)).items():
            if times > 1:
                raise damaged(f"{kind} {value} is there twice")


def _check_references(archive: Archive) -> None:
    players = "player", {each.id for each in archive.players}
    targets = {
        "player_id": players,
        "opponent_id": players,
        "result_id": ("match", {each.id for each in archive.results}),
        "meeting_id": ("meeting", {each.id for each in archive.meetings}),
        "import_id": ("import", {each.id for each in archive.imports}),
        "edition": ("edition", {each.id for each in archive.editions}),
    }
    for section, record in SECTIONS.items():
        for field in targets.keys() & record._fields:
            kind, known = targets[field]
            named = {getattr(each, field) for each in getattr(archive, section)}
            if missing := named - known - {None}:
                raise damaged(f"{section} name {kind} {min(missing)}, which is not in the file")
    for edition in archive.editions:
        named = edition.players.union(*(each.players for each in edition.swiss))
        if missing := named - players[1]:
            raise damaged(f"editions name player {min(missing)}, which is not in the file")


def _check_result(result: Result, last_number: int, known_players: set[int]) -> None:
    fixture_id = result.edition, result.stage, result.round, result.position
    if result.id > last_number:
        raise damaged(f"match {result.id} is beyond league.last_result")
    sides = result.game_sides()
    if not sides or (result.sides and any(getattr(result, f) is not None for f in DUEL_FIELDS)):
        raise damaged(f"match {result.id} needs either sides, or first, second and outcome")
    players = [player for side in sides for player in side.players]
    if missing := set(players) - known_players:
        raise damaged(f"results name player {min(missing)}, which is not in the file")
    if len(set(players)) < len(players) and result.state not in ("void", "cancelled"):
        where = "twice" if result.sides else "on both sides"
        raise damaged(f"match {result.id} has the same player {where}")
    if not _are_places([side.place for side in sides]):
        raise damaged(f"match {result.id} has places that don't run like 1, 2, 2, 4")
    finishers = sum(not side.dnf for side in sides)
    if not finishers or any(side.dnf and side.place != finishers + 1 for side in sides):
        raise damaged(f"match {result.id} has a DNF that is not after all who finished")
    if len(players) > 2 and result.edition is not None:
        raise damaged(f"match {result.id} is in a competition, but is not one against one")
    if (result.score1 is None) != (result.score2 is None):
        raise damaged(f"match {result.id} has half a score")
    if len({side.drawn_games for side in sides}) > 1:
        raise damaged(f"the sides of match {result.id} differ in their drawn games")
    if 0 < fixture_id.count(None) < len(fixture_id):
        raise damaged(f"match {result.id} needs all of edition, stage, round and position")


def _check_ratable(archive: Archive) -> None:
    """Each game that counts, or still may, must suit the rating system of its season."""
    latest = {each.season: each.toml for each in sorted(archive.rules)}
    systems = [parse_rules(latest[season.number]).rating for season in archive.seasons]
    openings = [(season.opens_at, season.opens_after) for season in archive.seasons]
    for result in archive.results:
        if not result.sides or result.state in ("void", "cancelled"):
            continue
        system = systems[bisect_left(openings, (result.played_at, result.id)) - 1]
        if system.duels_only and sum(len(side.players) for side in result.sides) > 2:
            raise damaged(
                f"match {result.id} is not one against one, and the {system.system} system of "
                "its season rates nothing else"
            )


def _check_statements(archive: Archive) -> None:
    results = {result.id: result for result in archive.results}
    for statement in archive.statements:
        places = [place for place, *_ in statement.placings or ()]
        sides = results[statement.result_id].game_sides()
        if places and (len(places) != len(sides) or not _are_places(places)):
            raise damaged(f"a statement's placings don't fit match {statement.result_id}")


def _are_places(places: list[int]) -> bool:
    """Whether each place is one more than the number of sides ahead."""
    pairs = pairwise([1, *sorted(places)])
    return all(place in (rank, ahead) for rank, (ahead, place) in enumerate(pairs, 1))


def _check_edition(edition: Edition) -> None:
    try:
        limits.check_edition(edition)
        # Earlier releases let a nonstop title's field grow this far past the limit.
        limits.check_field(edition, spare=65 if edition.follows else 0)
    except Refusal as refusal:
        raise damaged(str(refusal).rstrip(".").replace("Edition", "edition", 1)) from None
    if edition.id < 1 or not 0 <= edition.first_stage < len(edition.definition.stages):
        raise damaged(f"edition {edition.id} has an impossible number or first stage")
    if not edition.ladder.players <= {*edition.entrants}:
        raise damaged(f"the ladder of edition {edition.id} names a player who is not on it")
    if len(set(edition.entrants)) < len(edition.entrants):
        raise damaged(f"edition {edition.id} has an entrant twice")
