"""Every message stays inside Discord's limits, and says all of what it has to say."""

import pytest

from bot.files.presets import PRESETS
from bot.league.base.context import LeagueContext
from bot.rules.game import HOUR, LOSS, WIN, Duel, Game
from bot.store import leagues, results
from bot.store.results import Result, State
from tests.server import CROSS, labels, words

LOOKUPS = "table", "rules", "help", "pending", "league review", "league settings", "league schedule"


def whole(message):
    """Checks that nothing was cut to fit: a text that was would fill its place."""
    parts = [(message.content, 2000), *((each.description, 4096) for each in message.embeds)]
    parts += [(field.value, 1024) for each in message.embeds for field in each.fields]
    for part, limit in parts:
        assert len((part or "").encode("utf-16-le")) // 2 < limit - 1
    return words(message)


async def read_everything(server, member):
    """Gives each tab of the member's rating page, at a later page if it has several."""
    for command in LOOKUPS:
        whole(await server.run(server.boss, command))
    whole(await server.press(member, await server.run(member, "table"), "Text"))
    page, tabs = await server.run(member, "rating"), {}
    for label in labels(page)[:-1]:  # the last is Share
        page = await server.press(member, page, label)
        tabs[label] = whole(page)
        if onward := next((each for each in ("Last", "▶") if each in labels(page)), None):
            tabs[label] = whole(await server.press(member, page, onward))
    return tabs


@pytest.mark.parametrize("preset", PRESETS)
async def test_an_empty_league_and_a_league_of_one(server, preset):
    await server.create(preset)
    for command in *LOOKUPS, "league post":
        await server.run(server.boss, command)
    assert len(server.posts("Nobody is on this table yet")) == 1
    if preset == "teams":
        for member, name in (server.ann, "Ann"), (server.bo, "Bo"):
            await server.run(member, "team create", name=name)
    assert "50% to win" in await server.says(server.ann, "versus", opponent=server.bo.mention)

    await server.report(server.ann, server.bo, score="3-0")
    assert "No confirmed games" in await server.says(server.ann, "rating")
    if preset != "event":
        await server.run(server.boss, "player rating", player="Ann", rating=1500)
        table = await server.run(server.ann, "table", by="rating")
        assert "#1** of 1" in words(table)
        page = await server.run(server.ann, "rating")
    else:
        page = await server.run(server.ann, "history")
    for label in labels(page)[:-1]:  # the last is Share
        assert words(await server.press(server.ann, page, label))


@pytest.mark.parametrize(("preset", "letter"), [("event", "*"), ("club", "_"), ("circuit", "🐺")])
async def test_the_longest_names_and_reasons(server, preset, letter):
    await server.create(preset, letter * 60)
    hero, *others = (server.member(letter * 98 + f"{number:02}") for number in range(13))
    for opponent in others:
        await server.enter(hero, opponent, score="3-1")
    await server.enter(others[0], others[1], score="3-1")
    for number in range(1, 13):
        wanted = {"match": number, "result": "loss", "reason": letter * 300}
        whole(await server.run(server.boss, "result edit", **wanted))
    for opponent in others[:5]:
        await opponent.react(await server.report(hero, opponent, score="3-0"), CROSS)
    await server.run(hero, "dispute", match=1, reason=letter * 300)
    await server.run(server.boss, "league post")

    tabs = await read_everything(server, hero)
    assert "In all" in tabs["Who moved you"]
    whole(await server.run(hero, "pending"))
    whole(await server.run(hero, "versus", opponent=others[0].mention))
    assert len(await server.offers(hero, "rating", "player")) == 13
    assert len(await server.offers(hero, "dispute", "match")) == 12 + 5
    assert all(map(whole, server.posts()))


@pytest.mark.parametrize("preset", ["elo", "club", "event", "circuit"])
async def test_a_thousand_matches_for_one_player(server, preset):
    await server.create(preset, starts="2020-01-01")
    for number in range(40):
        await server.enter(server.ann, server.member(f"{number:02}" + "~" * 98), score="3-0")
    ann, *others = (await server.snapshot()).players
    context = await LeagueContext.on(server.bot.services, 1)
    with server.env._bot_scope():
        async with context.change("history") as change:
            first = await leagues.take_match_numbers(change.db, 1, 960)
            for n in range(960):
                outcome, score = (WIN, (3, 1)) if n % 3 else (LOSS, (2, 3))
                at = change.now - (n + 1) * 15 * HOUR
                game = Game(at, first + n, Duel(ann, others[n % 40], outcome, score).sides)
                result = Result(game, 1, State.CONFIRMED, "organizer", at)
                await results.add(change.db, result, change.revision)
    await server.env.settle()

    tabs = await read_everything(server, server.ann)
    assert "680 won, 320 lost" in tabs["Card"] and "Page 125 of 125" in tabs["Matches"]
    assert "Page 2 of 3" in tabs["Opponents"]
