"""A game, as the host needs to know it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import platformdirs

from moonkeep.core.files import Folder
from moonkeep.core.manifest import Manifest


@dataclass(frozen=True)
class Options:
    """What the command line can say about how to open a game."""

    lua: str | None = None
    root: Path | None = None
    args: Sequence[str] = ()
    stead: Path | None = None
    modules: Sequence[Path] = ()


@dataclass(frozen=True)
class Game:
    kind: Literal["kit", "terminal", "instead"]
    """Names the Lua driver that runs it: `moonkeep.KIND.driver`."""
    path: Path
    manifest: Manifest
    folders: Mapping[str, Folder]
    """All that its Lua may read, by the names that the driver asks for. "game" is its own."""
    assets: Folder
    config: Mapping[str, Any] = field(default_factory=dict)
    """Handed to the driver as it is."""
    saves_name: str | None = None
    """Names the save file, where the id alone may not tell this game from another."""

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def title(self) -> str:
        return self.manifest.title

    @property
    def saves_path(self) -> Path:
        name = self.saves_name or self.id
        return platformdirs.user_data_path("moonkeep", appauthor=False) / f"{name}.saves"
