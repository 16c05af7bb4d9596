"""What the real process does when Discord fails it. discord.py's own retries are in play."""

from tests.faults.hosted import until
from tests.faults.stand_in import LOST
from tests.server import CROSS, TICK

SEND, EDIT = "POST /channels/*/messages", "PATCH /channels/*/messages/*"
REACT = "PUT /channels/*/reactions/*"
DEFER, REPLY = "POST /interactions/*", "PATCH /webhooks/*"


def reactions(hosted, number):
    return [str(each.emoji) for each in hosted.card(number).reactions]


async def test_429_500_and_503_delay_a_result_but_lose_and_repeat_nothing(hosted):
    faults = [hosted.discord.fail(each, 429) for each in (DEFER, REPLY, SEND, REACT, EDIT)]
    faults += [hosted.discord.fail(SEND, 500, after_effect=True)]
    faults += [hosted.discord.fail(f"PUT */reactions/{CROSS}/*", 503)]
    faults += [hosted.discord.fail(DEFER, 500), hosted.discord.fail(REPLY, 503)]
    card = await hosted.report(hosted.ann, hosted.bo)
    await until(lambda: reactions(hosted, 1) == [TICK, CROSS])
    await hosted.bo.react(card, TICK)
    await hosted.shown("Match #1: confirmed")
    await hosted.delivered()
    assert len(hosted.posts("Match #")) == 1
    assert not any(fault.times for fault in faults)
    assert "ERROR" not in hosted.process.log


async def test_a_reply_lost_after_the_effect_repeats_nothing(hosted):
    hosted.discord.fail(SEND, LOST, after_effect=True)
    card = await hosted.report(hosted.ann, hosted.bo)
    await hosted.bo.react(card, TICK)  # on a card that the bot doesn't know it has sent
    hosted.discord.fail(SEND, LOST, after_effect=True)
    await hosted.run(hosted.boss, "league post")
    await hosted.shown("Match #1: confirmed")
    await hosted.delivered()
    assert len(hosted.posts()) == 2
    assert hosted.discord.repeats_stopped == 2

    for answer, said in (502, "nothing was done"), (LOST, "lost touch"):
        hosted.discord.fail(DEFER, answer, after_effect=True)
        assert (
            said
            in (await hosted.ask(hosted.cy, "report", opponent=hosted.di, result="win")).content
        )
    assert hosted.sql("SELECT count(*) FROM results") == [(1,)]
    assert "ERROR" not in hosted.process.log


async def test_a_long_rate_limit_holds_up_only_its_own_job(hosted):
    first = await hosted.report(hosted.ann, hosted.bo)
    hosted.discord.fail(f"PATCH */messages/{first.id}", 429, retry_after=900)
    await hosted.bo.react(first, TICK)
    await until(lambda: hosted.sql("SELECT 1 FROM outbox WHERE due_at > unixepoch() + 800"))
    await hosted.report(hosted.cy, hosted.di)
    assert "asked me to slow down" in await hosted.says(hosted.boss, "league review")
    await hosted.shown("Match #1: confirmed")


async def test_a_reaction_counts_once_across_a_dropped_gateway(hosted):
    gateway = hosted.discord.gateway
    for number, can_resume in (1, True), (2, False):
        card = await hosted.report(hosted.ann, hosted.bo)
        await hosted.delivered()
        await gateway.drop(can_resume=can_resume)
        await hosted.bo.react(card, TICK)
        gateway.is_open.set()
        await hosted.shown(f"Match #{number}: confirmed")
    assert (gateway.resumes, gateway.sessions) == (1, 2)
    assert hosted.sql("SELECT count(*) FROM audit WHERE action = 'confirm'") == [(2,)]

    await gateway.drop(can_resume=False, code=4004)  # the token has been reset
    assert await hosted.process.ended() == 2
    assert hosted.process.log.splitlines()[-1].startswith("Discord refused DISCORD_TOKEN")
