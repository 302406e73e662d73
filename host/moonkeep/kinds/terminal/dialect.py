"""Works out which Lua a terminal game was written for."""

import re
from collections.abc import Iterator

from moonkeep.core import source as lua
from moonkeep.core.source import Source
from moonkeep.kinds.terminal.program import Program

PORTABLE_FROM_5_1 = ("unpack", "loadstring", "table.getn", "string.gfind", "math.mod")
ONLY_IN_5_1 = (
    *PORTABLE_FROM_5_1,
    *("setfenv", "getfenv", "module", "newproxy", "gcinfo"),
    *("table.maxn", "table.foreach", "table.foreachi"),
)
ONLY_IN_5_4 = (
    *("table.unpack", "table.pack", "table.move", "rawlen", "package.searchpath"),
    *("math.type", "math.tointeger", "string.pack", "string.unpack"),
    *(f"utf8.{name}" for name in ("char", "codes", "codepoint", "len", "offset")),
)
COMPUTERCRAFT = (
    *("write", "sleep", "os.sleep", "textutils.slowPrint", "textutils.slowWrite"),
    *("term.clear", "term.write", "term.setTextColor", "term.setTextColour"),
)


def version_for(program: Program) -> str:
    """5.4, unless something in it needs 5.1 and nothing needs 5.4."""
    sources = [script.source for script in program.scripts.values()]
    syntaxes = [script.versions for script in program.scripts.values()]
    needs_old = (
        program.needs(ONLY_IN_5_1) or ["5.1"] in syntaxes or any(map(_has_old_habit, sources))
    )
    if not needs_old:
        return "5.4"
    needs_new = (
        program.needs(ONLY_IN_5_4) or ["5.4"] in syntaxes or any(map(_has_new_habit, sources))
    )
    return "5.4" if needs_new else "5.1"


def platforms_of(program: Program) -> list[str]:
    """The functions of terminal/platforms.lua that give it what it would lack."""
    is_mixed = program.needs(PORTABLE_FROM_5_1) and version_for(program) == "5.4"
    is_for_computercraft = program.needs(["read"]) and program.needs(COMPUTERCRAFT)
    return ["mixed"] * bool(is_mixed) + ["computercraft"] * bool(is_for_computercraft)


def is_for_love(program: Program) -> bool:
    """Its entry file sets one of LÖVE's callbacks, whether or not there is a `love`."""
    if not program.scripts or any("love" in it.provided for it in program.scripts.values()):
        return False
    source = next(iter(program.scripts.values())).source
    targets = (it.target for it in source.assignments if not lua.function_around(it.target))
    return any(lua.path(target).startswith("love.") for target in targets)


def _has_old_habit(source: Source) -> bool:
    """Lua 5.1 lets any character follow % in what `gsub` puts in."""
    for call in source.calls:
        is_method = call.name.endswith(":gsub")
        if is_method or call.name == "string.gsub":
            replacement = next(map(lua.string, call.arguments[2 - is_method :]), None) or ""
            if any(mark not in "%0123456789" for mark in re.findall("%(.)", replacement)):
                return True
    return False


def _has_new_habit(source: Source) -> bool:
    return any(it[:1] in ("l", "L", "n", "a") for it in _read_formats(source)) or any(
        lua.text(node) == "_ENV" for node in source.variables
    )


def _read_formats(source: Source) -> Iterator[str]:
    for call in source.calls:
        if call.name in ("io.read", "io.stdin:read"):
            yield from filter(None, map(lua.string, call.arguments))
