"""What a slot holds beside its rows and its log, so that its run can go on."""

import json
import time
from dataclasses import dataclass
from typing import Any, Self

from moonkeep.core.manifest import LUA_VERSIONS
from moonkeep_db import Details


@dataclass(frozen=True)
class Origin:
    """How a run began. A load takes this from the save, not from the command line."""

    seed: int
    fixed_clock: bool
    lua: str
    imported: bool = False
    """It goes on from an imported save, whose files a ported game must not run."""

    def __post_init__(self) -> None:
        # A save must not choose which of lupa's modules is imported.
        if type(self.seed) is not int or self.lua not in LUA_VERSIONS:
            raise ValueError("no run begins so")

    def clock(self) -> int | None:
        """The time of day that the game is told, unless its clock is fixed."""
        return None if self.fixed_clock else int(time.time())


@dataclass(frozen=True)
class Bookmark:
    origin: Origin
    moment: Any
    failed_command: str | None

    @classmethod
    def of(cls, details: Details) -> Self:
        """Raises ValueError, LookupError or TypeError where a stranger's save has another shape."""
        fields = json.loads(details.resume)
        origin = Origin(**fields["origin"] | ({"imported": True} if details.imported else {}))
        command = fields.get("failed_command")
        return cls(origin, fields["moment"], str(command) if command else None)

    def to_json(self) -> str:
        fields = {"origin": vars(self.origin), "moment": self.moment}
        failure = {"failed_command": self.failed_command} if self.failed_command else {}
        return json.dumps(fields | failure)
