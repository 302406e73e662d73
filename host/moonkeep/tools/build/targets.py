"""The systems that a game can be built for, and what the steps of a build share."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from moonkeep.core.errors import MoonkeepError

# Bytecode suits only the version that compiled it, which is also the one that the author tested.
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
OLDEST_GLIBC_MINOR, OLDEST_MACOS = 28, "11.0"

Files = dict[str, bytes]
"""By their paths, with forward slashes."""
Contents = Mapping[str, bytes | Path]
"""The same, where a file may still be on disk."""
Progress = Callable[[str, int, int], None]
_Data = TypeVar("_Data", bound=bytes | Path)


class BuildError(MoonkeepError):
    """No archive was written."""


@dataclass(frozen=True)
class Target:
    name: str
    conda_subdir: str
    conda_system: Mapping[str, str]
    """Conda's virtual packages, which give the oldest system that must run it."""
    wheel_platforms: Sequence[str]
    markers: Mapping[str, str]
    """What a requirement's environment marker sees there."""
    archive_suffix: str
    # These are paths in the runtime's folder.
    python: str = "bin/python"
    stdlib: str = f"lib/python{PYTHON}"
    extensions: str = f"lib/python{PYTHON}/lib-dynload"


def _markers(os_name: str, platform: str, system: str, machine: str) -> dict[str, str]:
    return {
        "os_name": os_name,
        "sys_platform": platform,
        "platform_system": system,
        "platform_machine": machine,
    }


LINUX = Target(
    "linux",
    "linux-64",
    {"__unix": "0", "__linux": "4.18", "__glibc": f"2.{OLDEST_GLIBC_MINOR}"},
    [
        *(f"manylinux_2_{minor}_x86_64" for minor in range(OLDEST_GLIBC_MINOR, 4, -1)),
        "manylinux2014_x86_64",
    ],
    _markers("posix", "linux", "Linux", "x86_64"),
    ".tar.gz",
)
WINDOWS = Target(
    "windows",
    "win-64",
    {"__win": "10"},
    ["win_amd64"],
    _markers("nt", "win32", "Windows", "AMD64"),
    ".zip",
    python="pythonw.exe",
    stdlib="Lib",
    extensions="DLLs",
)
MACOS = Target(
    "macos",
    "osx-arm64",
    {"__unix": "0", "__osx": OLDEST_MACOS},
    [f"macosx_{OLDEST_MACOS.replace('.', '_')}_arm64"],
    _markers("posix", "darwin", "Darwin", "arm64"),
    ".zip",
)
TARGETS = {target.name: target for target in (LINUX, WINDOWS, MACOS)}


def read_tree(folder: Path) -> Files:
    """A link is read as the file that it leads to."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def under(folder: str, files: Mapping[str, _Data]) -> dict[str, _Data]:
    return {f"{folder}/{name}": data for name, data in files.items()}
