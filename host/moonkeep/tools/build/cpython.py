"""Downloads conda-forge's CPython for a system, with the libraries that it links to."""

import asyncio
import errno
import hashlib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urlsplit
from urllib.request import url2pathname

import rattler
from rattler import package_streaming

from moonkeep.tools.build import condarc
from moonkeep.tools.build.targets import PYTHON, BuildError, Progress, Target

# Not the free-threaded or the debugging build, which the wheels would not fit.
SPEC = f'python[version="{PYTHON}.*", build="^.*_(cpython|cp3[0-9]+)$"]'


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    folder: Path


def download_python(
    target: Target, wanted: Callable[[str], bool], scratch: Path, progress: Progress
) -> list[Package]:
    """Unpacks into `scratch` each package whose name is wanted.

    They are not installed, which would write this machine's paths into signed binaries.
    """
    settings = condarc.read_settings()
    try:
        channel, client = condarc.channel(settings), condarc.client(settings)
        return asyncio.run(_download(target, wanted, channel, client, scratch, progress))
    except Exception as error:
        # rattler's errors have no base class of their own.
        if isinstance(error, BuildError) or (isinstance(error, OSError) and error.errno):
            raise
        if "os error 28" in str(error) or "os error 112" in str(error):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(scratch.parent)) from error
        raise BuildError(
            f"Could not download Python {PYTHON} for {target.name}. Check the network, and your "
            f"conda settings.\n  {_without_passwords(str(error))}"
        ) from error


def _without_passwords(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]+@|(?<=/t/)[^/\s]+", "", text)


async def _download(
    target: Target,
    wanted: Callable[[str], bool],
    channel: rattler.Channel,
    client: rattler.Client,
    scratch: Path,
    progress: Progress,
) -> list[Package]:
    progress(f"Finding Python for {target.name}", 0, 1)
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in target.conda_system.items()
    ]
    records = await rattler.solve(
        [channel],
        [SPEC],
        gateway=rattler.Gateway(scratch / "index", client=client),
        platforms=[rattler.Subdir(target.conda_subdir), "noarch"],
        virtual_packages=system,
    )
    records = [record for record in records if wanted(record.name.normalized)]
    total, done = sum(record.size or 0 for record in records), 0

    def advance(size: int) -> None:
        nonlocal done
        done += size
        progress(f"Downloading Python for {target.name}, in MB", done // 10**6, total // 10**6)

    packages = []
    for record in records:
        name, archive = record.name.normalized, scratch / Path(record.file_name).name
        with archive.open("wb") as file:
            writer = _Writer(file, advance)
            if record.url.startswith("file:"):
                writer.write(Path(url2pathname(urlsplit(record.url).path)).read_bytes())
            else:
                await package_streaming.download_to_writer(client, record.url, writer)
        if writer.digest.digest() != record.sha256:
            raise BuildError(
                f"The download of {record.file_name} does not match its checksum, so it was not "
                "used. Try again, or try another mirror."
            )
        package_streaming.extract(archive, scratch / name)
        packages.append(Package(name, str(record.version), scratch / name))
    return packages


class _Writer:
    def __init__(self, file: BinaryIO, advance: Callable[[int], None]) -> None:
        self.digest, self._file, self._advance = hashlib.sha256(), file, advance

    def write(self, data: bytes) -> None:
        self._file.write(data)
        self.digest.update(data)
        self._advance(len(data))
