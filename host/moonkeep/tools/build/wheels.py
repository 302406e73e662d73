"""Downloads a system's wheels with the user's own pip, at the versions that are installed here."""

import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes
from email.message import Message
from importlib import metadata
from pathlib import Path
from tempfile import mkdtemp

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from moonkeep.tools.build.targets import PYTHON, BuildError, Files, Progress, Target

# Other libraries ask for these, and use them only for what a built game never does.
UNUSED_BY_LIBRARIES = ("python-i18n", "rich")
_LICENCE = re.compile(r"(?i)(^|/)(licen[sc]es?/|[^/]*(licen[sc]e|copying|notice|l?gpl)[^/]*$)")
_CODE = (".py", ".pyi", ".html", ".c", ".h")


@dataclass(frozen=True)
class Wheel:
    files: Files

    @property
    def metadata(self) -> Message:
        name = next(it for it in self.files if re.fullmatch(r"[^/]+\.dist-info/METADATA", it))
        return message_from_bytes(self.files[name])


def pinned(requirements: Iterable[str], target: Target, extras: Iterable[str] = ()) -> list[str]:
    """Those that hold on that system. pip would judge their markers by this one."""
    pins = []
    for requirement in map(Requirement, requirements):
        systems = ({**target.markers, "extra": extra} for extra in ("", *extras))
        if requirement.marker and not any(map(requirement.marker.evaluate, systems)):
            continue
        requirement.marker = None
        with suppress(metadata.PackageNotFoundError):
            if (installed := metadata.version(requirement.name)) in requirement.specifier:
                requirement.specifier = Requirement(f"any=={installed}").specifier
        pins.append(str(requirement))
    return pins


def download_wheels(
    pins: Sequence[str], target: Target, scratch: Path, progress: Progress
) -> list[Wheel]:
    """Those, and all that they need. pip checks each against the checksum that its index gives."""
    wheels: list[Wheel] = []
    asked: dict[str, Requirement] = {}
    while new := {_name(pin): Requirement(pin) for pin in pins if _name(pin) not in asked}:
        asked |= new
        folder, pins = Path(mkdtemp(dir=scratch)), []
        platforms = (f"--platform={platform}" for platform in target.wheel_platforms)
        arguments = ["--only-binary=:all:", *platforms, *map(str, new.values())]
        done, output = len(wheels), []
        with _pip_download(arguments, folder) as pip:
            for line in pip.stdout or ():
                output.append(line)
                progress(f"Downloading libraries for {target.name}", done, len(asked))
                done = min(done + line.startswith(("Collecting", "Processing")), len(asked))
        if pip.returncode:
            raise _failure(output, f"the libraries for {target.name}")
        for wheel in map(_read, sorted(folder.glob("*.whl"))):
            wheels.append(wheel)
            needs = wheel.metadata.get_all("Requires-Dist", [])
            needs = [need for need in needs if _name(need) not in UNUSED_BY_LIBRARIES]
            pins += pinned(needs, target, asked[_name(wheel.metadata["Name"])].extras)
    return wheels


def licences_of(wheel: Wheel, scratch: Path) -> Files:
    found = {name: data for name, data in wheel.files.items() if _is_licence(name)}
    if not any(".dist-info/" in name for name in found):
        found = _licences_in_source(wheel, scratch)
    # A file's own name is enough, unless another has it too.
    names = [Path(name).name for name in found]
    return {
        short if names.count(short) == 1 else name: data
        for short, (name, data) in zip(names, found.items(), strict=True)
    }


def _licences_in_source(wheel: Wheel, scratch: Path) -> Files:
    """pygame-ce's wheels hold SDL and a dozen other libraries, but only its source has their terms.

    pip unpacks a source release, and may then fail for want of its build tools. That is no matter.
    """
    name, folder = wheel.metadata["Name"], Path(mkdtemp(dir=scratch))
    release = f"{name}=={wheel.metadata['Version']}"
    arguments = ["--no-binary=:all:", "--no-build-isolation", "--no-clean", release]
    with _pip_download(arguments, folder) as pip:
        output = list(pip.stdout or ())
    found = dict(_licence_files(folder))
    if not found:
        raise _failure(output, f"the licences of {name}, which are in its source release")
    return found


def _licence_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for source in (file.parent for file in folder.glob("pip-download-*/*/PKG-INFO")):
        for path in sorted(source.rglob("*")):
            if _is_licence(name := path.relative_to(source).as_posix()) and path.is_file():
                yield name, path.read_bytes()


def _is_licence(name: str) -> bool:
    return bool(_LICENCE.search(name)) and not name.endswith(_CODE)


def _name(requirement: str) -> str:
    return canonicalize_name(Requirement(requirement).name)


def _pip_download(arguments: Sequence[str], folder: Path) -> "subprocess.Popen[str]":
    command = [sys.executable, "-P", "-m", "pip", "download", "--no-deps", "--no-input"]
    return subprocess.Popen(
        [*command, "--progress-bar=off", f"--dest={folder}", *arguments],
        env=os.environ | {"TMPDIR": str(folder), "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def _failure(output: Sequence[str], what: str) -> BuildError:
    retries = [line for line in output if "Retrying" in line]
    errors = [line for line in output if line.startswith("ERROR")] or output[-1:]
    missing = re.search(r"No matching distribution found for (\S+)", "".join(errors))
    if retries:
        cause, errors = "Check the network, and your pip settings.", retries[-1:]
    elif missing:
        cause = (
            f"pip found no {missing[1]} for that system and Python {PYTHON}. "
            "Install another version of it here, or check your pip settings."
        )
    else:
        cause = "pip says:"
    details = "".join(f"\n  {line.strip()}" for line in errors)
    return BuildError(f"Could not download {what}. {cause}{details}")


def _read(path: Path) -> Wheel:
    try:
        with zipfile.ZipFile(path) as wheel:
            names = (name for name in wheel.namelist() if not name.endswith("/"))
            installed = re.compile(r"^[^/]+\.data/(purelib|platlib)/")
            return Wheel({installed.sub("", name): wheel.read(name) for name in names})
    except zipfile.BadZipFile as error:
        raise BuildError(f"The download of {path.name} is damaged. Try again.") from error
