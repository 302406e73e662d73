"""The id and the save file of a terminal game whose game.toml gives no id."""

import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

SAVES_NAME = re.compile(r"(?P<id>lua-.*)-(?P<place>[0-9a-f]{8})")
LEVELS_NEARBY = 3


def automatic_id(home: Path, entry: Path) -> str:
    """It travels with an exported save. Two games may share it, but never their place."""
    return _slug(f"lua {home.name[:30]} {entry.stem[:28]}")


def saves_name(home: Path, entry: Path, archive: Path | None) -> str:
    return f"{automatic_id(home, entry)}-{checksum(archive or entry)}"


def checksum(entry: Path) -> str:
    return f"{zlib.crc32(os.fsencode(entry)):08x}"


def could_name(game_id: str, entry: Path) -> bool:
    """Whether this entry file would have that id in some folder."""
    return game_id.startswith("lua-") and game_id.endswith(_slug(f" {entry.stem[:28]}"))


def neighbours(entry: Path) -> Iterator[Path]:
    """The files whose paths differ from its own in one of the last few folders."""
    for folder in entry.parents[:LEVELS_NEARBY]:
        others = (other / entry.relative_to(folder) for other in folder.parent.glob("*"))
        yield from filter(os.path.isfile, others)


def _slug(words: str) -> str:
    return re.sub(r"[\W_]+", "-", words.lower())
