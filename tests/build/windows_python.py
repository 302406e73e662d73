"""Puts in a folder a Windows Python that can run this checkout's tests. .ci/wine uses it."""

import shutil
import sys
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from moonkeep.tools.build.cpython import download_python
from moonkeep.tools.build.targets import WINDOWS
from moonkeep.tools.build.wheels import download_wheels, pinned

CHECKOUT = Path(__file__).resolve().parents[2]
FOR_TESTS = ["hypothesis", "pytest", "pytest-xdist"]


def main(folder):
    def quiet(*_):
        pass

    with TemporaryDirectory() as name:
        scratch = Path(name)
        # Wine has a ucrt of its own.
        for package in download_python(
            WINDOWS, lambda it: it not in ("tk", "ucrt"), scratch, quiet
        ):
            for part in filter(Path.is_dir, (package.folder, package.folder / "Library/bin")):
                shutil.copytree(part, folder, dirs_exist_ok=True)
        pins = pinned([*metadata.requires("moonkeep"), *FOR_TESTS], WINDOWS)
        wheels = download_wheels(pins, WINDOWS, scratch, quiet)
    files = {name: data for wheel in wheels for name, data in wheel.files.items()}
    version = metadata.version("moonkeep")
    files[f"moonkeep-{version}.dist-info/METADATA"] = f"Name: moonkeep\nVersion: {version}".encode()
    files["moonkeep.pth"] = f"Z:{CHECKOUT / 'host'}\nZ:{CHECKOUT / 'db'}\n".encode()
    for name, data in files.items():
        (path := folder / "Lib/site-packages" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
