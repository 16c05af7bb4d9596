"""Which players have earned which Discord roles, by tier or by title."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.league.base.context import LeagueContext
from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.finding import find_title
from bot.league.tables.building import TableRow, build_table
from bot.rules.competitions.definitions import Title
from bot.rules.errors import Refusal
from bot.rules.numbers import exact, round_half_up
from bot.store import outbox, roles
from bot.store.roles import Grant, RoleTier

MOST_TIERS = 20


@dataclass(frozen=True)
class Award:
    """A role, what it is given for, and the players who have earned it."""

    role_id: int
    source: RoleTier | Title
    players: list[int]

    @property
    def label(self) -> str:
        return describe(self.source) if isinstance(self.source, RoleTier) else self.source.name


@dataclass(frozen=True)
class Awards:
    snapshot: Snapshot
    tiers: list[Award]  # the best first
    titles: list[Award]

    @property
    def grants(self) -> set[Grant]:
        """Who should have each role. A role with two uses goes to those who earn either."""
        return {
            Grant(award.role_id, user_id)
            for award in self.tiers + self.titles
            for player in award.players
            for user_id in self.snapshot.accounts_of(player)
        }


async def awards(context: LeagueContext) -> Awards:
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        tiers = await roles.tiers(db, context.league.id)
        title_roles = await roles.of_titles(db, context.league.id)

    def gather() -> Awards:
        by_tier = _tier_awards(snapshot, tiers, context.now())
        return Awards(snapshot, by_tier, _title_awards(snapshot, title_roles))

    return await compute(gather)


def new_tier(role_id: int | None, rating: float | None, rank: int | None) -> RoleTier:
    if role_id and rating is None and rank is not None:
        return RoleTier(role_id, "rank", rank)
    if role_id and rank is None and rating is not None:
        return RoleTier(role_id, "rating", rating)
    raise Refusal("A tier needs a role, and either a rating or a rank: role:@Gold rating:1400.")


async def set_tier(context: LeagueContext, tier: RoleTier, role_name: str) -> None:
    """A role that is a tier already gets the new threshold."""
    async with context.ruling("league tiers") as change:
        known = await roles.tiers(change.db, change.league_id)
        others = [each for each in known if each.role_id != tier.role_id]
        if any((each.kind, each.threshold) == (tier.kind, tier.threshold) for each in others):
            raise Refusal(
                f"Another role is already given for {describe(tier)}, and a player has only one "
                "tier. Remove that one first: /league tiers lists them."
            )
        if len(others) >= MOST_TIERS:
            raise Refusal(f"A league can have {MOST_TIERS} tiers. Remove one first.")
        await roles.set_tier(change.db, change.league_id, tier)
        await outbox.retry_by(change.db, change.league_id, change.now)
        change.log(name=role_name, tier=(tier.kind, tier.threshold))


async def remove_tier(context: LeagueContext, role_id: int) -> None:
    async with context.ruling("league tiers") as change:
        known = await roles.tiers(change.db, change.league_id)
        tier = next((each for each in known if each.role_id == role_id), None)
        if tier is None:
            raise Refusal("That tier has been removed already.")
        await roles.drop_tier(change.db, change.league_id, role_id)
        await outbox.retry_by(change.db, change.league_id, change.now)
        change.log(tier=(tier.kind, tier.threshold))


async def set_title_role(
    context: LeagueContext, typed: str, role_id: int | None, role_name: str
) -> None:
    async with context.ruling("competition role") as change:
        title = find_title(change.snapshot, typed)
        await roles.set_for_title(change.db, change.league_id, title.key, role_id)
        await outbox.retry_by(change.db, change.league_id, change.now)
        change.log(name=role_name, other_name=title.name)


async def notice_roles(
    services: Services, guild_id: int, user_id: int, held: Collection[int]
) -> None:
    """Checks the roles of a member who is seen: one who left and came back has lost them."""
    async with services.store.read() as db:
        given = await roles.settled_for(db, guild_id, user_id)
    for league_id, grant in given:
        if grant.role_id not in held:
            async with services.write(league_id) as db:
                await roles.remember(db, league_id, grant, is_settled=False)
                await outbox.put(db, league_id, "follow-up", None, services.now())


def describe(tier: RoleTier) -> str:
    if tier.kind == "rating":
        return f"a rating from {exact(tier.threshold).normalize():f}"
    return "first place" if tier.threshold == 1 else f"the top {tier.threshold:.0f}"


def _tier_awards(snapshot: Snapshot, tiers: list[RoleTier], now: int) -> list[Award]:
    decimals = snapshot.rules.rating.decimals

    rows = build_table(snapshot, now).rows if tiers else []
    # Before their first result, everyone on a points table is level in first place.
    ranks = {row.player: row.rank for row in rows if row.record.played or not row.scored}
    if tiers and snapshot.rules.scoring:  # a rating earns its tier without any points
        rows = list(
            {r.player: r for r in rows + build_table(snapshot, now, "rating").rows}.values()
        )

    def qualifies(row: TableRow, tier: RoleTier) -> bool:
        if tier.kind == "rank":
            return row.player in ranks and ranks[row.player] <= tier.threshold
        # As shown: whoever reads 1400 on the table expects the role for 1400.
        return round_half_up(row.rating, decimals) >= exact(tier.threshold)

    earned: dict[RoleTier, list[int]] = {tier: [] for tier in tiers}
    for row in rows:
        if best := next((tier for tier in tiers if qualifies(row, tier)), None):
            earned[best].append(row.player)
    return [Award(tier.role_id, tier, players) for tier, players in earned.items()]


def _title_awards(snapshot: Snapshot, title_roles: dict[str, int]) -> list[Award]:
    found = []
    for title in snapshot.rules.titles:
        if title.key in title_roles:
            holder = snapshot.players.get(snapshot.competitions.holders.get(title.key, 0))
            players = [holder.id] if holder and not holder.is_removed else []
            found.append(Award(title_roles[title.key], title, players))
    return found
