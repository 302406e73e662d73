"""One Lua VM running one game: sends it requests, answers its questions, gathers its replies."""

import json
import math
import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from moonkeep.core import history
from moonkeep.core.errors import GameError, ScriptError, did_you_mean
from moonkeep.core.events import Event
from moonkeep.core.folding import fold, loosen
from moonkeep.core.game import Game
from moonkeep.core.lookups import look_up_rows
from moonkeep.core.protocol import Progress, Reply, Request, Status
from moonkeep.core.worker.process import Boot, WorkerDiedError, WorkerStuckError, acquire, release
from moonkeep_db import Key, Store, StoreError, WorkingRows

MAX_REPLY_BYTES = 256 * 2**20
MAX_EVENTS = 200_000

# Lua reads it sooner with no spaces.
_compact = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class Limits:
    """Past these, a game is stopped."""

    megabytes: int = 512
    seconds: float = 10
    """Of processor time, for one request or between two reports of progress."""


class DivergedError(Exception):
    """The game's scripts no longer follow a save's journal."""


class Vm:
    def __init__(
        self,
        game: Game,
        lua: str,
        rows: WorkingRows,
        store: Store,
        limits: Limits,
        on_progress: Progress | None,
    ) -> None:
        self._game, self._rows, self._store = game, rows, store
        self._limits, self._on_progress = limits, on_progress
        self._boot = Boot(lua, limits.megabytes * 2**20, f"moonkeep.{game.kind.name}.driver")
        try:
            self._worker = acquire(self._boot)
        except OSError as error:
            raise ScriptError(f"Could not start the game's process: {error.strerror}.") from error
        self._questions = game.kind.questions(game, store)
        self._can_stop = self._closed = False
        self._deadline = math.inf
        self.on_rows: Callable[[history.Changes], None] | None = None
        """Takes rows as they are told, while Lua goes on. They are then in no reply."""

    def request(self, request: Request[Any], steps: Sequence[str] = (), **context: Any) -> Reply:
        """Raises ScriptError or DivergedError, after which this VM is closed."""
        reply = Reply()
        self._can_stop = False
        self._renew_time()
        try:
            if self._worker.boot != self._boot:
                self._worker.start_vm(self._boot)
            fields = {"do": request.do, **vars(request), **context}
            self._worker.send(_encode([_compact(fields), *steps]))
            self._gather(reply)
        except BaseException as error:
            self.close()
            if isinstance(error, WorkerDiedError):
                raise ScriptError(self._cause_of_death(error), reply.events) from None
            raise
        return reply

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        # A VM that waits inside the game's own code cannot be asked to end. A large one is not.
        if self._can_stop:
            with suppress(WorkerDiedError):
                release(self._worker, self._boot)
                return
        self._worker.kill()

    def _renew_time(self) -> None:
        """A game can also keep the host busy, with questions, so that has the same limit."""
        self._worker.allow(self._limits.seconds)
        self._deadline = time.thread_time() + self._limits.seconds

    def _cause_of_death(self, error: WorkerDiedError) -> str:
        if isinstance(error, WorkerStuckError):
            seconds = self._limits.seconds
            return f"The game did not answer for {seconds:g} seconds, so it was stopped."
        # Crossing the cap outside the game's own code, as a string is passed in, ends the process.
        if "LuaMemoryError" in str(error) or "not enough memory" in str(error):
            return self._out_of_memory()
        return f"The game's process {error}."

    def _out_of_memory(self) -> str:
        return f"The game needed over {self._limits.megabytes} MB of memory, so it was stopped."

    def _gather(self, reply: Reply) -> None:
        size = 0
        while True:
            message = self._worker.receive()
            size += sum(map(len, message))
            if size > MAX_REPLY_BYTES or len(reply.events) > MAX_EVENTS:
                raise ScriptError("The game wrote without end, so it was stopped.")
            match [_decode(part) for part in message[:3]]:
                case ["ready", status, can_stop]:
                    self._can_stop = bool(can_stop)
                    reply.status = Status(**json.loads(status))
                    return
                case ["failed", category, can_stop]:
                    self._can_stop = bool(can_stop)
                    raise self._error(category, _decode(message[3]), reply.events)
                case ["ask", *_] if time.thread_time() > self._deadline:
                    raise WorkerStuckError
                case ["ask", question, *_]:
                    self._worker.send(self._answer(question, message[2:]))
                case ["remember", space, key]:
                    self._remember(space, key, message[3] if message[3:] else None, reply)
                case ["event", event]:
                    reply.events.append(Event(**json.loads(event)))
                case ["answer", answer]:
                    reply.answer = json.loads(answer)
                case ["step", step]:
                    reply.record.append(step)
                case ["turn", turn]:
                    reply.record.append(history.Turn(**json.loads(turn)))
                case ["rest"]:
                    reply.record.append(history.Rest())
                case ["barrier"]:
                    reply.record.append(history.Barrier())
                case ["rows", *_] if self.on_rows:
                    self.on_rows(_changes(message[1:]))
                case ["rows", *_]:
                    reply.record.append(_changes(message[1:]))

    def _error(self, category: str, message: str, events: list[Event]) -> Exception:
        if category == "diverged":
            return DivergedError()
        message = self._out_of_memory() if category == "memory" else message
        return ScriptError(message, events, category)

    def _remember(self, space: str, key: str, value: bytes | None, reply: Reply) -> None:
        try:
            self._store.remember(space, key, value)
        except StoreError as error:
            reply.events.append(Event("problem", str(error)))

    def _answer(self, question: str, arguments: list[bytes]) -> list[bytes]:
        """The first part says whether the rest is the answer or the reason for none."""
        try:
            if own := self._questions.get(question):
                return _encode(["ok", *own(*arguments)])
            return _encode(["ok", *self._look_up(question, list(map(_decode, arguments)))])
        except (GameError, StoreError) as error:
            return _encode(["error", str(error)])

    def _look_up(self, question: str, arguments: list[str]) -> Iterable[str | bytes]:
        match question, arguments:
            case "read", [folder, name]:
                data = self._game.folders[folder].read(name)
                return [] if data is None else [data, str(zlib.crc32(data))]
            case "list", [folder, name]:
                return self._game.folders[folder].names_in(name)
            case "suggest", [name, *known]:
                return [did_you_mean(name, known)]
            case "fold", [text]:
                return [folded := fold(text), loosen(folded)]
            case "recall", [space, key]:
                value = self._store.recall(space, key)
                return [] if value is None else [value]
            case "remembered", [space]:
                return self._store.remembered(space)
            case "progress", [done, total]:
                self._renew_time()
                if self._on_progress:
                    self._on_progress(int(done), int(total))
                return []
        return look_up_rows(self._rows, question, arguments)


def _encode(parts: Iterable[str | bytes]) -> list[bytes]:
    return [part.encode(errors="replace") if isinstance(part, str) else part for part in parts]


def _decode(part: bytes) -> str:
    return part.decode(errors="replace")


def _changes(parts: list[bytes]) -> dict[Key, str | None]:
    """Kind, name and data in threes. Empty data deletes the row."""
    texts = iter([part.decode(errors="replace") for part in parts])
    return {(kind, name): data or None for kind, name, data in zip(*[texts] * 3, strict=True)}
