"""Runs the Playthrough and its clock on a thread, so that no frame waits for Lua or the disk."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, Protocol, TypeVar

import pygame

from moonkeep.core.errors import MoonkeepError, ScriptError
from moonkeep.core.events import Event
from moonkeep.core.languages import choose_language
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Advance, Pace, Progress, Request, Status
from moonkeep.core.settings import Settings
from moonkeep_db import StoreError

T = TypeVar("T")
Job = Callable[[Playthrough], list[Event]]
Failed = Callable[[Exception], None]

EXPECTED = (MoonkeepError, StoreError, OSError, MemoryError, pygame.error)
"""What can go wrong with no fault in Moonkeep."""


def cause_of(error: BaseException) -> str:
    """A sentence for the player."""
    if isinstance(error, MemoryError):
        return "The computer is out of memory."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}{f' ({error.filename})' if error.filename else ''}."
    return str(error) if isinstance(error, EXPECTED) else f"{type(error).__name__}: {error}"


@dataclass(frozen=True)
class Update:
    """The game after a request."""

    view: dict[str, Any]
    events: list[Event]
    status: Status
    fresh: bool
    """It follows a new game, a load or an undo, so whatever was shown or heard before is void."""
    loaded: bool = False
    """It follows a new game or a load, and not a step within the same game."""


class _Clock(NamedTuple):
    game_time: int = 0
    since: float | None = None
    """When that was the game's time. None while its clock is stopped."""
    rate: float = 1


class Listener(Protocol):
    """Hears from the runner on the window's thread."""

    def updated(self, update: Update) -> None: ...

    def stopped(self, cause: str, in_play: bool) -> None:
        """`in_play` if the game under way has stopped, and not just one that was starting."""

    def refused(self, cause: str) -> None: ...

    def noticed(self, text: str) -> None: ...

    def progressed(self, done: int, total: int) -> None: ...


