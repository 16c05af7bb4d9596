"""Ranking points taken away for conduct."""

from bot.league.base import roster
from bot.league.base.context import LeagueContext
from bot.league.base.roster import Who
from bot.rules.competitions.amounts import parse_points
from bot.rules.errors import Refusal
from bot.rules.points.ledger import Deduction
from bot.store import editions


async def deduct(context: LeagueContext, who: Who, typed: str, reason: str) -> Deduction:
    async with context.ruling("player deduct", reason) as change:
        if change.snapshot.rules.points is None:
            raise Refusal(f"{context.league.name} has no ranking points to deduct.")
        try:
            amount = parse_points(typed.strip().lstrip("-−"))
        except ValueError as error:
            raise Refusal(f"The amount {error}.") from None
        if not amount:
            raise Refusal("Deduct more than 0 points.")
        deduction = Deduction(roster.find(change.snapshot, who).id, amount, reason, change.now)
        await editions.deduct(change.db, change.league_id, deduction)
        change.log(players=[deduction.player], points=float(amount))
        return deduction


async def undo_deduction(context: LeagueContext, who: Who, reason: str) -> Deduction:
    """Takes back the player's latest."""
    async with context.ruling("undo deduction", reason) as change:
        player = roster.find(change.snapshot, who)
        own = [each for each in change.snapshot.facts.deductions if each.player == player.id]
        if not own:
            raise Refusal(f"Nothing has been deducted from {player.name}.")
        await editions.drop_latest_deduction(change.db, player.id)
        change.log(players=[player.id], points=float(own[-1].amount))
        return own[-1]
