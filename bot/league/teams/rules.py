"""The rules for rosters: switching their settings, and which changes of rules are refused."""

from bot.files.rule_edits import with_values
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.teams.finding import require_teams
from bot.rules.errors import Refusal
from bot.rules.rulebook import Rulebook
from bot.store import seasons
from bot.store.seasons import RulesVersion


async def switch(context: LeagueContext, **wanted: bool | None) -> None:
    """Sets keys of `[roster]` that are true or false. No table depends on them."""
    async with context.ruling("team settings") as change:
        snapshot = change.snapshot
        require_teams(snapshot)
        old = snapshot.rules.roster
        new = {key: on for key, on in wanted.items() if on is not None and on != getattr(old, key)}
        if not new:
            raise Refusal(f"{snapshot.league.name} is set that way already, so nothing changes.")
        toml = with_values(snapshot.season.toml, {f"roster.{key}": on for key, on in new.items()})
        version = RulesVersion(snapshot.season.number, change.revision, toml)
        await seasons.add_rules(change.db, change.league_id, version)
        change.log(settings={key: (not on, on) for key, on in new.items()})


def check_new_rules(snapshot: Snapshot, rules: Rulebook) -> None:
    league = snapshot.league.name
    if rules.has_teams != snapshot.rules.has_teams and (snapshot.games or snapshot.by_user):
        old, new = snapshot.rules.results.competitors, rules.results.competitors
        has = "games" if snapshot.games else "members"
        raise Refusal(
            f"results.competitors: {league} is a league of {old} and has {has} already, so it "
            f"can't become a league of {new}. Start a new one with /league create."
        )
    for team in {each.player_id for each in snapshot.rosters.current.values()}:
        size = len(snapshot.rosters.members(team))
        if size > rules.roster.most and rules.roster.most < snapshot.rules.roster.most:
            raise Refusal(
                f"roster.most: {snapshot.name(team)} has {size} members, which is more than "
                f"{rules.roster.most}. Shorten its roster with /team remove first."
            )
