from bot.store import outbox
from tests.server import running


async def test_what_people_wait_for_goes_first(tmp_path):
    async with running(tmp_path / "bot.db") as server:
        await server.create()
        later = server.bot.services.now() + 60
        async with server.bot.services.store.write() as db:
            for kind in ("old-card", "live-table", "roles", "tell-organizers", "card"):
                await outbox.put(db, 1, kind, 1, later)
            await outbox.put(db, 1, "card", "not yet due", later, later + 1)
            done = []
            for _ in range(6):
                job = await outbox.next_job(db, 1, later)
                done.append(job.kind)
                await outbox.finish(db, job)
    assert done == ["card", "tell-organizers", "live-table", "roles", "old-card", "card"]
