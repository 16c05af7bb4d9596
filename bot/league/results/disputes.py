"""Players dispute a report, or flag a confirmed result, which counts until an organizer rules."""

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.results.lifecycle import fetch, move, require_answerable, require_state
from bot.league.results.parties import awaited, disputers, not_theirs, player_of, reporter_of
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store import results, statements
from bot.store.results import OPEN, Result, State
from bot.store.statements import Statement

REPORTED_DIFFERENTLY = "The players report it differently."


async def dispute(context: LeagueContext, number: int, reason: str | None) -> Result:
    """Disputes a report. With a reason, it can also add to a dispute or flag a result."""
    async with context.change("dispute", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        player = _require_a_player(change, result)
        require_state(result, State.CONFIRMED, *OPEN, advice="It doesn't count.")
        require_answerable(change, result)
        if player not in disputers(result):
            raise Refusal(f"Match #{number} is your own report. Take it back with /cancel.")
        if not reason and result.state in (State.CONFIRMED, State.DISPUTED):
            raise Refusal(
                f"Match #{number} is {result.state}. To say what is wrong with it, "
                "use /dispute with a reason."
            )
        said = _statement_of(result, player)
        if said.reason:
            raise Refusal(f"You have already flagged match #{number}, and the organizers know.")
        return await _add(change, result, said._replace(reason=reason))


async def contradict(change: Change, result: Result, version: Game) -> Result:
    """Disputes a result with a second report of the game, which has another outcome or score."""
    said = _statement_of(result, reporter_of(version)).with_version(version, result.game)
    return await _add(change, result, said)


async def withdraw(context: LeagueContext, number: int) -> Result:
    """Takes back the player's own flag. The other player's stays."""
    async with context.change("withdraw flag") as change:
        result = await fetch(change.db, change.snapshot, number)
        player = _require_a_player(change, result)
        advice = "To end the dispute, the opponent confirms it or the reporter cancels it."
        require_state(
            result, State.CONFIRMED, advice=advice if result.state is State.DISPUTED else ""
        )
        others = [each for each in result.statements if each.player_id != player]
        # A flag from an old database has no statement, so either player may have made it.
        if not result.complaint or (others and len(others) == len(result.statements)):
            raise Refusal(f"You have no flag on match #{number}.")
        return await _store(change, result, others)


async def _add(change: Change, result: Result, said: Statement) -> Result:
    if result.state in (State.PENDING, State.EXPIRED):
        result = await move(change, result, State.DISPUTED)
    others = [each for each in result.statements if each.player_id != said.player_id]
    if result.complaint and not result.statements:
        # From an old database, which did not say whose it was.
        others = [Statement(result.game.duel.seen_by(said.player_id).second, result.complaint)]
    is_empty = said == Statement(said.player_id)
    return await _store(change, result, others if is_empty else [*others, said])


async def _store(change: Change, result: Result, said: list[Statement]) -> Result:
    summary = " / ".join(each.reason or REPORTED_DIFFERENTLY for each in said) or None
    await statements.replace(change.db, change.league_id, result.game.id, said)
    await results.update(change.db, result, complaint=summary)
    await change.send("card", result.game.id)
    await change.send("tell-organizers", result.game.id)
    change.log_game(result.game)
    return result._replace(complaint=summary, statements=tuple(said))


def _statement_of(result: Result, player: int) -> Statement:
    return next((s for s in result.statements if s.player_id == player), Statement(player))


def _require_a_player(change: Change, result: Result) -> int:
    player = player_of(change.snapshot, change.actor.user_id)
    if player and result.game.involves(player):
        return player
    if result.state is State.CONFIRMED:
        raise Refusal(f"Only the two players of match #{result.game.id} can dispute it.")
    raise not_theirs(change.snapshot, awaited(result), "dispute")
