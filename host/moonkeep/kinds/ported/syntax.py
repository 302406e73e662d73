"""Asks Lua whether a text is Lua. The parser reads on past a slip, and can take minutes to."""

import codecs
import importlib

from moonkeep.core.manifest import LUA_VERSIONS


def versions_accepting(data: bytes) -> list[str]:
    """The versions of Lua that can compile it. Nothing is run."""
    data = data.removeprefix(codecs.BOM_UTF8)
    # A first line that begins with # is for the shell, and a comment keeps out bytecode.
    text = b"--" + data if data.startswith((b"#", b"\x1b")) else data
    return [version for version in LUA_VERSIONS if _compiles(text, version)]


def _compiles(text: bytes, version: str) -> bool:
    lupa = importlib.import_module("lupa.lua" + version.replace(".", ""))
    try:
        lupa.LuaRuntime(encoding=None).compile(text)
    except lupa.LuaError:
        return False
    return True
