from datetime import datetime
from zoneinfo import ZoneInfo

from bot.files.presets import preset_text
from bot.league.setup.events import repeated_dates
from bot.rules.calendar import Dates
from bot.rules.rulebook import parse_rules
from tests.server import CROSS, labels, words


async def test_a_night_reminds_soon_and_ends_with_one_button_for_the_open_reports(server):
    await server.create("event", ends="04:00")
    await server.report(server.ann, server.bo)
    await server.wait(hours=1)
    assert len(server.posts("a reminder")) == 1
    await server.wait(hours=2)
    await server.report(server.cy, server.di)
    await server.cy.react(await server.report(server.ann, server.cy), CROSS)
    await server.wait(hours=1)
    await server.restart()
    await server.wait(minutes=5)
    (notice,) = server.posts("is over, with 3 open reports")
    assert "#2 **Cy** beat **Di** (pending)" in words(notice)
    assert server.pinged(notice) == {server.boss.id}
    await server.wait(hours=12)
    assert server.state(1) == "expired" and server.posts("has ended") == []

    label = "Confirm all 2 unanswered"
    assert label in labels(await server.run(server.boss, "league review"))
    await server.report(server.bo, server.di, played="03:50")
    assert "Only organizers" in await server.press_refused(server.ann, notice, label)
    assert "Confirmed 2 reports: #1, #2" in words(await server.press(server.boss, notice, label))
    assert [*map(server.state, (1, 2, 3, 4))] == ["confirmed", "confirmed", "disputed", "pending"]
    assert "None of those" in words(await server.press(server.boss, notice, label))
    for number in 3, 4:
        await server.run(server.boss, "result resolve", match=number, decision="cancel")
    assert len(server.posts("has ended")) == len(server.posts("is over")) == 1


async def test_the_waits_follow_the_dates_until_an_organizer_chooses_them(server):
    async def settings(**options):
        return await server.says(server.boss, "league settings", **options)

    await server.create("event")
    assert "after 1 h, expires after 17 h" in await settings(ends="05:00")
    assert "after 24 h, expires after 72 h" in await settings(ends="20 Jan")
    assert "after 24 h, expires after 30 h" in await settings(ends="06:00", expire_hours=30)
    assert "after 24 h, expires after 30 h" in await settings(ends="07:00")


async def test_a_copy_keeps_the_length_and_the_walk_ins(server):
    await server.create("event", "Week 1", starts="today 18:00", ends="today 23:00")
    await server.run(server.boss, "player add", name=f"Tal, Misha; Eve; {server.bo.mention}")
    await server.run(
        server.boss, "league create", name="Week 2", copy_from="Week 1", starts="8 Jan"
    )
    first, second = await server.snapshot("Week 1"), await server.snapshot("Week 2")
    assert second.season.dates == tuple(at + 7 * 86400 for at in first.season.dates)
    assert {each.name for each in second.players.values()} == {"Tal, Misha", "Eve"}
    assert (second.league.remind_hours, second.league.expire_hours) == (1, 17)
    await server.run(server.boss, "league create", name="Long", copy_from="Week 1", ends="1 Feb")
    assert (await server.snapshot("Long")).league.expire_hours == 72


def test_a_copy_keeps_its_hours_over_a_clock_change_and_is_never_over_already():
    zone = ZoneInfo("Europe/London")

    def at(day, hour):
        return int(datetime(2026, 3, day, hour, tzinfo=zone).timestamp())

    night = Dates(at(21, 18), at(22, 3))
    assert repeated_dates(night, at(28, 0), at(23, 9), zone) == (at(28, 18), at(29, 3))
    assert repeated_dates(night, at(27, 12), at(23, 9), zone) == (at(27, 12), at(27, 21))
    morning = Dates(at(21, 9), at(21, 12))
    assert repeated_dates(morning, None, at(23, 10), zone) == (at(23, 9), at(23, 12))
    assert repeated_dates(morning, None, at(23, 13), zone) == (at(24, 9), at(24, 12))


def test_players_buy_packs_in_new_events_and_stored_rules_keep_their_meaning():
    for preset in "event", "elo-event":
        toml = preset_text(preset)
        assert not parse_rules(toml).boosters.fee_covers_packs
        assert parse_rules(toml.replace("fee_covers_packs", "# ")).boosters.fee_covers_packs
