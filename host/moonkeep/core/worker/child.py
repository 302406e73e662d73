"""The child process: runs one Lua VM after another until its host goes away."""

import gc
import importlib
import os
import queue
import signal
import sys
import threading
from typing import Any, NoReturn

from moonkeep.core.paths import LUA
from moonkeep.core.worker.wire import read_message, write_message

# Our modules are compiled once a process, which makes every later VM cheap to start.
BOOTSTRAP = b"""
local send, receive, source_of, compiled, keep_compiled, driver = ...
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
require("moonkeep.base.host").run(driver)
"""

inbox: queue.SimpleQueue[list[bytes]] = queue.SimpleQueue()


def listen() -> NoReturn:
    """Reads on a thread of its own, so that even a stuck VM dies with its host."""
    try:
        while True:
            inbox.put(read_message(sys.stdin.buffer))
    finally:
        os._exit(0)


def refuse_attribute(*_: object) -> NoReturn:
    raise AttributeError("Lua cannot reach into Python")


def source_of(module: bytes) -> bytes:
    return LUA.joinpath(*module.decode().split(".")).with_suffix(".lua").read_bytes()


def run_vm(version: str, memory: int, driver: bytes, bytecode: dict[bytes, bytes]) -> None:
    lua = importlib.import_module("lupa.lua" + version.replace(".", "")).LuaRuntime(
        encoding=None,
        register_eval=False,
        register_builtins=False,
        attribute_filter=refuse_attribute,
        max_memory=memory,
    )

    def send(parts: Any) -> None:
        try:
            write_message(sys.stdout.buffer, list(parts.values()))
        except OSError:
            os._exit(0)

    def receive() -> Any:
        try:
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)
        return lua.table_from(inbox.get())

    lua.execute(BOOTSTRAP, send, receive, source_of, bytecode.get, bytecode.__setitem__, driver)


def main() -> None:
    # Ctrl+C reaches the whole process group, and the host still needs us for its last autosave.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=listen, daemon=True).start()
    bytecode: dict[bytes, dict[bytes, bytes]] = {}
    gc.freeze()
    while True:
        version, memory, driver = inbox.get()
        run_vm(version.decode(), int(memory), driver, bytecode.setdefault(version, {}))
        # The runtime and its callbacks form a cycle, which would keep the whole VM's memory.
        gc.collect()


if __name__ == "__main__":
    main()
