"""What a game's Lua source says of it: its API, its tags, its codepage and its modules."""

import codecs
import re
from collections.abc import Callable, Iterator

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.core.source import Node, Source, function_around, part, path, string, text, walk

FILES_FOLLOWED = 16
_ONLY_IN_STEAD2 = {"instead_version", "stead_version", "doencfile"}
_TAG = re.compile(r"(?m)^[ \t]*--[ \t]*\$([\w()]+):((?:\\.|[^$\\\n])*)")
_TAG_NAMES = (b"$Name", b"$Author", b"$Version", b"$Direction")


def is_stead2(files: Folder) -> bool:
    """A terminal game may have a main.lua too, and even rooms of its own."""
    entry = files.read("main.lua") or b""
    is_likely, room_is = "Name" in tags_of(entry, "utf-8"), None
    for source in _followed(files, "main.lua"):
        calls = source.global_calls()
        if any(call.name in _ONLY_IN_STEAD2 or call.name.startswith("stead.") for call in calls):
            return True
        for it in source.assignments:
            makes_main = path(it.target) == "main" and text(part(it.value, "name")).endswith("room")
            is_likely |= makes_main or path(it.target) == "game.codepage"
        # A game that wraps the library's `room` reads it before it has one of its own.
        assigned = [it.target for it in source.assignments]
        for node in (node for node in source.variables if text(node) == "room"):
            if node in assigned:
                statement = next(it.value for it in source.assignments if it.target == node)
                wraps = (
                    statement and statement.type == "function_call" and "room" in _words(statement)
                )
                room_is = room_is or ("the library's" if wraps else "its own")
            elif source.is_global(node) and not function_around(node):
                room_is = room_is or "the library's"
    return is_likely and room_is != "its own"


def _words(node: Node) -> set[str]:
    return {text(inner) for inner in walk(node) if inner.type == "identifier"}


def _followed(files: Folder, name: str) -> Iterator[Source]:
    """The files that an entry file loads by name, and last itself."""
    seen = {name}

    def follow(name: str) -> Iterator[Source]:
        source = Source(files.read(name) or b"", name)
        for call in source.global_calls():
            if call.name in ("dofile", "require", "loadfile") and call.string:
                other = (
                    call.string.replace(".", "/") + ".lua"
                    if call.name == "require"
                    else call.string
                )
                if other not in seen and len(seen) < FILES_FOLLOWED and files.read(other):
                    seen.add(other)
                    yield from follow(other)
        yield source

    return follow(name)


def _head(data: bytes, *words: bytes) -> Source:
    """As far as the last line with one of `words`, since a whole game is slow to parse."""
    last = max(map(data.rfind, words))
    return Source(data[: data.find(b"\n", last) + 1 or None] if last >= 0 else b"")


def tags_of(entry: bytes, encoding: str) -> dict[str, str]:
    """Such as `-- $Name(ru): Архив$`, with their escapes as they are written."""
    comments = (node.text or b"" for node in _head(entry, *_TAG_NAMES).nodes("comment"))
    return {
        tag: value.strip()
        for comment in comments
        for tag, value in _TAG.findall(comment.decode(encoding, errors="replace"))
    }


def codepage_in(data: bytes) -> str | None:
    assignments = _head(data, b"game.codepage").assignments
    named = (string(it.value) for it in assignments if path(it.target) == "game.codepage")
    if not (name := next(filter(None, named), None)):
        return None
    try:
        "a".encode(name)
    except LookupError as error:
        raise GameError(f'The game\'s codepage, "{name}", is no known text encoding.') from error
    return codecs.lookup(name).name


def scripts(files: Folder) -> Iterator[bytes]:
    """Those in the game's top folder."""
    names = (name for name in files.names_in("") if name.endswith(".lua"))
    return filter(None, map(files.read, names))


def must_be_tiny(files: Folder, has_module: Callable[[str], bool]) -> bool:
    """Whether it can do without sprites, and needs a module for them that is nowhere to be had."""
    for source in (Source(data) for data in scripts(files) if b"instead.tiny" in data):
        asks = any(path(node) == "instead.tiny" for node in source.nodes("dot_index_expression"))
        needed = (call.string for call in source.global_calls() if call.name == "require")
        if asks and not all(map(has_module, filter(None, needed))):
            return True
    return False
