"""Which league a command means."""

from bot.files.names import name_key
from bot.league.base.services import Services
from bot.rules.errors import Refusal
from bot.rules.game import DAY
from bot.store import leagues, meetings, seasons
from bot.store.leagues import League

# Few, as each league may have to be loaded to see whether a command fits it.
MOST_BESIDE = 7


async def leagues_of(services: Services, guild_id: int) -> list[League]:
    async with services.store.read() as db:
        return await leagues.in_guild(db, guild_id)


async def leagues_beside(services: Services, league: League) -> list[League]:
    """A few other leagues of its channel: the newest first, but those long over last."""
    known = await leagues_of(services, league.guild_id)
    others = [e for e in known if e.channel_id == league.channel_id and e.id != league.id]
    over = {each.id for each in others if await is_over(services, each)}
    return sorted(others, key=lambda each: each.id in over)[:MOST_BESIDE]


async def channel_mates(services: Services, league: League) -> list[League]:
    """Up to three other leagues of the channel, for a message to mention."""
    return (await leagues_beside(services, league))[:3]


async def is_over(services: Services, league: League) -> bool:
    """Whether it ended more than a day ago."""
    async with services.store.read() as db:
        dates = (await seasons.of_league(db, league.id))[-1].dates
    return dates.have_ended(services.now() - DAY)


async def choose_league(
    services: Services, guild_id: int, channel_ids: list[int], name: str | None
) -> League:
    """The one named, else that of the first of these channels to have one, else the only one."""
    known = await leagues_of(services, guild_id)
    if not known:
        raise Refusal("This server has no league yet. An organizer starts one with /league create.")
    if name is not None:
        return league_named(known, name)
    if channel_ids[1:] and known[1:]:  # a fixture's thread belongs to the fixture's league
        async with services.store.read() as db:
            league_id, _ = await meetings.of_thread(db, channel_ids[0]) or (0, 0)
        if own := [league for league in known if league.id == league_id]:
            return own[0]
    for channel_id in channel_ids:
        if here := [league for league in known if league.channel_id == channel_id]:
            return await _current(services, here)
    if len(known) == 1:
        return known[0]
    raise Refusal(
        f"Which league? Use its channel, or add the league option. There are: {_names(known)}."
    )


def league_named(known: list[League], name: str) -> League:
    for league in known:
        if name_key(league.name) == name_key(name):
            return league
    others = f" There are: {_names(known)}." if known else ""
    raise Refusal(f'This server has no league called "{name}".{others}')


async def _current(services: Services, newest_first: list[League]) -> League:
    """The newest that is running; else the one just over, the next to start, or the newest."""
    if len(newest_first) == 1:
        return newest_first[0]
    now, newest = services.now(), newest_first[0]
    just_over, to_start = [], {}
    async with services.store.read() as db:
        for league in newest_first:
            dates = (await seasons.of_league(db, league.id))[-1].dates
            if dates.hold(now):
                return league
            if dates.starts is not None and now < dates.starts:
                to_start[league] = dates.starts
            # Packs are handed out after the end. A league created since then goes first.
            elif dates.ends is not None and max(newest.created_at, now - DAY) < dates.ends:
                just_over.append(league)
    return just_over[0] if just_over else min(to_start, key=to_start.__getitem__, default=newest)


def _names(known: list[League]) -> str:
    return ", ".join(league.name for league in known[:10]) + (", …" if len(known) > 10 else "")
