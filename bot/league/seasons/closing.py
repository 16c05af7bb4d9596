"""Closing a season, which opens the next, and taking that back."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.league.base.budget import within_budget
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.times import parse_dates
from bot.league.base.timestamps import dates_timestamps, timestamp
from bot.league.base.workers import compute
from bot.league.posts.scheduling import is_end_announced
from bot.league.seasons import previews
from bot.league.seasons.previews import Effect, effect_of
from bot.league.setup.events import rescale_waits
from bot.league.tables.building import Table, build_table
from bot.rules.calendar import Dates, instant, local
from bot.rules.errors import Refusal
from bot.rules.rulebook import Rulebook
from bot.store import seasons
from bot.store.seasons import Season

Ratings = Literal["keep", "soften", "reset"]
SHARES: dict[Ratings, float] = {"keep": 1, "soften": 0.5, "reset": 0}


@dataclass(frozen=True)
class Closing:
    """The options of /league season, as the organizer typed them."""

    ratings: Ratings | None = None
    percent: int | None = None
    starts: str | None = None
    ends: str | None = None


class ClosingPreview(NamedTuple):
    draft: int
    final: Table
    open_reports: int  # those that stay in the season that closes


async def preview_closing(context: LeagueContext, request: Closing) -> ClosingPreview:
    context.require_organizer()
    snapshot, now = await context.snapshot(), context.now()
    reports = await previews.open_reports(context, snapshot)
    games = snapshot.standings.ratings.games
    if not (games or reports):
        reopen = " To undo the last closing, add reopen:True." if snapshot.season.number > 1 else ""
        raise Refusal(
            f"Season {snapshot.season.number} has no results yet, so there is nothing to close. "
            f"Its dates are in /league settings.{reopen}"
        )
    carry = _carry(snapshot.rules, request)
    default = new_dates(snapshot, snapshot.rules, now)
    dates = parse_dates(request.starts, request.ends, default, now, snapshot.zone)
    if dates.have_ended(now):
        raise Refusal("The new season would be over already. Give an end in the future.")
    is_late = request.starts is not None and dates.starts is not None and dates.starts < now
    season = next_season(snapshot, now, carry, dates, snapshot.season.toml, is_late)
    staying = [game for game in reports if game.moment <= season.opens]
    if not staying and (not games or games[0].moment > season.opens):
        raise Refusal(
            f"Season {snapshot.season.number} has no result from before "
            f"{timestamp(dates.starts or now)}, so it would close empty. Give a later start."
        )
    final = await within_budget(_final_table, snapshot, season, now)
    draft = await previews.save_plan(
        context, snapshot, "close season", request, [carry, dates, is_late]
    )
    return ClosingPreview(draft, final, len(staying))


def _final_table(snapshot: Snapshot, following: Season, now: int) -> Table:
    *earlier, season = snapshot.facts.seasons
    closed = season._replace(removed=snapshot.standings.removed)
    after = Snapshot(replace(snapshot.facts, seasons=[*earlier, closed, following]), snapshot)
    return build_table(after, now, season=season.number)


async def close(context: LeagueContext, draft: int) -> None:
    async with context.ruling("league season", silent=True) as change:
        carry, dates, *is_late = await previews.take_plan(change, "close season", draft)
        await open_next(change, carry, Dates(*dates), change.snapshot.season.toml, any(is_late))
        change.log(season=change.snapshot.season.number, carry=carry)


async def open_next(
    change: Change, carry: float, dates: Dates, toml: str, is_late: bool = False
) -> None:
    closed = change.snapshot.season.number
    season = next_season(change.snapshot, change.now, carry, dates, toml, is_late)
    await seasons.keep_removals(change.db, change.league_id, closed)
    await seasons.add(change.db, change.league_id, season, change.revision)
    await rescale_waits(change, season.rules.event, dates)
    with_table = not await is_end_announced(change.db, change.league_id, closed)
    await change.send("season-closed", [closed, with_table])


async def preview_reopening(context: LeagueContext) -> tuple[int, Effect]:
    """Gives the draft's id, and what reopening would do."""
    context.require_organizer()
    snapshot = await context.snapshot()
    *kept, dropped = snapshot.facts.seasons
    if not kept:
        raise Refusal(f"{snapshot.league.name} is in its first season, so none can be reopened.")
    season, zone = kept[-1], snapshot.zone
    previews.require_titles_kept(snapshot, season.rules)
    games = snapshot.standings.ratings.games + await previews.open_reports(context, snapshot)
    if game := await compute(previews.unratable, season.rules, games):
        raise Refusal(
            f"Match #{game.id} of season {dropped.number} is not one against one, and the "
            f"{season.rules.rating.system} system of season {season.number} rates nothing else. "
            "Void or cancel that match first."
        )
    for game in games:
        if not season.dates.hold(game.played_at):
            raise Refusal(
                f"Match #{game.id} of season {dropped.number} was played on "
                f"{timestamp(game.played_at)}, and season {season.number} ran "
                f"{dates_timestamps(season.dates, zone)}. Void or cancel that match first."
            )
    effect = await within_budget(effect_of, snapshot, kept, context.now())
    return await previews.save_plan(context, snapshot, "reopen", None, None), effect


async def reopen(context: LeagueContext, draft: int) -> None:
    async with context.ruling("league season", silent=True) as change:
        await previews.take_plan(change, "reopen", draft)
        *_, season, dropped = change.snapshot.facts.seasons
        await seasons.merge_into_previous(change.db, change.league_id, dropped.number)
        await previews.drop_roles_of_lost_titles(change, season.rules)
        await change.send("season-reopened", season.number)
        change.log(season=season.number)


def next_season(
    snapshot: Snapshot, now: int, carry: float, dates: Dates, toml: str, is_late: bool = False
) -> Season:
    """A season that is closed late gives the next one its games since that one's start."""
    opens = now, snapshot.league.last_result
    ends = snapshot.season.dates.ends
    if is_late and dates.starts is not None:
        opens = max((dates.starts, 0), snapshot.season.opens)
    elif ends is not None and ends <= now and dates.starts is not None and dates.starts < now:
        # The old season can have no game after its end, so the new one may reach back to there.
        opens = max((ends, 0), (dates.starts, 0), snapshot.season.opens)
    return Season(snapshot.season.number + 1, opens, carry, dates, toml)


def new_dates(snapshot: Snapshot, rules: Rulebook, now: int) -> Dates:
    """The next season's dates, where the organizer gives none."""
    if rules.event is None:
        return Dates()
    today = instant(local(now, snapshot.zone).date(), snapshot.zone)
    ends = snapshot.season.dates.ends
    return Dates(now if ends is None or ends > now else max(today, ends))


def starts_afresh(rules: Rulebook) -> bool:
    return rules.event is not None or rules.rating.starts_level


def show_carry(carry: float) -> str:
    if carry in (0, 1):
        return "ratings are kept" if carry else "everyone starts level"
    return f"ratings keep {carry:.0%} of their distance from the starting rating"


def _carry(rules: Rulebook, request: Closing) -> float:
    if request.percent is not None and request.ratings not in (None, "soften"):
        raise Refusal(f"The percent option is for ratings:soften, not for {request.ratings}.")
    default: Ratings = "reset" if starts_afresh(rules) else "keep"
    carry = SHARES[request.ratings or default] if request.percent is None else request.percent / 100
    if carry and starts_afresh(rules):
        raise Refusal(
            "In an event, or with fitted ratings, everyone starts each season level. "
            "Leave out ratings and percent."
        )
    return carry
