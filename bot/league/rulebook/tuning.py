"""Trying every rating system that fits a league on its own history."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

from bot.files.rule_edits import PRESET_OF
from bot.league.base.budget import in_process, within_budget
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.results.day_limit import check_new_seasons
from bot.league.rulebook.requests import NewRules, edited
from bot.league.seasons.previews import unratable
from bot.rules.errors import Refusal
from bot.rules.ratings.registry import RatingSystem
from bot.rules.rulebook import parse_rules
from bot.rules.tuning.comparison import LEAST_GAMES, Comparison, compare
from bot.rules.tuning.replay import SeasonGames, latest

# A history with more players in its games than this is replayed in a process of its own.
MOST_IN_A_THREAD = 2000


class Tuning(NamedTuple):
    games: int  # those replayed
    all_games: int
    comparison: Comparison | None = None  # None with too few games to try
    draft: int | None = None  # of settings that are clearly better than the league's


async def tune(context: LeagueContext) -> Tuning:
    context.require_organizer()
    snapshot = await context.snapshot()
    history, rules = await within_budget(_history, snapshot), snapshot.rules
    games = [game for season in history for game in season.games]
    if len(games) < LEAST_GAMES:
        return Tuning(len(games), len(snapshot.games))
    systems = await within_budget(lambda: list(_systems_that_fit(snapshot, history)))
    work = partial(compare, rules.rating, systems, rules.results, history)
    is_small = sum(len(game.players) for game in games[:MOST_IN_A_THREAD]) <= MOST_IN_A_THREAD
    comparison = await (within_budget(work) if is_small else in_process(work))
    best, draft = comparison.trials[0], None
    if comparison.is_clear and best.settings is not None:
        values = {f"rating.{key}": value for key, value in best.settings.items()}
        request = NewRules(values=values, system=best.system.system)
        draft = await context.save_draft("tune", asdict(request))
        await context.services.drop_oldest_previews(context.league.guild_id)
    return Tuning(len(games), len(snapshot.games), comparison, draft)


async def take_advice(context: LeagueContext, draft: int) -> NewRules:
    """The change of rules that `tune` offered."""
    context.require_organizer()
    return NewRules(**await context.take_draft("tune", draft))


def _history(snapshot: Snapshot) -> list[SeasonGames]:
    """The latest seasons, back to any that the league's present system can't rate."""
    history: list[SeasonGames] = []
    given = sorted((each.adjustment for each in snapshot.facts.set_ratings), key=lambda a: a.moment)
    for season in reversed(snapshot.facts.seasons):
        games = snapshot.by_season[season.number].ratings.games
        if unratable(snapshot.rules, games):
            break
        in_season = [each for each in given if each.moment >= season.opens]
        given = given[: len(given) - len(in_season)]
        history.insert(0, SeasonGames(games, season.carry, in_season))
    return latest(history)


def _systems_that_fit(snapshot: Snapshot, history: list[SeasonGames]) -> Iterator[RatingSystem]:
    """Those that the league could switch to with no other change, as that switch would set them."""
    season = snapshot.season
    games = [game for each in history for game in each.games]
    for name in PRESET_OF:
        with suppress(Refusal):
            toml = edited(season.toml, NewRules(system=name))
            rules = parse_rules(toml)
            check_new_seasons(snapshot, [season._replace(toml=toml)])
            if rules.results == season.rules.results and not unratable(rules, games):
                yield rules.rating
