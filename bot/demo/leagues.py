"""The demo's three leagues, each in progress."""

from bot.demo.server import DemoServer

CLUB, EVENT, CIRCUIT = "Table Tennis", "Sealed League", "Shogi Circuit"

# It must fit a phone's screen, under the card's reactions.
WELCOME = f"""**Welcome to the demo.**
Set "Viewing as" to **Kenji** and click ✅ above: a title changes hands.
Then try /table, /rating, /fixtures or /report. Add the league option for {CLUB} or {EVENT}.
**Mara** is the organizer: try /league review."""


async def fill(server: DemoServer) -> None:
    # The newest league is the one that commands mean.
    for name, preset in (CLUB, "club"), (EVENT, "event"), (CIRCUIT, "circuit"):
        await server.organize("league create", name=name, preset=preset)
    await _past_titles(server)
    await _two_weeks_of_games(server)
    await _title_run(server)
    for league in CLUB, EVENT, CIRCUIT:
        await server.organize("league post", league=league)
    await _one_more_evening(server)
    for league in CLUB, EVENT, CIRCUIT:
        await server.organize("league settings", league=league, channel=server.front)
        await server.organize("league post", league=league)
    _, kenji, zoe, *_ = server.members
    await server.report(CIRCUIT, zoe, kenji)
    # The page opens at the bot's latest message.
    await server.announce(WELCOME)


async def _past_titles(server: DemoServer) -> None:
    mara, kenji, zoe, tomas, lucja, idris, noor, _ = (member.mention for member in server.members)
    for title, ended, placings in (
        ("daimyo", "2025-09-28", f"{mara} 29, {kenji} 17, {tomas}, {zoe}, {idris}"),
        ("bosatsu", "2024-11-17", f"{kenji}, {mara}, {lucja}, {zoe}, {noor}"),
        ("bosatsu", "2025-11-16", f"{tomas}, {zoe}, {mara}, {kenji}, {idris}"),
        ("king-of-force", "2025-12-07", f"{kenji}, {mara}, {zoe}, {lucja}, {tomas}"),
        ("csl-masters", "2025-10-05", f"{lucja}, {mara}, {zoe}, {kenji}"),
    ):
        await server.organize("competition record", title=title, ended=ended, placings=placings)


async def _two_weeks_of_games(server: DemoServer) -> None:
    for _ in range(14):
        await server.wait(24)
        await _one_more_evening(server)


async def _one_more_evening(server: DemoServer) -> None:
    for _ in range(2):
        score = server.dice.choice(("3-0", "3-1", "3-2"))
        await server.add(CLUB, *server.random_result(), score=score)
        await server.add(EVENT, *server.random_result())
    await server.add(CIRCUIT, *server.random_result(), competition="independent")


async def _title_run(server: DemoServer) -> None:
    """A cup and a league under way, and a challenger one win from a title."""
    mara, kenji, zoe, tomas, lucja, idris, noor, felix = server.members
    for title, seeds, games in (
        ("phoenix", server.members, [(mara, felix), (lucja, tomas), (kenji, noor), (mara, lucja)]),
        (
            "daimyo",
            [kenji, tomas, lucja, idris, noor],
            [(kenji, idris), (tomas, noor), (lucja, kenji)],
        ),
        (
            "king-of-force",
            [mara, zoe, tomas, lucja],
            [(tomas, lucja), (zoe, tomas), (zoe, mara), (zoe, kenji), (kenji, zoe), (zoe, kenji)],
        ),
    ):
        await server.organize("competition open", title=title)
        await server.organize("competition start", seeds=" ".join(seed.mention for seed in seeds))
        for winner, loser in games:
            await server.wait(26)
            await server.add(CIRCUIT, winner, loser, competition=title)
    await server.wait(20)
