"""What a game's Lua source says of it: its API, its tags, its codepage and its modules."""

import codecs
import re
from collections.abc import Callable, Iterator

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.core.source import Source, function_around, part, path, string, text, walk
from moonkeep.kinds.ported.syntax import versions_accepting

FILES_FOLLOWED = 32
_ONLY_IN_STEAD2 = {"instead_version", "stead_version", "doencfile"}
_TAG = re.compile(r"(?m)^[ \t]*--[ \t]*\$([\w()]+):((?:\\.|[^$\\\n])*)")
_TAG_NAMES = (b"$Name", b"$Author", b"$Version", b"$Direction")


def is_stead2(files: Folder) -> bool:
    """A terminal game may have a main.lua too, and even rooms of its own."""
    entry = files.read("main.lua") or b""
    if _calls_the_library(_head(entry, b"stead_version")):
        return True
    sources = list(_followed(files, "main.lua"))
    if any(map(_calls_the_library, sources)):
        return True
    assignments = (it for source in sources for it in source.assignments)
    is_likely = "Name" in tags_of(entry, "utf-8") or any(
        path(it.target) == "game.codepage"
        or (path(it.target) == "main" and text(part(it.value, "name")) in ("room", "xroom"))
        for it in assignments
    )
    return is_likely and not next((own for it in sources for own in _uses_of_room(it)), False)


def _calls_the_library(source: Source) -> bool:
    names = (call.name for call in source.global_calls())
    return any(name in _ONLY_IN_STEAD2 or name.startswith("stead.") for name in names)


def _uses_of_room(source: Source) -> Iterator[bool]:
    """True where it makes a `room` from nothing. A game that wraps the library's reads it first."""
    values = {it.target: it.value for it in source.assignments}
    for node in (node for node in source.variables if text(node) == "room"):
        if node in values:
            value = values[node]
            call = walk(value) if value and value.type == "function_call" else ()
            yield not any(it.type == "identifier" and text(it) == "room" for it in call)
        elif source.is_global(node) and not function_around(node):
            yield False


def _followed(files: Folder, entry: str) -> Iterator[Source]:
    """The files that an entry file loads by name, and last itself."""
    seen = {entry}

    def follow(name: str) -> Iterator[Source]:
        source = Source(files.read(name) or b"", name)
        for call in source.global_calls():
            other = _file_loaded(call.name, call.string) if call.string else None
            is_new = other and other not in seen and len(seen) < FILES_FOLLOWED
            if other and is_new and versions_accepting(files.read(other) or b"?"):
                seen.add(other)
                yield from follow(other)
        yield source

    return follow(entry)


def _file_loaded(function: str, name: str) -> str | None:
    if function in ("dofile", "loadfile", "gamefile"):
        return name
    is_module = function in ("require", "include", "loadmod")
    return name.replace(".", "/") + ".lua" if is_module else None


def needs_lua_5_4(files: Folder, entry: str) -> bool:
    """Whether it loads a file that only that version can compile."""
    if ["5.4"] not in map(versions_accepting, scripts(files)):
        return False
    return ["5.4"] in (versions_accepting(source.data) for source in _followed(files, entry))


def _head(data: bytes, *words: bytes) -> Source:
    """As far as the last line with one of `words`, since a whole game is slow to parse."""
    last = max(map(data.rfind, words))
    head = data[: data.find(b"\n", last) + 1 or None] if last >= 0 else b""
    return Source(head if not head or versions_accepting(head) else data)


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
