"""Changing a league's rules: for the whole of the open season, or from now on."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.league.base.budget import within_budget
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.queue import lobby
from bot.league.rulebook.requests import NewRules, edited
from bot.league.seasons import closing, previews
from bot.league.seasons.previews import Effect, effect_of
from bot.league.teams.rules import check_new_rules
from bot.rules.calendar import Dates
from bot.rules.differences import Difference, differences
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.rulebook import Rulebook, parse_rules
from bot.rules.sides import check_sides
from bot.store import seasons
from bot.store.seasons import RulesVersion, Season

MOST_LOGGED = 8


class RulesPreview(NamedTuple):
    draft: int
    changes: list[Difference]
    effect: Effect  # of recomputing the season or, if it can't be, of opening the next
    unratable: Game | None  # a game that keeps the season from being recomputed
    next_season: Season | None  # None while the open season has no results to protect
    misfits: list[Game]  # results and open reports that the new rules would refuse


async def preview_rules(context: LeagueContext, request: NewRules) -> RulesPreview:
    context.require_organizer()
    snapshot, now = await context.snapshot(), context.now()
    reports = await previews.open_reports(context, snapshot)
    *closed, season = snapshot.facts.seasons
    toml = await within_budget(edited, season.toml, request)
    rules, games = parse_rules(toml), snapshot.standings.ratings.games + reports
    if toml == season.toml:
        raise Refusal(f"{snapshot.league.name} has those rules already, so nothing changes.")
    previews.require_titles_kept(snapshot, rules)
    check_new_rules(snapshot, rules)
    changes = differences(season.rules, rules)
    later = _from_now_on(snapshot, toml, now) if games and changes else None
    unratable = await compute(previews.unratable, rules, games)
    last = [season, later] if unratable and later else [season._replace(toml=toml)]
    effect = await within_budget(effect_of, snapshot, [*closed, *last], now)
    misfits = await within_budget(lambda: list(_refused_by(rules, games)))
    plan = [toml, later and [later.carry, later.dates]]
    draft = await previews.save_plan(context, snapshot, "rules", request, plan)
    return RulesPreview(draft, changes, effect, unratable, later, misfits)


async def apply_rules(context: LeagueContext, draft: int, *, from_now_on: bool) -> None:
    # One notice of the new rules, and not one for every booster that they unlock.
    async with context.ruling("league rules", silent=True) as change:
        toml, later = await previews.take_plan(change, "rules", draft)
        season, rules = change.snapshot.season, parse_rules(toml)
        changes = [show_difference(each) for each in differences(season.rules, rules)]
        change.log(changes=changes[:MOST_LOGGED])
        if len(changes) > MOST_LOGGED:
            change.params["count"] = len(changes) - MOST_LOGGED
            changes[MOST_LOGGED:] = [f"and {len(changes) - MOST_LOGGED} more"]
        if from_now_on:
            carry, dates = later
            await closing.open_next(change, carry, Dates(*dates), toml)
            change.params["season"] = season.number + 1
        else:
            version = RulesVersion(season.number, change.revision, toml)
            await seasons.add_rules(change.db, change.league_id, version)
        await previews.drop_roles_of_lost_titles(change, rules)
        await lobby.refresh(change.db, change.league_id, change.now)
        # Rules that are being set up before the first game are no news.
        if changes and change.snapshot.games:
            is_recomputed = not from_now_on and bool(change.snapshot.standings.ratings.games)
            await change.send("rules-changed", [change.revision, changes, is_recomputed])


def show_difference(difference: Difference) -> str:
    key, old, new = difference
    if new is None:
        return f"{key}: removed"
    if old is None:
        return f"{key}: added" if isinstance(new, dict | tuple) else f"{key}: added, {_show(new)}"
    return f"{key}: {_show(old)} → {_show(new)}"


def _show(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.12g}"
        case tuple():
            return f"a list of {len(value)}"
    shown = str(value)
    return shown if len(shown) <= 40 else f"{shown[:39]}…"


def _from_now_on(snapshot: Snapshot, toml: str, now: int) -> Season:
    rules, old = parse_rules(toml), snapshot.season.dates
    dates = closing.new_dates(snapshot, rules, now)
    if old.ends is not None and old.ends > now:
        dates = dates._replace(ends=old.ends)
    carry = 0 if closing.starts_afresh(rules) else 1
    return closing.next_season(snapshot, now, carry, dates, toml)


def _refused_by(rules: Rulebook, games: list[Game]) -> Iterator[Game]:
    for game in games:
        try:
            check_sides(rules.results, game.sides)
        except Refusal:
            yield game