class Runner:
    """Its public methods belong to the window's thread and return at once. Jobs run in order."""

    def __init__(
        self,
        make_playthrough: Callable[[Progress], Playthrough],
        settings: Settings,
        listener: Listener,
        wake: Callable[[], object],
    ) -> None:
        self._settings, self._listener, self._wake = settings, listener, wake
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._results: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._unanswered = 0
        self._parting_words: list[str] = []
        self._shown = _Clock()
        # These belong to the runner's thread.
        self._playthrough: Playthrough
        self._live, self._paused = False, True
        self._told, self._told_until = _Clock(), time.monotonic()
        self._thread = threading.Thread(target=self._work, args=[make_playthrough], daemon=True)
        self._thread.start()

    def send(self, request: Request[Any]) -> None:
        """A request of `Playthrough.send`. Its outcome arrives as an Update."""
        self._submit(lambda: self._send(request))

    def call(
        self,
        job: Callable[[Playthrough], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Runs `job` on the runner's thread and hands its result to `done` on this one."""
        self._submit(lambda: job(self._playthrough), done, failed)

    def switch(
        self,
        job: Job,
        done: Callable[[], object] | None = None,
        failed: Failed | None = None,
        loads: bool = False,
    ) -> None:
        """Like `call`, for a job that starts a new VM. A fresh Update comes before `done`."""
        self._submit(lambda: self._switch(job, loads), lambda _: done and done(), failed)

    def catch_up(self) -> None:
        """Tells the game the time, which it otherwise hears only when something is due."""
        self._submit(lambda: self._tick() if self._ticking else None)

    def set_paused(self, paused: bool) -> None:
        self._submit(lambda: self._set_paused(paused))

    def set_pace(self) -> None:
        """Tells the game of a new text speed."""
        self._submit(self._pace)

    def set_language(self, code: str, done: Callable[[], object] | None = None) -> None:
        """An Update in that language comes before `done`."""
        self._submit(lambda: self._set_language(code), lambda _: done and done())

    def now(self) -> float:
        """Game milliseconds, running on smoothly from the last view's `now`."""
        game_time, since, rate = self._shown
        return game_time if since is None else game_time + (time.monotonic() - since) * 1000 * rate

    def seconds_until(self, game_time: float) -> float:
        return (game_time - self.now()) / 1000 / self._shown.rate

    @property
    def busy(self) -> bool:
        """Whether a job is still unanswered."""
        return self._unanswered > 0

    def deliver(self) -> None:
        """Passes on what the thread has finished. `wake` says when there is something."""
        while not self._results.empty():
            self._results.get()()

    def close(self) -> list[str]:
        """Waits for the jobs and the last autosave. Returns their problems."""
        self.catch_up()
        self._jobs.put(None)
        self._thread.join()
        return self._parting_words

    def _submit(
        self,
        job: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        self._unanswered += 1
        self._jobs.put(lambda: self._answer(job, done, failed))

    def _answered(self, outcome: Callable[[], object] | None) -> None:
        self._unanswered -= 1
        if outcome:
            outcome()

    def _show(self, clock: _Clock, update: Update | None) -> None:
        self._shown = clock
        if update:
            self._listener.updated(update)

    # The rest runs on the runner's thread.

    def _post(self, function: Callable[..., None], *arguments: Any) -> None:
        self._results.put(partial(function, *arguments))
        self._wake()

    def _work(self, make_playthrough: Callable[[Progress], Playthrough]) -> None:
        try:
            self._playthrough = make_playthrough(partial(self._post, self._listener.progressed))
            try:
                while job := self._next_job():
                    job()
                    while self._playthrough.store.notices:
                        self._post(self._listener.noticed, self._playthrough.store.notices.pop(0))
            except Exception as error:
                self._post(_raise, error)
            self._parting_words += [event.text for event in self._playthrough.close()]
        except BaseException as error:
            self._parting_words.append(cause_of(error))
            self._post(_raise, error)

    def _next_job(self) -> Callable[[], None] | None:
        wake, wait = self._playthrough.status.next_wake, None
        if self._ticking and wake is not None:
            wait = max(0.001, self._told_until + wake / 1000 - time.monotonic())
        try:
            return self._jobs.get(timeout=wait)
        except Empty:
            return self._tick

    def _answer(
        self, job: Callable[[], T], done: Callable[[T], object] | None, failed: Failed | None
    ) -> None:
        try:
            result = job()
            self._post(self._answered, done and partial(done, result))
        except EXPECTED as error:
            self._report(error, handled=failed is not None)
            self._post(self._answered, failed and partial(failed, MoonkeepError(cause_of(error))))

    def _report(self, error: Exception, handled: bool = False) -> None:
        was_live, self._live = self._live, self._live and self._playthrough.error is None
        if was_live != self._live or (isinstance(error, ScriptError) and not handled):
            self._post(self._listener.stopped, cause_of(error), self._playthrough.error is not None)
        elif not handled:
            self._post(self._listener.refused, cause_of(error))

    @property
    def _ticking(self) -> bool:
        game, status = self._playthrough.game, self._playthrough.status
        timed = game.kind.real_time or status.next_wake is not None
        return timed and self._live and not self._paused

    def _tick(self) -> None:
        try:
            self._publish(self._catch_up())
        except EXPECTED as error:
            self._report(error)

    def _catch_up(self) -> list[Event]:
        if not self._ticking:
            self._told_until = time.monotonic()
            return []
        ms = int((time.monotonic() - self._told_until) * 1000)
        self._told_until += ms / 1000
        return self._playthrough.send(Advance(ms=ms))

    def _send(self, request: Request[Any]) -> None:
        if self._live:
            self._publish(self._catch_up() + self._playthrough.send(request))

    def _switch(self, job: Job, loads: bool) -> None:
        events = job(self._playthrough)
        self._live = True
        self._pace()
        self._told_until = time.monotonic()
        self._publish(events, fresh=True, loaded=loads)

    def _pace(self) -> None:
        if self._live:
            self._playthrough.send(Pace(speed=self._settings.text_speed))

    def _set_language(self, code: str) -> None:
        self._playthrough.store.notices += choose_language(self._playthrough.game, code)
        self._pace()
        if self._live:
            self._publish([])

    def _set_paused(self, paused: bool) -> None:
        was_ticking = self._ticking
        try:
            events = self._catch_up()
        finally:
            self._paused = paused
            self._playthrough.set_paused(paused)
        if was_ticking:
            self._publish(events)
        else:
            self._post(self._show, self._clock(), None)

    def _publish(self, events: list[Event], fresh: bool = False, loaded: bool = False) -> None:
        view = self._playthrough.view()
        self._told = _Clock(view.get("now", 0), rate=view.get("rate", 1))
        update = Update(view, events, self._playthrough.status, fresh, loaded)
        self._post(self._show, self._clock(), update)

    def _clock(self) -> _Clock:
        return self._told._replace(since=self._told_until if self._ticking else None)


def _raise(error: BaseException) -> None:
    raise error
