"""What importing a file would do. It passes between processes, so its bulk is packed."""

import hashlib
import json
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from bot.files.columns import Kind
from bot.files.names import name_key, near_twins_note, rough_key
from bot.files.problems import Notes, Problem, quote
from bot.league.base.snapshot import Snapshot
from bot.league.tables.building import By, build_table
from bot.rules.game import Game
from bot.rules.records import Record
from bot.store.adjustments import SetRating
from bot.store.players import Player

T = TypeVar("T")

# One batch holds the database's only writer for some milliseconds.
BATCH = 500
MOST_LISTED = 2000


class Request(NamedTuple):
    """What the organizer asked for. It is kept as JSON until they confirm."""

    filename: str
    at: int
    reading: dict[str, Any]  # fields of ReadOptions
    as_of: str | None = None
    use_editions: bool = True
    add_repeats: bool = False
    edition: str | None = None  # the full name of the one for rows that name none


class Leader(NamedTuple):
    rank: int
    name: str
    points: Fraction | None  # on a table by points
    rating: float
    record: Record
    is_provisional: bool = False


class Top(NamedTuple):
    leaders: list[Leader]
    size: int  # of the whole table
    decimals: int


class Listing(NamedTuple):
    total: int
    first: list[Problem]

    @classmethod
    def of(cls, problems: list[Problem]) -> "Listing":
        return cls(len(problems), sorted(problems)[:MOST_LISTED])


@dataclass
class Findings:
    """What a file holds for a league. New players have the ids -1, -2 and so on."""

    games: list[Game] = field(default_factory=list)  # in order
    game_notes: dict[int, str] = field(default_factory=dict)  # by the id of the game
    ratings: list[SetRating] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    repeats: list[Problem] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)


@dataclass(frozen=True)
class Plan:
    kind: Kind
    columns: dict[str, str]
    notes: list[str]
    count: int  # of results or ratings to add
    span: tuple[int, int] | None  # their first and last date, if the file has dates
    unplayed: int
    problems: Listing
    repeats: Listing
    new_players: dict[int, str]
    top: Top
    batches: list[bytes]
    game_notes: dict[int, str]
    fixtures_filled: list[Game]
    digest: str


class Names:
    """Finds the player of a name in a file, and makes up an id for a new one."""

    def __init__(self, snapshot: Snapshot, former: list[tuple[str, int]], notes: Notes) -> None:
        self._snapshot, self._notes = snapshot, notes
        self._former = {name_key(name): player for name, player in former}
        self._by_rough_key = {rough_key(each.name): each.name for each in snapshot.players.values()}
        self._ids: dict[str, int] = {}
        self.new: dict[int, str] = {}

    def id_of(self, name: str) -> int:
        """A file's reader gives each player one spelling."""
        if name not in self._ids:
            self._ids[name] = self._find(name)
        return self._ids[name]

    def _find(self, name: str) -> int:
        if player := self._snapshot.named(name):
            return player.id
        if renamed := self._former.get(name_key(name)):
            self._notes.add(f"{quote(name)} is now called {quote(self._snapshot.name(renamed))}.")
            return renamed
        if twin := self._by_rough_key.get(rough_key(name)):
            self._notes.add(near_twins_note(twin, name))
        made_up = -len(self.new) - 1
        self.new[made_up] = name
        return made_up


def with_findings(snapshot: Snapshot, found: Findings, new_players: dict[int, str]) -> Snapshot:
    facts = replace(
        snapshot.facts,
        players={**snapshot.players, **{i: Player(i, name) for i, name in new_players.items()}},
        games=sorted(snapshot.games + found.games),
        set_ratings=[*snapshot.facts.set_ratings, *found.ratings],
    )
    return Snapshot(facts, snapshot)


def top_ten(snapshot: Snapshot, now: int, by: By | None = None) -> Top:
    table = build_table(snapshot, now, by)
    leaders = [
        Leader(
            row.rank,
            snapshot.name(row.player),
            row.points,
            row.rating,
            row.record,
            row.is_provisional,
        )
        for row in table.rows[:10]
    ]
    return Top(leaders, len(table.rows), snapshot.rules.rating.decimals)


def counted(number: int, kind: Kind) -> str:
    return f"{number:,} {kind.removesuffix('s') if number == 1 else kind}"


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def in_batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def packed(items: Sequence[Game] | Sequence[SetRating]) -> list[bytes]:
    return [pickle.dumps(batch) for batch in in_batches(items)]
