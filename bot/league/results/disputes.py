"""Players dispute a report, or flag a confirmed result, which counts until an organizer rules."""

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.results.evidence import NO_EVIDENCE, Evidence, attach_proof
from bot.league.results.lifecycle import fetch, move, require_answerable, require_state
from bot.league.results.parties import (
    answers_for,
    disputers,
    is_reported_by,
    not_theirs,
    reporter_of,
)
from bot.league.results.quorum import objectors
from bot.league.teams.playing import explain_if_barred
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store import answers, results, statements
from bot.store.answers import Answer
from bot.store.results import OPEN, Result, State
from bot.store.statements import Statement

REPORTED_DIFFERENTLY = "The players report it differently."
NO_REASON = "No reason was given."


async def dispute(
    context: LeagueContext, number: int, reason: str | None, evidence: Evidence = NO_EVIDENCE
) -> Result:
    """Disputes a report, adds to a dispute, or flags a confirmed result."""
    async with context.change("dispute", reason) as change:
        result = await fetch(change.db, change.snapshot, number)
        player = _require_a_player(context, change, result)
        require_state(result, State.CONFIRMED, *OPEN, advice="It doesn't count.")
        require_answerable(change, result)
        if player not in disputers(result):
            raise Refusal(f"Match #{number} is your own report. Take it back with /cancel.")
        if not (reason or evidence.given or _needs_no_reason(result, player)):
            raise Refusal(
                f"Match #{number} is {result.state}. To say what is wrong with it, "
                "use /dispute with a reason."
            )
        said = _statement_of(result, player)
        if said.reason and not evidence.given:
            raise Refusal(f"You have already flagged match #{number}, and the organizers know.")
        return await _add(change, result, said._replace(reason=reason or said.reason), evidence)


async def contradict(
    change: Change, result: Result, version: Game, evidence: Evidence = NO_EVIDENCE
) -> Result:
    """Disputes a result with a second report of the game, which has another outcome or score."""
    said = _statement_of(result, reporter_of(version)).with_version(version, result.game)
    return await _add(change, result, said, evidence)


async def withdraw(context: LeagueContext, number: int) -> Result:
    """Takes back the player's own flag. Those of others stay."""
    async with context.change("withdraw flag") as change:
        result = await fetch(change.db, change.snapshot, number)
        player = _require_a_player(context, change, result)
        advice = "To end the dispute, whoever disputes it confirms it or the reporter cancels it."
        require_state(
            result, State.CONFIRMED, advice=advice if result.state is State.DISPUTED else ""
        )
        others = [each for each in result.statements if each.player_id != player]
        # A flag from an old database has no statement, so either player may have made it.
        if not result.complaint or (others and len(others) == len(result.statements)):
            raise Refusal(f"You have no flag on match #{number}.")
        result = await store_answer(change, result, Answer(player, True))
        return await store_statements(change, result, others)


async def store_answer(change: Change, result: Result, answer: Answer) -> Result:
    await answers.add(change.db, change.league_id, result.game.id, answer)
    return result._replace(answers=(*result.answers, answer))


async def store_statements(change: Change, result: Result, said: list[Statement]) -> Result:
    reasons = (s.reason or (REPORTED_DIFFERENTLY if s.placings else NO_REASON) for s in said)
    summary = " / ".join(reasons)[:1000] or None
    await statements.replace(change.db, change.league_id, result.game.id, said)
    await results.update(change.db, result, complaint=summary)
    await change.send("card", result.game.id)
    await change.send("tell-organizers", result.game.id)
    change.log_game(result.game)
    return result._replace(complaint=summary, statements=tuple(said))


def _needs_no_reason(result: Result, player: int) -> bool:
    """Whether a bare ❌ says something new. Both players of a confirmed duel have had their say."""
    if result.state in (State.PENDING, State.EXPIRED):
        return True
    if len(result.game.players) == 2 or is_reported_by(result, player):
        return False
    if result.state is State.DISPUTED:
        return player not in objectors(result)
    return all(each.player_id != player for each in result.statements)


async def _add(change: Change, result: Result, said: Statement, evidence: Evidence) -> Result:
    player = said.player_id
    said = said._replace(
        note=evidence.note or said.note, proof_id=evidence.proof_id or said.proof_id
    )
    await attach_proof(change, result, evidence)
    if result.state in (State.PENDING, State.EXPIRED):
        result = await move(change, result, State.DISPUTED)
    if not is_reported_by(result, player) and player not in objectors(result):
        result = await store_answer(change, result, Answer(player, False))
    others = [each for each in result.statements if each.player_id != player]
    if result.complaint and not result.statements:
        # From an old database, which did not say whose it was.
        other = next(each for each in result.game.players if each != player)
        others = [Statement(other, result.complaint)]
    # A flag lasts as long as its statement does, so it needs one even with nothing in it.
    is_empty = said == Statement(player) and result.state is State.DISPUTED
    return await store_statements(change, result, others if is_empty else [*others, said])


def _statement_of(result: Result, player: int) -> Statement:
    return next((s for s in result.statements if s.player_id == player), Statement(player))


def _require_a_player(context: LeagueContext, change: Change, result: Result) -> int:
    if players := answers_for(context, change.snapshot, result):
        return players[0]
    explain_if_barred(change.snapshot, result, change.actor.user_id)
    if result.state is State.CONFIRMED:
        who = "two players" if len(result.game.players) == 2 else "players"
        raise Refusal(f"Only the {who} of match #{result.game.id} can dispute it.")
    raise not_theirs(change.snapshot, result.game.players[1:], "dispute")
