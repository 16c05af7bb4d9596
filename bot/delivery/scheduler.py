"""Runs the tick and the backups at their intervals, wherever the host's clock jumps."""

from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler


class Scheduler(AsyncIOScheduler):  # type: ignore[misc]
    def wakeup(self) -> None:
        # A job that ran while the clock was a year ahead would next run in a year.
        now = datetime.now(UTC)
        for job in self.get_jobs():
            due_at = getattr(job, "next_run_time", None)
            if due_at and due_at > now + job.trigger.interval:
                job.modify(next_run_time=now)
        super().wakeup()
