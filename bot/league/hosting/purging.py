"""Erases a server or a user for the host."""

from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.exports import deleting
from bot.league.players import removal
from bot.league.queue import lobby
from bot.league.teams import erasing
from bot.store import accounts, erasure, exports, leagues, memberships, usage
from bot.store.leagues import League

THE_HOST = Member(0, "The host", manages_server=True)


async def erase_server(services: Services, guild_id: int) -> None:
    """Erases all its leagues, and the exports that it was previewing."""
    async with services.store.write() as db:
        await erasure.overwrite_what_is_deleted(db)
        previewed = await usage.drop_previews(db, guild_id, keep=0)
        shown = await leagues.in_guild(db, guild_id)
    for league in shown:
        async with services.change_locks[league.id]:
            async with services.store.write() as db:
                await deleting.hide(db, league.id, services.now())
            await deleting.empty_out(services, league.id)
    for league_id in previewed:
        await deleting.purge(services, league_id)


async def erase_hidden(services: Services) -> None:
    """The leagues that are being previewed or deleted, of which some no longer name a server."""
    async with services.store.read() as db:
        hidden = await leagues.in_guild(db, exports.HIDDEN)
    for league in hidden:
        await deleting.purge(services, league.id)


async def leagues_played_in(services: Services, user_id: int) -> list[League]:
    known = await _all_leagues(services)
    async with services.store.read() as db:
        return [
            each
            for each in known
            if await accounts.players_of(db, each.id, user_id)
            or await memberships.of_user(db, each.id, user_id)
        ]


async def erase_user(services: Services, user_id: int) -> None:
    """Anonymises a user in every league, including those in which they never played."""
    blank = removal.blanker((f"{user_id}", f"<@{user_id}>", f"<@!{user_id}>"), ())
    for league in await _all_leagues(services):
        async with services.store.read() as db:
            own = await accounts.players_of(db, league.id, user_id)
            spells = await memberships.of_user(db, league.id, user_id)
        if spells:
            await erasing.erase(LeagueContext(services, league, THE_HOST), user_id)
        if own:
            await _anonymise(LeagueContext(services, league, THE_HOST), own)
        async with services.store.write() as db:
            await erasure.rewrite_texts(db, league.id, blank)
            await erasure.forget_account(db, league.id, user_id)
            await lobby.erase(db, league.id, user_id, services.now())
    async with services.store.write() as db:
        await accounts.forget(db, user_id, removal.ANONYMOUS_NAME)


async def _anonymise(context: LeagueContext, players: set[int]) -> None:
    for player in (await context.snapshot()).players.values():
        if player.id in players:
            draft = await removal.ask_to_anonymise(context, player, "Erased by the bot's host.")
            await removal.anonymise(context, draft)


async def _all_leagues(services: Services) -> list[League]:
    async with services.store.read() as db:
        servers = await accounts.servers(db)
        return [league for each in sorted(servers) for league in await leagues.in_guild(db, each)]
