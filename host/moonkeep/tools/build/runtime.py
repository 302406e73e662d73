"""Python and the libraries for one system: fetched, trimmed, and kept for the next build."""

import hashlib
import zipfile
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import platformdirs

from moonkeep.tools.build import engine, trimming
from moonkeep.tools.build.archives import write_archive
from moonkeep.tools.build.cpython import Package, download_python
from moonkeep.tools.build.targets import (
    PYTHON,
    WINDOWS,
    Files,
    Progress,
    Target,
    read_tree,
    under,
)
from moonkeep.tools.build.wheels import download_wheels, licences_of, pinned

PACKAGES = "runtime/packages"


def runtime_files(target: Target, progress: Progress) -> Files:
    """The folders `runtime`, with Moonkeep in it, and `licenses`."""
    own = engine.engine_files()
    source = engine.source_of(own)
    pins = pinned(engine.requirements(source), target)
    fonts = sorted(set(trimming.FONT.findall(source)))
    return _cached(target, pins, fonts, progress) | under(PACKAGES, trimming.compiled(own))


def cache_folder() -> Path:
    return platformdirs.user_cache_path("moonkeep", appauthor=False) / "build"


def _cached(target: Target, pins: Sequence[str], fonts: Sequence[str], progress: Progress) -> Files:
    recipe = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    key = hashlib.sha256(repr((PYTHON, pins, fonts, recipe)).encode()).hexdigest()[:16]
    folder = cache_folder()
    kept = folder / f"{target.name}-{key}.zip"
    # Reading checks every file against its checksum. What is missing or damaged is made anew.
    unusable = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
    with suppress(*unusable), zipfile.ZipFile(kept) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
        files = _fetch(target, pins, fonts, Path(scratch), progress)
    for outdated in folder.glob(f"{target.name}-*.zip"):
        outdated.unlink(missing_ok=True)
    write_archive(kept, files, progress, level=1)
    return files


def _fetch(
    target: Target, pins: Sequence[str], fonts: Collection[str], scratch: Path, progress: Progress
) -> Files:
    packages = download_python(target, trimming.wants_conda_package, scratch, progress)
    wheels = download_wheels(pins, target, scratch, progress)
    progress(f"Trimming for {target.name}", 0, 1)
    parts = [(package, under("runtime", python_files(package, target))) for package in packages]
    files = {name: data for _, part in parts for name, data in part.items()}
    licences: Files = {}
    for wheel in wheels:
        wanted = (name for name in wheel.files if trimming.wants_library_file(name, fonts))
        files |= under(PACKAGES, {name: wheel.files[name] for name in wanted})
        title = f"{wheel.metadata['Name']}-{wheel.metadata['Version']}"
        licences |= under(title, licences_of(wheel, scratch))
    files = {name: trimming.stripped(data) for name, data in files.items()}
    files = trimming.without_unused_libraries(files)
    for package, part in parts:
        if not files.keys().isdisjoint(part):
            found = read_tree(package.folder / "info" / "licenses")
            licences |= under(f"{package.name}-{package.version}", found)
    return trimming.compiled(files) | _search_path(target) | under("licenses", licences)


def python_files(package: Package, target: Target) -> Files:
    """The interpreter, the standard library and shared libraries, where the interpreter looks."""
    files = {}
    for path in filter(Path.is_file, sorted(package.folder.rglob("*"))):
        name = PurePosixPath(path.relative_to(package.folder).as_posix())
        standard = next(filter(name.is_relative_to, (target.extensions, target.stdlib)), None)
        if standard:
            wanted = trimming.wants_standard_file(str(name.relative_to(standard)))
        elif trimming.is_shared_library(str(name)):
            wanted = str(name.parent) in (".", "lib", "Library/bin")
            name = PurePosixPath(name.name) if target is WINDOWS else name
        else:
            wanted = str(name) == target.python
        if wanted:
            files[str(name)] = path.read_bytes()
    return files


def _search_path(target: Target) -> Files:
    """A `._pth` file also makes Python, and so every worker, ignore the player's own settings."""
    python = PurePosixPath(target.python)
    up = "../" * len(python.parent.parts)
    folders = (target.stdlib, target.extensions, PurePosixPath(PACKAGES).name)
    lines = "".join(f"{up}{folder}\n" for folder in folders)
    return {f"runtime/{python.with_suffix('._pth')}": lines.encode()}
