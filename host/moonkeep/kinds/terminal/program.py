"""What a terminal game's source says of itself: the files it loads, and the globals it needs."""

import os
import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from moonkeep.core import source as lua
from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.core.source import Node, Source
from moonkeep.kinds.ported.syntax import versions_accepting

DEFAULT_PATH = ("./?.lua", "./?/init.lua")
# Longer files are data, and would slow every start.
MAX_SOURCE_BYTES = 2**20
MAX_FILES = 300

_BUILT_IN = ("coroutine", "debug", "io", "math", "moonkeep", "os", "string", "table", "utf8")
# Games name variables after these, which says nothing of what the libraries hold.
_ALWAYS_THERE = ("math", "string", "table")
_READS_INPUT = ("io.read", "io.lines", "io.stdin:read", "io.stdin:lines", "read")
_TESTS = ("binary_expression", "unary_expression", "if_statement", "elseif_statement")


@dataclass(frozen=True)
class Import:
    """A `require`, `dofile` or `loadfile` of a name that is written out."""

    name: str
    is_module: bool
    is_certain: bool
    """It runs whenever its file does, outside any function or condition."""

    def names(self, templates: Iterable[str]) -> list[str]:
        if not self.is_module:
            return [self.name]
        return [template.replace("?", self.name.replace(".", "/")) for template in templates]


class Script:
    """One Lua file."""

    def __init__(self, data: bytes) -> None:
        self.versions = versions_accepting(data)
        self.source = Source(data if self.versions else b"")

    @cached_property
    def imports(self) -> list[Import]:
        return [
            Import(call.string, call.name == "require", _always_runs(call.node))
            for call in self.source.calls
            if call.name in ("require", "dofile", "loadfile") and call.string
            if call.string not in _BUILT_IN
        ]

    @cached_property
    def data_files(self) -> list[str]:
        calls = self.source.calls
        return [it.string for it in calls if it.name in ("io.open", "io.lines") and it.string]

    @cached_property
    def texts_compared(self) -> list[str]:
        """The "go north" of `command == "go north"`, which a player may well type."""
        tests = (it for it in self.source.nodes("binary_expression") if lua.operator(it) == "==")
        sides = (lua.children(test) for test in tests)
        plain = (pair for pair in sides if not any(map(_is_type_check, pair)))
        texts = filter(None, (lua.string(side) for pair in plain for side in pair))
        return [text for text in texts if text.replace(" ", "").isalnum()]

    @cached_property
    def templates(self) -> list[str]:
        """What it adds to `package.path`. A part that it computes is taken for the root."""
        assignments = self.source.assignments
        values = (it.value for it in assignments if lua.path(it.target) == "package.path")
        nodes = (node for value in values if value for node in lua.walk(value))
        parts = (part for node in nodes for part in (lua.string(node) or "").split(";"))
        return [part.lstrip("/") for part in parts if "?" in part]

    @cached_property
    def called(self) -> set[str]:
        return {call.name for call in self.source.calls}

    @cached_property
    def provided(self) -> set[str]:
        """The names that it defines, or tests before it uses them."""
        source = self.source
        names = {
            lua.path(it.target)
            for it in source.assignments
            # as in `local unpack = unpack`
            if lua.path(it.target) != lua.path(it.value).removeprefix("_G.")
        }
        for node in source.nodes("parameters", *_TESTS):
            names |= set(map(lua.path, lua.children(node)))
        for call in source.calls:
            if call.name == "type":
                names |= set(map(lua.path, call.arguments))
        return {name.removeprefix("_G.") for name in names} - set(_ALWAYS_THERE)

    @cached_property
    def asks_version(self) -> bool:
        return b"_VERSION" in self.source.data and any(
            lua.text(node) == "_VERSION" and node.parent and node.parent.type != "arguments"
            for node in self.source.variables
        )

    @property
    def reads_input(self) -> bool:
        calls = (call for call in self.source.calls if call.name in _READS_INPUT)
        return any(call.name != "io.lines" or not call.arguments for call in calls)


@lru_cache(maxsize=MAX_FILES)
def _parse(data: bytes) -> Script:
    return Script(data)


def read_script(files: Folder, name: str) -> Script | None:
    try:
        data = files.read(name)
    except GameError:
        return None  # The game meets the same error, and says it.
    return None if data is None else _parse(data if len(data) <= MAX_SOURCE_BYTES else b"")


class Program:
    """The files that `starts` lead to, when they run from the root of `files`."""

    def __init__(self, files: Folder, starts: Sequence[str], path: Sequence[str] = ()) -> None:
        self.scripts: dict[str, Script] = {}
        self.missing: list[Import] = []
        """What it cannot run without, and does not find."""
        self._files, self._templates = files, [*DEFAULT_PATH, *path]
        for name in starts:
            self._follow([name], is_certain=True)

    @property
    def reads_input(self) -> bool:
        return any(script.reads_input for script in self.scripts.values())

    @property
    def may_read_input(self) -> bool:
        """It could, by a way that its source does not spell out."""
        names = (lua.text(it) for script in self.scripts.values() for it in script.source.variables)
        return any(name in ("io", "read", "require", "dofile", "loadfile") for name in names)

    @property
    def files_found(self) -> int:
        """How many of the files that it names are there, Lua or not."""
        names = {name for script in self.scripts.values() for name in script.data_files}
        paths = filter(None, map(self._files.locate, names))
        return len(self.scripts) + sum(map(os.path.isfile, paths))

    def needs(self, names: Iterable[str]) -> list[str]:
        """Those of the functions that it calls, and neither defines nor looks for first."""
        scripts = self.scripts.values()
        provided = {name for script in scripts for name in script.provided}
        # A file that asks for the version has a way for each.
        called = {n for it in scripts if not it.asks_version for n in it.called}
        unknown = called - provided
        return [name for name in names if name in unknown and name.split(".")[0] not in provided]

    def _follow(self, names: Iterable[str], is_certain: bool) -> bool:
        for name in map(posixpath.normpath, names):
            if name in self.scripts or len(self.scripts) >= MAX_FILES:
                return True
            if script := read_script(self._files, name):
                self.scripts[name] = script
                self._templates += script.templates
                for it in script.imports:
                    needed = is_certain and it.is_certain
                    if not self._follow(it.names(self._templates), needed) and needed:
                        self.missing.append(it)
                return True
        return False


def _is_type_check(node: Node) -> bool:
    return (call := lua.Call.of(node)) is not None and call.name == "type"


def _always_runs(node: Node) -> bool:
    conditional = (*lua.FUNCTIONS, "if_statement", "binary_expression")
    return not any(outer.type in conditional for outer in lua.ancestors(node))
