from bot.demo.leagues import CLUB, EVENT
from bot.demo.show import demo_server
from bot.demo.simulation import follow_answers
from tests.server import TICK, words


async def test_the_demo_is_one_confirmation_from_a_new_holder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEAGUEBOT_DATABASE", str(tmp_path / "real.db"))
    async with demo_server() as server:
        channel, (_, kenji, zoe, *_, noor, felix) = server.front, server.members

        async def ask(command, **options):
            return words((await zoe.slash(channel, command, **options)).response)

        def latest_card():
            return [message for message in channel.history() if message.reactions][-1]

        page = server.env.preview(channel, viewers=[zoe], layout="channel")
        follow_answers(page)

        async def in_sight():
            await page.refresh()
            shown = await page.snapshot()
            return str(shown["messages"][shown["targetId"]])

        async with page:
            assert "Welcome to the demo" in await in_sight()
            assert "Seiō 勢王: **Kenji 健二**" in await ask("titles")
            assert "Titles of" in await in_sight()
        await kenji.react(latest_card(), TICK)
        assert "Seiō 勢王: **Zoë**" in await ask("titles")
        assert "Merit" in await ask("rating", league=CLUB)
        assert "delivered / available" in await ask("rating", league=EVENT)

        await felix.slash(channel, "report", opponent=noor, result="win")
        await noor.react(latest_card(), TICK)
        assert "**Felix** +" in words(latest_card())
        assert "**Noor** −" in words(latest_card())
    assert not list(tmp_path.iterdir())
