"""The host's end of a worker: its pipes, why it died, and a few spares kept ready."""

import atexit
import contextlib
import math
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import IO, NamedTuple

from moonkeep.core import signals
from moonkeep.core.worker.wire import GREETING, STUCK_STATUS, read_message, write_message

SPARES_KEPT = 2
SECONDS_TO_EXIT = 5


class Boot(NamedTuple):
    """What a VM needs to know before its first request."""

    lua: str
    memory: int
    driver: str


class WorkerDiedError(Exception):
    """The process has gone. The message says how, as in "was ended by SIGKILL"."""


class WorkerStuckError(WorkerDiedError):
    """It used up the processor time that it was allowed."""


class Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # -P keeps a game's folder, where we may be running, off the import path.
            [sys.executable, "-P", "-m", "moonkeep.core.worker.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self.boot: Boot | None = None
        self._greeted = False
        self._allowance = self._last_words = b""
        self._listener = threading.Thread(
            target=self._keep_last_words, args=[self._process.stderr], daemon=True
        )
        self._listener.start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def allow(self, seconds: float) -> None:
        """From the next message on, the process may compute for this long."""
        self._allowance = str(seconds).encode()

    def start_vm(self, boot: Boot) -> None:
        """In place of any that it has."""
        if self.boot:
            self.send([])
        self.boot = boot
        self.send([str(part).encode() for part in boot])

    def send(self, parts: Sequence[bytes]) -> None:
        allowance, self._allowance = self._allowance, b""
        try:
            self._greeted = self._greeted or any(line.endswith(GREETING) for line in self._replies)
            write_message(self._requests, [allowance, *parts])
            self._requests.flush()
        except OSError as error:
            raise self._cause_of_death() from error

    def receive(self) -> list[bytes]:
        try:
            return read_message(self._replies)
        except (OSError, EOFError) as error:
            raise self._cause_of_death() from error

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with contextlib.suppress(OSError):
            self._requests.close()

    def _keep_last_words(self, stderr: IO[bytes]) -> None:
        signals.leave_to_main_thread()
        with stderr:
            for line in stderr:
                self._last_words = line.strip() or self._last_words

    def _cause_of_death(self) -> WorkerDiedError:
        try:
            status = self._process.wait(SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return WorkerDiedError("closed its pipe")
        if status == STUCK_STATUS:
            return WorkerStuckError()
        self._listener.join(SECONDS_TO_EXIT)
        words = self._last_words.decode(errors="replace")
        return WorkerDiedError(_describe_exit(status) + (f" ({words})" if words else ""))


def _describe_exit(status: int) -> str:
    if status >= 0:
        # Windows gives a crash a status such as 0xC0000005, which is known by that spelling.
        return f"ended with status {status if status < 256 else hex(status)}"
    name = next((known.name for known in signal.Signals if known == -status), f"signal {-status}")
    if name in ("SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "SIGABRT"):
        return f"crashed with {name}, {signal.strsignal(-status)}"
    return f"was ended from outside, by {name}"


_spares: list[Worker] = []
_spares_lock = threading.Lock()


def acquire(boot: Boot) -> Worker:
    """A worker whose VM has had no request. The spare that has waited longest is the readiest."""
    with _spares_lock:
        _spares.sort(key=lambda spare: spare.boot != boot)
        while _spares:
            if (worker := _spares.pop(0)).alive:
                return worker
            worker.kill()
    return Worker()


def release(worker: Worker, boot: Boot) -> None:
    """Takes back a worker whose VM is between requests. It starts the next while it waits."""
    worker.allow(math.inf)
    worker.start_vm(boot)
    with _spares_lock:
        _spares.append(worker)
        if len(_spares) > SPARES_KEPT:
            _spares.pop(0).kill()


@atexit.register
def _dismiss_spares() -> None:
    for worker in _spares:
        worker.kill()
