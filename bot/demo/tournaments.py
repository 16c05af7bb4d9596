"""The demo's Swiss night and double-elimination bracket, each in progress."""

from bot.demo.server import DemoServer
from bot.league.base.choosing import choose_league

SHOP = "Game Shop"
SWISS, BRACKET, SERIES = "Card Night", "Fight Night", "Shop Series"


async def play_tournaments(server: DemoServer) -> None:
    await _start(server, BRACKET, format="double elimination", first_to=2, finals_first_to=3)
    for count in 4, 4, 1:
        await _play(server, BRACKET, count)
    await _start(server, SWISS, format="swiss, then knockout of 4", clock=50)
    for count in 4, 4:
        await _play(server, SWISS, count)
        await server.organize("competition next", league=SHOP)
    await _play(server, SWISS, 2)


async def _start(server: DemoServer, name: str, **options: object) -> None:
    await server.organize("competition open", league=SHOP, name=name, series=SERIES, **options)
    seeds = " ".join(member.mention for member in server.members)
    await server.organize("competition start", league=SHOP, competition=name, seeds=seeds)


async def _play(server: DemoServer, competition: str, count: int) -> None:
    """Enters results for the first fixtures that are open."""
    league = await choose_league(server.services, server.guild.id, [server.back.id], SHOP)
    snapshot = await server.services.snapshot(league.id)
    states = snapshot.competitions.states.values()
    state = next(each for each in states if each.edition.name == competition)
    members = {snapshot.by_user[member.id].id: member for member in server.members}
    for fixture in state.open_fixtures()[:count]:
        winner, loser = (members[each] for each in server.dice.sample(fixture.players, 2))
        score = server.dice.choice(("2-0", "2-1"))
        await server.add(SHOP, winner, loser, score=score, competition=competition)
