"""How large a league's facts can be. Commands and files are held to the same limits.

They apply to what comes in, never to what is read from the database. Lowering one would shut
out exports that earlier releases wrote.
"""

from collections.abc import Iterator, Mapping

from pydantic import BaseModel

from bot.rules.competitions.edition import Edition, Status
from bot.rules.errors import Refusal

# A little beyond the years 1000 to 2999, which is what commands take.
EARLIEST, LATEST = -31 * 10**9, 33 * 10**9
# Each round's deadline can be a year after the one before.
LATEST_DEADLINE = 96 * 10**9
LARGEST_NUMBER = 2**40

LONGEST_TEXT = 6000  # the most that Discord lets anyone type in an option
LONGEST_LOG_DETAIL = 100_000  # it can list every player whom such a text names
LARGEST_RULES_FILE = 128 * 1024
LONGEST_RULES = 2 * LARGEST_RULES_FILE  # options of /league rules add to a file
LONGEST_RULES_LIST = 1000

MOST_SEASONS = 10_000
MOST_RULES_VERSIONS = 20_000
MOST_EDITIONS = 50_000
LONGEST_EDITION_LIST = 65_536


def check_edition(edition: Edition) -> None:
    """Refuses an edition that an export could not hold."""
    times = [
        *(edition.started_at, edition.entered_at, edition.ended_at),
        edition.follows.confirmed_at if edition.follows else None,
        *(each.at for each in edition.forfeits),
        *(each.at for each in edition.withdrawals),
    ]
    if not all(EARLIEST <= time <= LATEST for time in times if time is not None) or not all(
        EARLIEST <= each.at <= LATEST_DEADLINE for each in edition.deadlines
    ):
        raise Refusal(f"Edition {edition.id} has an impossible date.")
    check_sizes(edition, f"Edition {edition.id}", LONGEST_EDITION_LIST)
    if edition.id > MOST_EDITIONS:
        raise Refusal(f"A league can have {MOST_EDITIONS:,} competitions.")


def check_field(edition: Edition, spare: int = 0) -> None:
    """Refuses a draw that would take too long to work out. Entries alone cost nothing."""
    if edition.status is not Status.STARTED and edition.started_at is None:
        return
    most = edition.definition.most_entrants
    if len(edition.entrants) > most + spare:
        raise Refusal(f"{edition.name} has more than {most} entrants.")


def check_sizes(section: BaseModel, name: str, longest_list: int) -> None:
    """Holds every text, list and whole number to a limit, whether or not it has its own."""
    for key, value in _values(section, ""):
        if isinstance(value, str) and len(value) > LONGEST_TEXT:
            raise Refusal(f"{name}: {key} is longer than {LONGEST_TEXT:,} characters.")
        if isinstance(value, tuple | dict) and len(value) > longest_list:
            raise Refusal(f"{name}: {key} has more than {longest_list:,} items.")
        if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            raise Refusal(f"{name}: {key} is beyond {LARGEST_NUMBER:,}.")


def _values(value: object, key: str) -> Iterator[tuple[str, object]]:
    yield key.lstrip("."), value
    if isinstance(value, BaseModel | Mapping):
        for field, each in (vars(value) if isinstance(value, BaseModel) else value).items():
            yield from _values(each, f"{key}.{field}")
    elif isinstance(value, tuple):
        for number, each in enumerate(value, 1):
            yield from _values(each, f"{key}[{number}]")
