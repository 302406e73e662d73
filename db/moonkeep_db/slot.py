"""What a list of saves shows about each one."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal, Self

SlotKind = Literal["manual", "quick", "auto"]

MAX_NUMBER = 1 << 53
MAX_PLAY_TIME = 1e10


def field_of(fields: Any, name: str, *types: type) -> Any:
    """A field of parsed JSON, which must be there and have one of those types."""
    if not isinstance(fields, dict) or name not in fields or type(fields[name]) not in types:
        raise ValueError(f'its "{name}" is missing or of the wrong type')
    return fields[name]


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
    imported: bool = False
    """It came from an export file, so anyone may have written it."""

    @classmethod
    def from_fields(cls, fields: Any) -> Self:
        """Details from parsed JSON. A ValueError names the field that is wrong."""
        details = cls(
            game_version=field_of(fields, "game_version", str),
            save_version=field_of(fields, "save_version", int),
            room=field_of(fields, "room", str),
            play_time=field_of(fields, "play_time", float, int),
            finished=field_of(fields, "finished", bool),
            resume=field_of(fields, "resume", str),
            error=field_of(fields, "error", str, type(None)),
            imported=fields.get("imported") is True,
        )
        if not (0 <= details.play_time < MAX_PLAY_TIME and abs(details.save_version) < MAX_NUMBER):
            raise ValueError('its "play_time" or "save_version" is out of range')
        return details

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
