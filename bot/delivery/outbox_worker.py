"""Works through each league's outbox, in a task of its own so that no league delays another."""

import asyncio
import logging
import math
from typing import NamedTuple

import aiohttp
import discord

from bot.delivery.context import OUT_OF_SERVER, Blocked, JobContext
from bot.delivery.jobs import JOBS
from bot.league.base.context import LeagueContext
from bot.league.base.services import Services
from bot.rules.errors import Refusal
from bot.store import meta, outbox
from bot.store.database import StoreFault
from bot.store.outbox import Job
from bot.turns import NO_SERVER, Asker, current_asker, work_for

log = logging.getLogger(__name__)


class Backoff(NamedTuple):
    """Seconds before the first retry. It doubles with each failure, up to the longest."""

    first: int
    longest: int

    def after(self, attempts: int) -> int:
        return min(self.first << min(attempts, 20), self.longest)


# Short enough for a retry to come while Discord still remembers the message's nonce.
BRIEF_FAULT = Backoff(2, 120)
LASTING_FAULT = Backoff(60, 3600)
STORE_FAULT_WAIT = 15
SECONDS_TO_FINISH = 3

SLOWED = "Discord has asked me to slow down. Nothing is lost."


class OutboxWorker:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self.client = client
        self.services = services
        self.is_running = False
        self._workers: dict[int, asyncio.Task[None]] = {}
        self._askers: dict[int, Asker] = {}  # of each worker
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._woken: set[int] = set()
        self._could_not_write = False

    def wake(self, league_id: int) -> None:
        if not self.is_running:
            return
        self._woken.add(league_id)
        if league_id not in self._workers:
            self._askers[league_id] = Asker(is_scheduled=True)
            self._workers[league_id] = asyncio.create_task(self._work(league_id))
        waker = current_asker()
        if waker.server != NO_SERVER and not waker.is_scheduled:
            self._askers[league_id].hurry(waker.server)

    def wake_after(self, seconds: int, league_id: int) -> None:
        work_for(Asker(is_scheduled=True))  # nobody waits for what the timer wakes
        loop = asyncio.get_running_loop()
        self._timers[league_id] = loop.call_later(seconds, self.wake, league_id)

    async def stop(self) -> None:
        """Lets jobs under way finish, so that none is sent again at the next start."""
        self.is_running = False
        for timer in self._timers.values():
            timer.cancel()
        if workers := list(self._workers.values()):
            await asyncio.wait(workers, timeout=SECONDS_TO_FINISH)
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)

    async def _work(self, league_id: int) -> None:
        work_for(self._askers[league_id])
        try:
            wait = await self._drain(league_id)
        except StoreFault:  # the store has logged it
            self._could_not_write, wait = True, STORE_FAULT_WAIT
        except Exception:
            log.exception("Could not work through the outbox of league %s", league_id)
            wait = LASTING_FAULT.first
        finally:
            del self._workers[league_id], self._askers[league_id]
        if timer := self._timers.pop(league_id, None):
            timer.cancel()
        if wait is not None and self.is_running:
            self.wake_after(wait, league_id)

    async def _drain(self, league_id: int) -> int | None:
        """Does every job that is due, and gives the seconds until the next one."""
        if self._could_not_write:
            # A job that can't be marked as done would be sent again and again.
            async with self.services.store.write() as db:
                await meta.put(db, "write-check", str(self.services.now()))
            self._could_not_write = False
        while self.is_running:
            self._woken.discard(league_id)
            now = self.services.now()
            async with self.services.store.read() as db:
                job = await outbox.next_job(db, league_id, now)
            if job and job.due_at <= now:
                await self._attempt(job)
            elif league_id not in self._woken:
                return job.due_at - now if job else None
        return None

    async def _attempt(self, job: Job) -> None:
        try:
            context = await LeagueContext.on(self.services, job.league_id)
            current_asker().server = context.league.guild_id
            if _waits_for_server(job) and not self.client.get_guild(context.league.guild_id):
                raise Blocked(OUT_OF_SERVER)
            await JOBS[job.kind](JobContext(**vars(context), client=self.client, job=job))
        except Refusal as refusal:
            log.info("Dropped a %s job whose subject is gone: %s", job.kind, refusal)
        except Exception as error:
            problem, backoff = _diagnose(job, error)
            async with self.services.store.write() as db:
                await outbox.postpone(
                    db, job, self.services.now() + backoff.after(job.attempts), problem
                )
            return
        async with self.services.store.write() as db:
            await outbox.finish(db, job)


def _waits_for_server(job: Job) -> bool:
    """Keeps a league from being loaded, and its clocks from running, once the bot is removed."""
    is_timer = (job.kind, job.subject) == ("follow-up", "later")
    return is_timer or (job.attempts > 0 and job.kind not in ("purge", "tidy-imports"))


def _diagnose(job: Job, error: Exception) -> tuple[str, Backoff]:
    """What to tell organizers, and how soon to try again."""
    match error:
        case Blocked():
            problem, wait = str(error), LASTING_FAULT
        case discord.Forbidden():
            problem = (
                f"Discord refused me ({error.text}). Check my permissions in the league's channels."
            )
            wait = LASTING_FAULT
        case discord.RateLimited():
            seconds = math.ceil(error.retry_after)
            problem, wait = SLOWED, Backoff(seconds, seconds)
        case discord.HTTPException(status=429):
            # discord.py has tried again already, and too many of these get the address banned.
            problem, wait = SLOWED, LASTING_FAULT
        case discord.HTTPException() if error.status < 500:
            problem, wait = f"Discord refused a message ({error.text}).", LASTING_FAULT
        case discord.HTTPException() | aiohttp.ClientError() | OSError():
            problem, wait = "Discord was not answering. Nothing is lost.", BRIEF_FAULT
        case StoreFault():
            raise error
        case _:
            log.error("A %s job of league %s failed", job.kind, job.league_id, exc_info=error)
            return "The bot met an error of its own. Tell whoever hosts it.", LASTING_FAULT
    log.warning("A %s job of league %s has to wait: %s", job.kind, job.league_id, problem)
    return problem, wait
