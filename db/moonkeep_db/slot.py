"""What a list of saves shows about each one."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, Self

SlotKind = Literal["manual", "quick", "auto"]

FORMAT = 2
MAX_TITLE_LENGTH = 1000
MAX_NUMBER = 1 << 53
MAX_PLAY_TIME = 1e10


def field_of(fields: Any, name: str, *types: type) -> Any:
    """A field of parsed JSON, which must be there and have one of those types."""
    if not isinstance(fields, dict) or name not in fields or type(fields[name]) not in types:
        raise ValueError(f'its "{name}" is missing or of the wrong type')
    return fields[name]


def parse_time(text: str) -> datetime:
    """Any time that a clock could have shown, however wrong it was."""
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        if time.tzinfo and datetime.min.year < time.year < datetime.max.year:
            return time.astimezone(UTC)
    raise ValueError('its "saved_at" is not a time in ISO 8601, with its zone')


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
    """It came from another file, so anyone may have written it."""
    format: int = FORMAT
    """The format of its rows, its log and `resume`. A copy keeps it."""
    playthrough: str = field(default="", compare=False)
    """The same in all saves that go back to one New Game. The Store fills it in."""
    merged: bool = False
    """A merge brought it in, so it takes no part in rotation."""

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
            format=field_of({"format": 1} | fields, "format", int),
            playthrough=_playthrough_in(fields),
            merged=fields.get("merged") is True,
        )
        if not 1 <= details.format <= FORMAT:
            raise ValueError('its "format" is unknown')
        if not (0 <= details.play_time < MAX_PLAY_TIME and abs(details.save_version) < MAX_NUMBER):
            raise ValueError('its "play_time" or "save_version" is out of range')
        return details

    def to_json(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))


def _playthrough_in(fields: dict[str, Any]) -> str:
    """Format 1 names none, but its seed was drawn once for each new game."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(fields.get("playthrough") or json.loads(fields["resume"])["origin"]["seed"])[:64]
    return ""


@dataclass(frozen=True)
class Slot:
    """One save. Its id is never given to another."""

    id: int
    kind: SlotKind
    title: str
    saved_at: datetime
    details: Details
    damaged: bool = False

    @property
    def local_time(self) -> datetime:
        """When it was saved, or that in UTC where the system has no local time for the date."""
        try:
            return self.saved_at.astimezone()
        except (OSError, OverflowError, ValueError):
            return self.saved_at
