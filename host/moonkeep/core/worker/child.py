"""The child process: runs one Lua VM after another until its host goes away."""

import gc
import importlib
import os
import signal
import sys
import threading
from typing import Any, NoReturn

from moonkeep.core.paths import LUA
from moonkeep.core.signals import STOP_SIGNALS
from moonkeep.core.worker.watchdog import Watchdog
from moonkeep.core.worker.wire import GREETING, read_message, write_message

# Our modules are compiled once a process, which makes every later VM cheap to start.
BOOTSTRAP = b"""
local send, flush, receive, source_of, compiled, keep_compiled, driver, memory = ...
python, package.loaded.python = nil, nil
local load = loadstring or load
local searchers = package.searchers or package.loaders
searchers[2], searchers[3], searchers[4] = function(name)
  local bytecode = compiled(name)
  if bytecode then return load(bytecode) end
  local chunk = assert(load(source_of(name), "=[" .. name .. "]"))
  keep_compiled(name, string.dump(chunk))
  return chunk
end, nil, nil
package.loaded["moonkeep.pipe"] = { send = send, flush = flush, receive = receive }
require("moonkeep.base.memory").keep_within(memory)
require("moonkeep.base.host").run(driver)
"""


class Pipes:
    """The child's ends. It exits as soon as it finds that the host has gone."""

    def __init__(self, watchdog: Watchdog) -> None:
        self._watchdog, self._requests = watchdog, sys.stdin.buffer
        # The pipe for replies is made private. Whatever is printed from now on goes to stderr.
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        self._replies.write(GREETING)

    def send(self, parts: Any) -> None:
        try:
            write_message(self._replies, list(parts.values()))
        except OSError:
            os._exit(0)

    def flush(self) -> None:
        try:
            self._replies.flush()
        except OSError:
            os._exit(0)

    def receive(self) -> list[bytes]:
        self.flush()
        try:
            seconds, *parts = read_message(self._requests)
        except (OSError, EOFError):
            os._exit(0)
        if seconds:
            self._watchdog.allow(float(seconds))
        return parts


def refuse_attribute(*_: object) -> NoReturn:
    raise AttributeError("Lua cannot reach into Python")


def source_of(module: bytes) -> bytes:
    return LUA.joinpath(*module.decode().split(".")).with_suffix(".lua").read_bytes()


def run_vm(
    pipes: Pipes, version: str, memory: int, driver: bytes, bytecode: dict[bytes, bytes]
) -> None:
    lua = importlib.import_module("lupa.lua" + version.replace(".", "")).LuaRuntime(
        encoding=None,
        register_eval=False,
        register_builtins=False,
        attribute_filter=refuse_attribute,
        max_memory=memory,
    )

    def receive() -> Any:
        return lua.table_from(pipes.receive())

    pipe, cache = (pipes.send, pipes.flush, receive), (bytecode.get, bytecode.__setitem__)
    lua.execute(BOOTSTRAP, *pipe, source_of, *cache, driver, memory)


def main() -> None:
    # These reach the whole process group, and the host still needs us for its last autosave.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    watchdog = Watchdog()
    pipes = Pipes(watchdog)
    threading.Thread(target=watchdog.watch, daemon=True).start()
    bytecode: dict[bytes, dict[bytes, bytes]] = {}
    gc.freeze()
    while True:
        version, memory, driver = pipes.receive()
        run_vm(pipes, version.decode(), int(memory), driver, bytecode.setdefault(version, {}))
        # The runtime and its callbacks form a cycle, which would keep the whole VM's memory.
        gc.collect()


if __name__ == "__main__":
    main()
