"""Erases a server or a user for the host."""

from bot.league.archives import deleting
from bot.league.call import Call
from bot.league.core import Core
from bot.league.member import Member
from bot.league.players import removal
from bot.store import accounts, archives, leagues, traces, usage
from bot.store.leagues import League

THE_HOST = Member(0, "The host", manages_server=True)


async def erase_server(core: Core, guild_id: int) -> None:
    """All its leagues, and the exports that it was previewing."""
    async with core.store.write() as db:
        await traces.overwrite_what_is_deleted(db)
        previewed = await usage.drop_previews(db, guild_id, keep=0)
        shown = await leagues.in_guild(db, guild_id)
    for league in shown:
        async with core.change_locks[league.id]:
            async with core.store.write() as db:
                await deleting.hide(db, league.id, core.now())
            await deleting.empty_out(core, league.id)
    for league_id in previewed:
        await deleting.purge(core, league_id)


async def erase_hidden(core: Core) -> None:
    """The leagues that are being previewed or deleted, of which some no longer name a server."""
    async with core.store.read() as db:
        hidden = await leagues.in_guild(db, archives.HIDDEN)
    for league in hidden:
        await deleting.purge(core, league.id)


async def leagues_played_in(core: Core, user_id: int) -> list[League]:
    known = await _all_leagues(core)
    async with core.store.read() as db:
        return [each for each in known if await accounts.players_of(db, each.id, user_id)]


async def erase_user(core: Core, user_id: int) -> None:
    """As an organizer would anonymise them, in every league, and also where they never played."""
    blank = removal.blanker((f"{user_id}", f"<@{user_id}>", f"<@!{user_id}>"), ())
    for league in await _all_leagues(core):
        async with core.store.read() as db:
            own = await accounts.players_of(db, league.id, user_id)
        if own:
            await _anonymise(Call(core, league, THE_HOST), own)
        async with core.store.write() as db:
            await traces.rewrite_texts(db, league.id, blank)
            await traces.forget_account(db, league.id, user_id)
    async with core.store.write() as db:
        await accounts.forget(db, user_id, removal.ANONYMOUS_NAME)


async def _anonymise(call: Call, players: set[int]) -> None:
    for player in (await call.snapshot()).players.values():
        if player.id in players:
            draft = await removal.ask_to_anonymise(call, player, "Erased by the bot's host.")
            await removal.anonymise(call, draft)


async def _all_leagues(core: Core) -> list[League]:
    async with core.store.read() as db:
        servers = await accounts.servers(db)
        return [league for each in sorted(servers) for league in await leagues.in_guild(db, each)]
