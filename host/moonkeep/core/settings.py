"""The player's preferences, shared by every game."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from moonkeep.core.errors import MoonkeepError
from moonkeep.core.locations import settings_files

RANGES = {
    "music_volume": (0.0, 1.0),
    "sound_volume": (0.0, 1.0),
    "voice_volume": (0.0, 1.0),
    "text_speed": (0.5, 2.0),
    "text_size": (0.7, 1.6),
}


@dataclass
class Settings:
    """Each number is a factor within its `RANGES`."""

    music_volume: float = 0.8
    sound_volume: float = 1.0
    voice_volume: float = 1.0
    text_speed: float = 1.0
    text_size: float = 1.0
    fullscreen: bool = False
    self_voicing: bool = False
    language: str = ""
    """A code such as "es". With none, the system's language is used."""

    @classmethod
    def read(cls) -> Self:
        """Whatever is missing or spoilt keeps its default, so that a game always starts."""
        try:
            newest = max(filter(Path.is_file, settings_files()), key=os.path.getmtime)
            kept = dict(json.loads(newest.read_bytes()))
        except (OSError, ValueError, TypeError, RecursionError):
            kept = {}
        settings = cls()
        for name, default in asdict(settings).items():
            if name not in RANGES and type(kept.get(name)) is type(default):
                setattr(settings, name, kept[name])
        for name, (least, most) in RANGES.items():
            if type(kept.get(name)) in (int, float) and least <= kept[name] <= most:
                setattr(settings, name, kept[name])
        return settings

    def write(self) -> None:
        path = settings_files()[0]
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")
        except OSError as error:
            raise MoonkeepError(
                f"Could not keep the settings: {error.strerror}. They hold until you quit."
            ) from error
