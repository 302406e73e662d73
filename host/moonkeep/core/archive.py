"""A game that came as a zip file."""

import lzma
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder

MAX_FILES = 20_000
MAX_UNPACKED_BYTES = 1024 * 2**20
# What Russian Windows uses for the names in a zip that does not mark them as UTF-8.
NAME_ENCODING = "cp866"


class Unpacked(Folder):
    """The zip's one top folder, or else all of it, in a copy that lasts as long as this object."""

    def __init__(self, path: Path) -> None:
        self._copy = TemporaryDirectory(prefix="moonkeep-", ignore_cleanup_errors=True)
        root = Path(self._copy.name, path.stem)
        try:
            _unpack(path, root)
        except GameError:
            self._copy.cleanup()
            raise
        folders = [top for top in root.glob("*") if top.is_dir() and top.name != "__MACOSX"]
        wrapped = len(folders) == 1 and not any(root.glob("*.lua"))
        super().__init__(folders[0] if wrapped else root)


def _unpack(path: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(path, metadata_encoding=NAME_ENCODING) as archive:
            members = archive.infolist()
            if len(members) > MAX_FILES:
                raise GameError(f"{path.name} holds over {MAX_FILES:,} files, which is too many.")
            # zipfile reads no more than a member's stated size, and writes only inside the target.
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                megabytes = MAX_UNPACKED_BYTES // 2**20
                raise GameError(f"{path.name} unpacks to over {megabytes:,} MB, which is too much.")
            archive.extractall(target)
    except OSError as error:
        raise GameError(f"Cannot unpack {path.name}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError) as error:
        raise GameError(f"{path.name} is damaged or is no zip file. Download it again.") from error
    except RuntimeError as error:
        raise GameError(
            f"{path.name} has a password, or is packed in a way that Moonkeep cannot read. "
            "Unpack it yourself and play the folder."
        ) from error
