"""Ends the child process when its game computes for too long, or for a host that has gone.

It counts processor time, so a closed laptop, a busy machine or a locked save file costs a game
nothing. Lua runs without Python's lock, so no game can hold this thread up.
"""

import math
import os
import time
from typing import NoReturn

from moonkeep.core.worker.wire import STUCK_STATUS

INTERVAL = 0.25
BUSY_SECONDS = 0.001


class Watchdog:
    def __init__(self) -> None:
        self._seconds, self._renewed = math.inf, True

    def allow(self, seconds: float) -> None:
        self._seconds, self._renewed = seconds, True

    def watch(self) -> NoReturn:
        since = used = 0.0
        while True:
            time.sleep(INTERVAL)
            before, used = used, time.process_time() - time.thread_time()
            if self._renewed:
                self._renewed, since = False, used
            elif used - since > self._seconds:
                os._exit(STUCK_STATUS)
            elif used - before > BUSY_SECONDS:
                _exit_if_orphaned()


def _exit_if_orphaned() -> None:
    """A busy VM reads no pipe, so it cannot notice. The host ignores blank lines on stderr."""
    try:
        os.write(2, b"\n")
    except OSError:
        os._exit(0)
