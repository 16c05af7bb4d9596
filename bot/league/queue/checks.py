"""Who may queue, for which games, and what has become of a game."""

from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.timestamps import dates_timestamps, relative_timestamp
from bot.league.queue.lobby import load
from bot.league.results.wording import listed
from bot.rules.errors import Refusal
from bot.rules.queue.definitions import Size
from bot.rules.queue.games import Phase, QueueGame
from bot.rules.queue.lobby import Lobby
from bot.rules.sides import check_shape
from bot.store import players, queues, seasons
from bot.store.sql import Db


async def check_playable(db: Db, context: LeagueContext, size: Size) -> None:
    """Refuses a game that could not be reported."""
    league = context.league
    season = (await seasons.of_league(db, league.id))[-1]
    if season.rules.has_teams:
        raise Refusal(
            f"A queue makes sides of single players, and {league.name} is a league of named teams. "
            "For pickup games, an organizer can start a second league with the glicko preset."
        )
    check_shape(season.rules.results, [size.side_size] * size.sides)
    if not season.dates.hold(context.now()):
        raise Refusal(
            f"{league.name} runs {dates_timestamps(season.dates, league.zone)}, so a game now "
            "would not count. An organizer can change its dates with /league settings."
        )


async def admit(db: Db, context: LeagueContext, lobby: Lobby, member: Member) -> str:
    """Gives the name of a member who may play, and is in no game or other league's queue."""
    if member.is_bot:
        raise Refusal(f"{member.name} is a bot, and bots can't play. Pick a person.")
    player = await players.of_user(db, context.league.id, member.user_id)
    if player and player.is_removed:
        raise Refusal(f"{player.name} has been removed from this league. Ask an organizer.")
    who = "You are" if member.user_id == context.actor.user_id else f"{member.name} is"
    if game := lobby.game_of(member.user_id):
        raise Refusal(
            f"{who} in a game already. {news(game)} It has to be reported or called off first; "
            "/queue show has its buttons."
        )
    for league_id, name in (await queues.leagues_in_guild(db, context.league.guild_id)).items():
        if league_id != context.league.id:
            other = await load(db, league_id, lobby.now)
            if other.has(member.user_id):
                raise Refusal(
                    f"{who} in a queue or a game of {name}, and nobody is in two at once. "
                    "/queue leave ends the wait there, and a report ends the game."
                )
    return player.name if player else member.name


def require_phase(game: QueueGame, *allowed: Phase) -> None:
    if game.phase not in allowed:
        raise Refusal(news(game))


def news(game: QueueGame) -> str:
    """Where a game stands, in plain text."""
    when = relative_timestamp(game.since)
    absent = listed(each.name for each in game.entries if not each.is_ready)
    if_played = f"If it was played, use {'/placings' if game.size.is_pod else '/report'}."
    return {
        Phase.READY_CHECK: "The game is waiting for everyone to press Ready.",
        Phase.DRAWING: "Everyone is ready, and the sides are being made.",
        Phase.PICKING: "Everyone is ready, and the captains are picking.",
        Phase.PLAYING: f"The game began {when}.",
        Phase.REPORTED: f"The game has been reported, as match #{game.match}.",
        Phase.TAKEN_BACK: f"The game's report, match #{game.match}, was cancelled or voided.",
        Phase.NOT_READY: f"The ready check ended {when}, without {absent}.",
        Phase.CALLED_OFF: f"The game was called off {when}. {if_played}",
        Phase.LAPSED: f"The game lapsed {when}. {if_played}",
    }[game.phase]
