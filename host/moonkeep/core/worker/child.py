"""The child process: runs one Lua VM after another until its host goes away."""

import gc
import importlib
import os
import queue
import signal
import threading
from typing import IO, Any, NoReturn

from moonkeep.core.paths import LUA
from moonkeep.core.signals import STOP_SIGNALS
from moonkeep.core.worker.watchdog import Watchdog
from moonkeep.core.worker.wire import GREETING, read_message, write_message

# Our modules are compiled once a process, which makes every later VM cheap to start.
BOOTSTRAP = b"""
local send, receive, source_of, compiled, keep_compiled, driver, memory = ...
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
package.loaded["moonkeep.pipe"] = { send = send, receive = receive }
require("moonkeep.base.memory").keep_within(memory)
require("moonkeep.base.host").run(driver)
"""

inbox: queue.SimpleQueue[list[bytes]] = queue.SimpleQueue()


def listen(watchdog: Watchdog) -> NoReturn:
    """Reads on a thread of its own, so that even a stuck VM dies with its host."""
    try:
        # Not sys.stdin, whose lock Python wants when it exits with an error.
        requests = os.fdopen(os.dup(0), "rb")
        while True:
            seconds, *parts = read_message(requests)
            if seconds:
                watchdog.allow(float(seconds))
            inbox.put(parts)
    finally:
        os._exit(0)


def refuse_attribute(*_: object) -> NoReturn:
    raise AttributeError("Lua cannot reach into Python")


def source_of(module: bytes) -> bytes:
    return LUA.joinpath(*module.decode().split(".")).with_suffix(".lua").read_bytes()


def take_stdout() -> IO[bytes]:
    """The pipe for replies, made private. Whatever is printed from now on goes to stderr."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    replies.write(GREETING)
    replies.flush()
    return replies


def run_vm(
    replies: IO[bytes], version: str, memory: int, driver: bytes, bytecode: dict[bytes, bytes]
) -> None:
    lua = importlib.import_module("lupa.lua" + version.replace(".", "")).LuaRuntime(
        encoding=None,
        register_eval=False,
        register_builtins=False,
        attribute_filter=refuse_attribute,
        max_memory=memory,
    )

    def send(parts: Any) -> None:
        try:
            write_message(replies, list(parts.values()))
        except OSError:
            os._exit(0)

    def receive() -> Any:
        try:
            replies.flush()
        except OSError:
            os._exit(0)
        return lua.table_from(inbox.get())

    lua.execute(
        BOOTSTRAP, send, receive, source_of, bytecode.get, bytecode.__setitem__, driver, memory
    )


def main() -> None:
    # These reach the whole process group, and the host still needs us for its last autosave.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    replies, watchdog = take_stdout(), Watchdog()
    threading.Thread(target=listen, args=[watchdog], daemon=True).start()
    threading.Thread(target=watchdog.watch, daemon=True).start()
    bytecode: dict[bytes, dict[bytes, bytes]] = {}
    gc.freeze()
    while True:
        version, memory, driver = inbox.get()
        run_vm(replies, version.decode(), int(memory), driver, bytecode.setdefault(version, {}))
        # The runtime and its callbacks form a cycle, which would keep the whole VM's memory.
        gc.collect()


if __name__ == "__main__":
    main()
