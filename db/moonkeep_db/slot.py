"""What a list of saves shows about each one."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Literal

SlotKind = Literal["manual", "quick", "auto"]


@dataclass(frozen=True)
class Details:
    """What a save records beside its rows and its log."""

    game_version: str
    save_version: int
    room: str
    play_time: float
    finished: bool
    resume: str
    error: str | None = None

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))


@dataclass(frozen=True)
class Slot:
    """One save. Its id is never given to another."""

    id: int
    kind: SlotKind
    title: str
    saved_at: datetime
    details: Details
    damaged: bool = False
