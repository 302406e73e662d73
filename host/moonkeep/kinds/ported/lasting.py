"""The lasting copy of each file that a ported game wrote. ported/lasting.lua is the other end.

Each run has a private copy, which a load or another running copy can leave stale. So a run tells
its changes, and they are merged into what is here now.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from urllib.parse import unquote

from moonkeep.core.files import Folder
from moonkeep.kinds.ported.merging import ConflictError, merge
from moonkeep_db import Store, StoreError

FILES, REMOVED, FOREIGN, LOGS = "files", "removed_files", "merged_files", "appended_files"
# Every new game copies these files into its saves, so logs cannot be let grow for ever.
MAX_LOG_BYTES = 16 * 2**20

CONFLICT = (
    "Later play has changed {} in another way, so new games keep that version. "
    "This game keeps its own."
)


class LastingFiles:
    """A method's arguments are Lua's byte strings. It returns an event's kind and text, or none."""

    def __init__(self, store: Store, folder: Folder) -> None:
        self._store, self._folder = store, folder
        self._conflicts: set[str] = set()

    def all(self) -> Iterator[str | bytes]:
        """Each file's key, its packed bytes, and whether it came from someone else's saves."""
        store, foreign = self._store, set(self._store.remembered(FOREIGN))
        files = {key: store.recall(FILES, key) for key in store.remembered(FILES)}
        self._shorten_logs(files)
        for key in store.remembered(REMOVED):
            if not (key in foreign and key.endswith(".lua")):
                files.setdefault(key, None)
        for key, data in files.items():
            yield from (key, b"" if data is None else b"+" + data, "foreign" * (key in foreign))

    def append(self, key: bytes, foreign: bytes, text: bytes) -> list[str]:
        def change(old: bytes | None) -> bytes:
            new = (old or b"") + text
            return _last_lines(new, MAX_LOG_BYTES // 2) if len(new) > MAX_LOG_BYTES else new

        return self._revise(
            key.decode(), change, {LOGS: True} | ({FOREIGN: True} if foreign else {})
        )

    def replace(self, key: bytes, foreign: bytes, packed: bytes) -> list[str]:
        marks = {LOGS: False, FOREIGN: bool(foreign)} | ({} if packed else {REMOVED: True})
        return self._revise(key.decode(), lambda _: _unpack(packed), marks)

    def merge(self, key: bytes, foreign: bytes, base: bytes, packed: bytes) -> list[str]:
        name, ours, told = key.decode(), _unpack(packed), len(self._conflicts)

        def change(theirs: bytes | None) -> bytes | None:
            if theirs is None:
                return ours
            try:
                merged = merge(base[1:], ours or b"", theirs)
            except ConflictError:
                self._conflicts.add(name)
                return theirs
            return merged or ours

        marks = {LOGS: False} | ({FOREIGN: True} if foreign else {})
        problem = self._revise(name, change, marks | ({} if packed else {REMOVED: True}))
        is_new = len(self._conflicts) > told
        return problem or (["notice", CONFLICT.format(unquote(name))] if is_new else [])

    def _revise(
        self, key: str, change: Callable[[bytes | None], bytes | None], marks: dict[str, bool]
    ) -> list[str]:
        """`marks` says which of the other spaces are to list the file, and which are not."""
        store, problems = self._store, []

        def attempt(write: Callable[..., None], *arguments: object) -> None:
            # The store holds on to a write that the disk refuses, so each is worth making.
            try:
                write(*arguments)
            except StoreError as error:
                problems.append(str(error))

        try:
            listed = {space: store.recall(space, key) is not None for space in (REMOVED, *marks)}
        except StoreError:
            listed = dict.fromkeys((REMOVED, *marks), False)
        shipped = self._folder.read(unquote(key))
        unwritten = None if listed[REMOVED] else shipped
        attempt(store.revise, FILES, key, lambda old: change(unwritten if old is None else old))
        for space, wanted in marks.items():
            if wanted != listed[space] and (space != REMOVED or shipped is not None):
                attempt(store.remember, space, key, b"" if wanted else None)
        return ["problem", problems[0]] if problems else []

    def _shorten_logs(self, files: dict[str, bytes | None]) -> None:
        """For a game that begins another log in every run. The longest lose their oldest lines."""
        sizes = {key: len(files.get(key) or b"") for key in self._store.remembered(LOGS)}
        if sum(sizes.values()) <= MAX_LOG_BYTES:
            return
        room = MAX_LOG_BYTES // 2
        for done, key in enumerate(sorted(sizes, key=sizes.__getitem__)):
            share = room // (len(sizes) - done)
            if sizes[key] > share:
                files[key] = _last_lines(files[key] or b"", share)
                with suppress(StoreError):
                    self._store.remember(FILES, key, files[key])
            room -= min(sizes[key], share)


def _unpack(packed: bytes) -> bytes | None:
    return packed[1:] if packed else None


def _last_lines(data: bytes, size: int) -> bytes:
    tail = data[-size - 1 :]
    return tail.partition(b"\n")[2] or tail[1:]
