"""Where a player's saves and settings lie."""

import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import platformdirs
from platformdirs.macos import MacOS

from moonkeep_db import Store, StoreError

# Windows takes these for devices, whatever follows the dot.
_DEVICE = re.compile(r"^(con|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?=\.)", re.IGNORECASE)
_GOOD_COPY = ".good"


def settings_files() -> list[Path]:
    """The one to write, then any other that may have been written."""
    usual = platformdirs.user_config_path("moonkeep", appauthor=False)
    return [folder / "settings.json" for folder in _folders(usual, "XDG_CONFIG_HOME")]


def save_file(name: str) -> Path:
    """The one that exists, or else where a new one goes."""
    places = _places_for(name)
    return next(filter(_is_in_use, places), places[0])


def gather_strays(name: str, store: Store) -> None:
    """Merges into the open save file any other that has the same name in another place."""
    for stray in list(filter(_is_in_use, _places_for(name)))[1:]:
        # What cannot be brought now stays where it is, for the next start.
        with suppress(OSError, StoreError):
            if stray.samefile(save_file(name)):
                continue
            merge = store.merge(stray)
            aside = stray.with_name(f"{stray.name}.old-{datetime.now():%Y%m%d-%H%M%S}")
            stray.replace(aside)
            store.notices.append(
                f"Found more saves in {stray}. {' '.join(merge.summary())} "
                f"That file is now {aside.name}."
            )
            Path(f"{stray}{_GOOD_COPY}").replace(f"{aside}{_GOOD_COPY}")


def _places_for(name: str) -> list[Path]:
    usual = platformdirs.user_data_path("moonkeep", appauthor=False)
    # No id has a plus sign. Version 1.0.0 added none.
    names = dict.fromkeys([_DEVICE.sub(r"\1+", f"{name}.saves"), f"{name}.saves"])
    return [folder / file for folder in _folders(usual, "XDG_DATA_HOME") for file in names]


def _folders(usual: Path, variable: str) -> list[Path]:
    """On macOS some versions of platformdirs follow XDG's variables, and others do not."""
    if not issubclass(platformdirs.PlatformDirs, MacOS):
        return [usual]
    folders = [Path.home() / "Library/Application Support/moonkeep", usual]
    if base := os.environ.get(variable, "").strip():
        folders.append(Path(base, "moonkeep"))
    return list(dict.fromkeys(folders))


def _is_in_use(path: Path) -> bool:
    """Unlike `Path.is_file`, this never raises. Opening the file says what is wrong with it."""
    return any(map(os.path.isfile, (str(path), f"{path}{_GOOD_COPY}")))
