"""Points that an organizer takes away or gives: a penalty or a bonus."""

from fractions import Fraction

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import editions_that, find_edition, is_any
from bot.league.competitions.integrity import save_edition
from bot.league.competitions.naming import means_independent
from bot.rules.competitions import rulings
from bot.rules.competitions.amounts import parse_bonus, parse_points
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.rules.points.ledger import Deduction
from bot.store import editions


async def deduct(
    context: LeagueContext, who: Who, typed: str, reason: str, competition: str | None = None
) -> Deduction:
    async with context.ruling("player deduct", reason) as change:
        rules = change.snapshot.rules
        if not (rules.points or rules.scoring):
            raise Refusal(f"{context.league.name} has no ranking points or points table.")
        amount = _amount(change.snapshot, typed.strip().lstrip("-−"), "Deduct")
        return await _store(change, who, amount, reason, competition)


async def award(
    context: LeagueContext, who: Who, typed: str, reason: str, competition: str | None = None
) -> Deduction:
    async with context.ruling("player award", reason) as change:
        if not change.snapshot.rules.scoring:
            raise Refusal(
                f"{context.league.name} has no points table to give a bonus in. "
                "The scoring option of /league rules adds one."
            )
        if typed.strip().startswith(("-", "−")):
            raise Refusal("To take points off, use /player deduct.")
        amount = _amount(change.snapshot, typed.strip().lstrip("+"), "Award")
        return await _store(change, who, -amount, reason, competition)


async def undo(context: LeagueContext, who: Who, reason: str, *, is_bonus: bool) -> Deduction:
    """Takes back the player's latest bonus, or their latest deduction."""
    async with context.ruling("undo award" if is_bonus else "undo deduction", reason) as change:
        player, facts = enrolment.find(change.snapshot, who), change.snapshot.facts
        own = [
            (index, each)
            for index, each in enumerate(facts.deductions)
            if each.player == player.id and (each.amount < 0) == is_bonus
        ]
        if not own:
            done = "awarded to" if is_bonus else "deducted from"
            raise Refusal(f"Nothing has been {done} {player.name}.")
        index, latest = own[-1]
        if edition := facts.editions.get(latest.edition or 0):
            await save_edition(change, rulings.drop_bonus(edition, player.id, -latest.amount))
        await editions.drop_deduction(change.db, change.league_id, index)
        change.log(players=[player.id], points=float(abs(latest.amount)))
        return latest


def _amount(snapshot: Snapshot, typed: str, verb: str) -> Fraction:
    try:
        amount = parse_bonus(typed) if snapshot.rules.scoring else parse_points(typed)
    except ValueError as error:
        raise Refusal(f"The amount {error}.") from None
    if amount <= 0:
        raise Refusal(f"{verb} more than 0 points.")
    return amount


async def _store(
    change: Change, who: Who, amount: Fraction, reason: str, competition: str | None
) -> Deduction:
    snapshot = change.snapshot
    deduction = Deduction(enrolment.find(snapshot, who).id, amount, reason, change.now)
    if snapshot.rules.scoring:
        deduction = deduction._replace(season=snapshot.season.number)
        if state := _competition(snapshot, deduction.player, competition):
            edition = rulings.add_bonus(state, deduction.player, -amount)
            try:
                await save_edition(change, edition)
            except Refusal as refusal:
                advice = "To change only the season's table, add competition:none."
                raise Refusal(f"{refusal} {advice}") from None
            deduction = deduction._replace(edition=edition.id)
    elif competition and not means_independent(competition):
        raise Refusal("Ranking points belong to no competition. Leave the competition out.")
    await editions.deduct(change.db, change.league_id, deduction)
    change.log(players=[deduction.player], points=float(abs(amount)))
    return deduction


def _competition(snapshot: Snapshot, player: int, typed: str | None) -> EditionState | None:
    """The one that is named, or else the running one in which the player has points."""
    if typed:
        return None if means_independent(typed) else find_edition(snapshot, typed, is_any, "yet")

    def fits(state: EditionState) -> bool:
        return state.is_running and rulings.table_stage(state, player) is not None

    if not editions_that(snapshot, fits):
        return None
    return find_edition(snapshot, None, fits, "that is running")
