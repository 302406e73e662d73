"""The host's end of a worker: its pipes, its watchdog, and a few spares kept ready."""

import atexit
import contextlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

from moonkeep.core.worker.wire import read_message, write_message

SPARES_KEPT = 2
WATCHDOG_INTERVAL = 0.25


class WorkerDiedError(Exception):
    """The process has gone, by itself or by the watchdog's hand."""


class Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # -P keeps a game's folder, where we may be running, off the import path.
            [sys.executable, "-P", "-m", "moonkeep.core.worker.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"},
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._deadline: float | None = None
        self.timed_out = False
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def allow(self, seconds: float | None) -> None:
        """Kills the process unless this is called again in time. None disarms."""
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def send(self, parts: Sequence[bytes]) -> None:
        try:
            write_message(self._requests, parts)
            self._requests.flush()
        except OSError as error:
            raise WorkerDiedError from error

    def receive(self) -> list[bytes]:
        try:
            return read_message(self._replies)
        except (OSError, EOFError) as error:
            raise WorkerDiedError from error

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with contextlib.suppress(OSError):
            self._requests.close()

    def _watch(self) -> None:
        while self.alive:
            time.sleep(WATCHDOG_INTERVAL)
            deadline = self._deadline
            if deadline is not None and time.monotonic() > deadline:
                self.timed_out = True
                self._process.kill()


_spares: list[Worker] = []
_spares_lock = threading.Lock()


def acquire() -> Worker:
    """A worker with no VM in it."""
    with _spares_lock:
        while _spares:
            if (worker := _spares.pop()).alive:
                return worker
            worker.kill()
    return Worker()


def release(worker: Worker) -> None:
    """Takes back a worker whose VM has ended."""
    with _spares_lock:
        _spares.append(worker)
        if len(_spares) > SPARES_KEPT:
            _spares.pop(0).kill()


@atexit.register
def _dismiss_spares() -> None:
    for worker in _spares:
        worker.kill()
