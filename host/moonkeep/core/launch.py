"""What `moonkeep build` tells a built game's launcher."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from moonkeep.core.game import Options

LAUNCH_FILE = "launch.json"


@dataclass(frozen=True)
class BuiltGame:
    """How to open the game. Its paths start from the build's folder."""

    id: str
    title: str
    saves_name: str
    game: str
    lua: str
    args: list[str]
    root: str | None
    stead: str | None
    modules: list[str]

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / LAUNCH_FILE).read_bytes()))

    def encoded(self) -> bytes:
        return json.dumps(asdict(self), indent=2).encode()

    def opening(self, folder: Path) -> tuple[Path, Options]:
        root, stead = (folder / it if it else None for it in (self.root, self.stead))
        modules = [folder / it for it in self.modules]
        return folder / self.game, Options(self.lua, root, self.args, stead, modules)
