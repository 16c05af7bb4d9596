"""The demo's three leagues, each in progress."""

from bot.demo.stage import Stage

CLUB, EVENT, CIRCUIT = "Table Tennis", "Sealed League", "Shogi Circuit"

# It must fit a phone's screen, under the card's reactions.
WELCOME = f"""**Welcome to the demo.**
Set "Viewing as" to **Kenji** and click ✅ above: a title changes hands.
Then try /table, /rating, /fixtures or /report. Add the league option for {CLUB} or {EVENT}.
**Mara** is the organizer: try /league review."""


async def fill(stage: Stage) -> None:
    # The newest league is the one that commands mean.
    for name, preset in (CLUB, "club"), (EVENT, "event"), (CIRCUIT, "circuit"):
        await stage.organize("league create", name=name, preset=preset)
    await _past_titles(stage)
    await _two_weeks_of_games(stage)
    await _title_run(stage)
    for league in CLUB, EVENT, CIRCUIT:
        await stage.organize("league post", league=league)
    await _one_more_evening(stage)
    for league in CLUB, EVENT, CIRCUIT:
        await stage.organize("league settings", league=league, channel=stage.front)
        await stage.organize("league post", league=league)
    _, kenji, zoe, *_ = stage.members
    await stage.report(CIRCUIT, zoe, kenji)
    # The page opens at the bot's latest message.
    await stage.announce(WELCOME)


async def _past_titles(stage: Stage) -> None:
    mara, kenji, zoe, tomas, lucja, idris, noor, _ = (member.mention for member in stage.members)
    for title, ended, placings in (
        ("daimyo", "2025-09-28", f"{mara} 29, {kenji} 17, {tomas}, {zoe}, {idris}"),
        ("bosatsu", "2024-11-17", f"{kenji}, {mara}, {lucja}, {zoe}, {noor}"),
        ("bosatsu", "2025-11-16", f"{tomas}, {zoe}, {mara}, {kenji}, {idris}"),
        ("king-of-force", "2025-12-07", f"{kenji}, {mara}, {zoe}, {lucja}, {tomas}"),
        ("csl-masters", "2025-10-05", f"{lucja}, {mara}, {zoe}, {kenji}"),
    ):
        await stage.organize("competition record", title=title, ended=ended, placings=placings)


async def _two_weeks_of_games(stage: Stage) -> None:
    for _ in range(14):
        await stage.wait(24)
        await _one_more_evening(stage)


async def _one_more_evening(stage: Stage) -> None:
    for _ in range(2):
        score = stage.dice.choice(("3-0", "3-1", "3-2"))
        await stage.add(CLUB, *stage.random_result(), score=score)
        await stage.add(EVENT, *stage.random_result())
    await stage.add(CIRCUIT, *stage.random_result(), competition="independent")


async def _title_run(stage: Stage) -> None:
    """A cup and a league under way, and a challenger one win from a title."""
    mara, kenji, zoe, tomas, lucja, idris, noor, felix = stage.members
    for title, seeds, games in (
        ("phoenix", stage.members, [(mara, felix), (lucja, tomas), (kenji, noor), (mara, lucja)]),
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
        await stage.organize("competition open", title=title)
        await stage.organize("competition start", seeds=" ".join(seed.mention for seed in seeds))
        for winner, loser in games:
            await stage.wait(26)
            await stage.add(CIRCUIT, winner, loser, competition=title)
    await stage.wait(20)
