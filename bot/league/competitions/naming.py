"""New editions and their names."""

from itertools import count

from bot.files.names import name_key
from bot.league.base.snapshot import Snapshot
from bot.rules.calendar import local
from bot.rules.competitions.definitions import Format, Title
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.holders import Competitions
from bot.rules.errors import Refusal

# What the competition option says for a game that belongs to none.
INDEPENDENT = "Independent game"
_NO_COMPETITION = {name_key(INDEPENDENT), "independent", "none"}


def means_independent(typed: str) -> bool:
    return name_key(typed) in _NO_COMPETITION


def new_edition(
    snapshot: Snapshot, history: Competitions, definition: Format, name: str | None, at: int
) -> Edition:
    title = definition if isinstance(definition, Title) else None
    if name is None and title:
        name = f"{title.name} {local(at, snapshot.zone).year}"
        if title.rolling:
            name = f"{title.name} run {len(history.played.get(title.key, ())) + 1}"
        name = free_name(history, name)
    name = " ".join((name or "").split())
    if not name_key(name):
        raise Refusal("A competition without a title needs a name.")
    if name_key(name) in _taken(history):
        raise Refusal(f'The name "{name}" is taken. Pick another.')
    number = max(history.states, default=0) + 1
    return Edition(id=number, name=name, title=title and title.key, definition=definition)


def free_name(history: Competitions, name: str) -> str:
    """The name, with a number after it if it is taken."""
    taken = _taken(history)
    names = (f"{name[:90]} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


def _taken(history: Competitions) -> set[str]:
    editions = [state.edition for state in history.states.values()]
    names = [each.name for each in editions if each.status is not Status.CANCELLED]
    names += [each.series.name for each in editions if each.series]
    return set(map(name_key, names)) | _NO_COMPETITION
