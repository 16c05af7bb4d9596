"""The demo's six leagues, each in progress."""

from bot.demo.server import DemoServer
from bot.demo.tournaments import BRACKET, SHOP, SWISS, play_tournaments

CLUB, EVENT, CIRCUIT = "Table Tennis", "Sealed League", "Shogi Circuit"
DOUBLES, TEAMS = "Table Football", "Quiz Teams"
# The newest league is the one that commands mean.
PRESETS = {
    SHOP: "elo",
    DOUBLES: "glicko",
    TEAMS: "teams",
    CLUB: "club",
    EVENT: "event",
    CIRCUIT: "circuit",
}

# It must fit a phone's screen, under the card's reactions.
WELCOME = f"""**Welcome to the demo.**
Set "Viewing as" to **Kenji** and click ✅ above: a title changes hands. \
His ✅ on the two cards before it gives {DOUBLES} and {TEAMS} new leaders.
Then try /table, /rating, /fixtures or /report. The league option picks another league.
Tournaments: /standings of {SWISS}, /fixtures of {BRACKET}.
**Mara** is the organizer: try /league review."""


async def fill(server: DemoServer) -> None:
    with server.without_posting():
        for name, preset in PRESETS.items():
            await server.organize("league create", name=name, preset=preset)
        await _past_titles(server)
        await _two_weeks_of_games(server)
        await _title_run(server)
        await _doubles(server)
        await _teams(server)
    for league in CLUB, EVENT, CIRCUIT:
        await server.organize("league post", league=league)
    with server.without_posting():
        await _one_more_evening(server)
        await play_tournaments(server)
    for league in PRESETS:
        await server.organize("league web", league=league, access="public")
        await server.organize("league settings", league=league, channel=server.front)
        if league == SHOP:
            await server.organize("competition post", league=SHOP, competition=SWISS)
        else:
            await server.organize("league post", league=league)
    mara, kenji, zoe, *_, felix = server.members
    partners = {"teammates": felix.mention, "also_against": mara.mention}
    await server.report(DOUBLES, zoe, kenji, score="10-8", **partners)
    await server.report(TEAMS, zoe, kenji, score="31-28")
    await server.report(CIRCUIT, zoe, kenji)
    # The page opens at the bot's latest message.
    sites = await server.sites()
    links = ", ".join(f"[{name}](<{sites[name]}>)" for name in (CIRCUIT, SHOP))
    await server.announce(f"{WELCOME}\nOn the web: {links}, or any league's /web.")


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


async def _doubles(server: DemoServer) -> None:
    """Partners change every game, and Zoë is one win from the top."""
    mara, kenji, zoe, tomas, lucja, idris, noor, felix = server.members
    games = (
        (mara, noor, tomas, idris, "10-6"),
        (zoe, lucja, kenji, felix, "10-7"),
        (kenji, tomas, lucja, noor, "10-4"),
        (mara, idris, zoe, felix, "10-9"),
        (zoe, noor, idris, lucja, "10-5"),
        (mara, felix, kenji, tomas, "10-8"),
        (zoe, kenji, tomas, noor, "10-3"),
    )
    for day, (winner, partner, loser, other, score) in enumerate(games):
        partners = {"teammates": partner.mention, "also_against": other.mention}
        played = f"{len(games) - day}d ago"
        await server.add(DOUBLES, winner, loser, score=score, played=played, **partners)


async def _teams(server: DemoServer) -> None:
    """Four teams. The Otters are one win from the top."""
    for index, name in enumerate(("Night Owls", "Red Foxes", "Otters", "Magpies")):
        members = " ".join(member.mention for member in server.members[index::4])
        await server.organize("team create", league=TEAMS, name=name, members=members)
    owls, foxes, otters, magpies = server.members[:4]  # the captains
    for winner, loser, score in (
        (foxes, owls, "34-27"),
        (otters, magpies, "29-25"),
        (owls, otters, "30-29"),
        (foxes, magpies, "26-24"),
        (magpies, owls, "33-31"),
    ):
        await server.add(TEAMS, winner, loser, score=score)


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
