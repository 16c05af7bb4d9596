"""The time by which leagues run: the host's clock, less its sudden jumps."""

import logging
import threading

from bot.rules.game import HOUR

log = logging.getLogger(__name__)

# Seconds by which the clock may differ from the time that has passed.
TOLERANCE = 30
# A jump that has lasted this long is real: the clock was put right, or the machine slept.
JUMP_IS_REAL_AFTER = 5 * 60
# Up to this, time runs at half speed until the clock catches up, so events stay in order.
LONGEST_SETBACK = 2 * HOUR


class SteadyClock:
    """`wall` is the host's clock. `uptime` is one that nobody can set, such as time.monotonic."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._offset: float | None = None  # from uptime to the time that is believed
        self._jumped_at: float | None = None
        self._last = self._last_uptime = 0.0

    def read(self, wall: float, uptime: float) -> float:
        with self._lock:
            # Rounded, or the sum could fall just short of a whole second.
            now = round(uptime + self._believed_offset(wall - uptime, uptime), 3)
            if self._last - now <= LONGEST_SETBACK:
                now = max(now, self._last + max(0, uptime - self._last_uptime) / 2)
            self._last, self._last_uptime = now, uptime
            return now

    def resume_from(self, seconds: int) -> None:
        """Keeps the time from falling behind that of an earlier run. Call `read` first."""
        with self._lock:
            self._last = max(self._last, seconds)

    def _believed_offset(self, offset: float, uptime: float) -> float:
        if self._offset is None:
            self._last_uptime = uptime
        elif abs(offset - self._offset) > TOLERANCE:
            if self._jumped_at is None:
                self._jumped_at = uptime
                log.warning(
                    "The clock has jumped by %+d s. It is ignored unless it lasts %d minutes.",
                    offset - self._offset,
                    JUMP_IS_REAL_AFTER // 60,
                )
            if uptime - self._jumped_at < JUMP_IS_REAL_AFTER:
                return self._offset
        self._offset, self._jumped_at = offset, None
        return offset
