"""Every change to an edition or its games passes through here."""

from bot.league.change import Change
from bot.league.competitions.runs import open_next_runs
from bot.league.snapshot import Snapshot
from bot.rules import limits
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.history import History
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store import editions


async def save_edition(change: Change, edition: Edition) -> History:
    """Gives the competitions as they now stand."""
    limits.check_edition(edition)
    before = change.snapshot
    after = History({**before.facts.editions, edition.id: edition}.values(), before.games)
    await editions.save(change.db, change.league_id, edition)
    await _follow(change, after)
    return after


async def follow_result(change: Change, old: Game | None, new: Game | None) -> None:
    """`old` has stopped counting, and `new` has begun to."""
    if (old and old.slot) or (new and new.slot):
        await _follow(change, with_result(change.snapshot, old, new))


def with_result(snapshot: Snapshot, old: Game | None, new: Game | None) -> History:
    games = [game for game in snapshot.games if game.slot and game != old]
    return History(snapshot.facts.editions.values(), sorted([*games, new] if new else games))


def stranded(snapshot: Snapshot, after: History) -> list[Game]:
    """The games that would lose their fixture. A forfeit that loses its own just lies dormant."""
    return [each for each in after.broken_since(snapshot.history) if isinstance(each, Game)]


async def _follow(change: Change, after: History) -> None:
    snapshot = change.snapshot
    if games := stranded(snapshot, after):
        game = games[-1]
        assert game.slot is not None
        others = f", and so do {len(games) - 1} more" if games[2:] else ""
        others = f", and so does #{games[0].id}" if len(games) == 2 else others
        raise Refusal(
            f"Match #{game.id} in {snapshot.facts.editions[game.slot.edition].name} "
            f"({snapshot.name(game.first)} v {snapshot.name(game.second)}) has been played and "
            f"depends on this{others}. First void it, or make it independent with /result edit."
        )
    await open_next_runs(change, after)
