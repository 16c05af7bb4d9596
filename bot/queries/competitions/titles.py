"""A league's titles, with their holders and past winners."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.rules.calendar import local
from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Edition
from bot.rules.errors import Refusal


class PastEdition(NamedTuple):
    edition: Edition
    winner: int | None
    year: int


@dataclass(frozen=True)
class TitleSummary:
    title: Title
    holder: int | None
    tag: str  # how far its current edition has come, such as "QF"
    current: Edition | None  # running, or else taking entries
    past: list[PastEdition]  # the newest first


def title_summary(snapshot: Snapshot, title: Title) -> TitleSummary:
    history = snapshot.competitions
    current = history.running(title.key) or history.taking_entries(title.key)
    past = [
        PastEdition(state.edition, state.winner, local(state.finished_at or 0, snapshot.zone).year)
        for state in reversed(history.finished(title.key))
    ]
    holder, tag = history.holders.get(title.key), history.tag(title.key, title.round_tag)
    return TitleSummary(title, holder, tag, current.edition if current else None, past)


def title_summaries(snapshot: Snapshot) -> list[TitleSummary]:
    if not snapshot.rules.titles:
        raise Refusal(
            f"{snapshot.league.name} has no titles. Organizers can add some with /league rules."
        )
    return [title_summary(snapshot, title) for title in snapshot.rules.titles]
