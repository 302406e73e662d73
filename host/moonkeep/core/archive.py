"""A game that came as a zip file."""

import lzma
import re
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from moonkeep.core.errors import GameError

MAX_FILES = 20_000
MAX_UNPACKED_BYTES = 1024 * 2**20
# A zip need not say how its names are encoded. Windows uses the DOS code page of its language.
NAME_ENCODINGS = ("utf-8", "cp437", "cp866", "cp850", "cp852", "cp932", "gbk")
NAMES_COMPARED, BYTES_COMPARED = 50, 2**22
_UTF8_FLAG = 0x800


class Unpacked:
    """A copy of what the zip at `path` holds, which lasts as long as this object."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._copy = TemporaryDirectory(prefix="moonkeep-", ignore_cleanup_errors=True)
        # A port may look for modules two folders above its own.
        self.root = Path(self._copy.name, "unpacked", path.stem.strip(". ") or "game").resolve()
        try:
            _unpack(path, self.root)
        except BaseException:
            self.remove()
            raise

    def remove(self) -> None:
        self._copy.cleanup()

    def top(self) -> Path:
        """All that it holds, without the folders that only wrap it."""
        top = self.root
        while len(inside := list(top.glob("[!.]*"))) == 1 and inside[0].is_dir():
            top = inside[0]
        return top


def _unpack(path: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_FILES:
                raise GameError(f"{path.name} holds over {MAX_FILES:,} files, which is too many.")
            # zipfile reads no more than a member's stated size, and writes only inside the target.
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                megabytes = MAX_UNPACKED_BYTES // 2**20
                raise GameError(f"{path.name} unpacks to over {megabytes:,} MB, which is too much.")
            _mend_names(archive)
            archive.extractall(target, [it for it in members if not _is_finder_data(it.filename)])
    except OSError as error:
        raise GameError(f"Cannot unpack {path.name}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError) as error:
        raise GameError(f"{path.name} is damaged or is no zip file. Download it again.") from error
    except RuntimeError as error:
        raise GameError(
            f"{path.name} has a password, or is packed in a way that Moonkeep cannot read. "
            "Unpack it yourself and play the folder."
        ) from error


def _is_finder_data(name: str) -> bool:
    return any(part == "__MACOSX" or part.startswith("._") for part in name.split("/"))


def _mend_names(archive: zipfile.ZipFile) -> None:
    # zipfile has read them as cp437, which gives back every byte.
    unmarked = {
        member: member.orig_filename.encode("cp437")
        for member in archive.infolist()
        if not (member.flag_bits & _UTF8_FLAG or member.orig_filename.isascii())
    }
    if unmarked:
        encoding = _encoding_of(list(unmarked.values()), _code_in(archive))
        for member, name in unmarked.items():
            member.filename = name.decode(encoding)
    for member in archive.infolist():
        member.filename = member.filename.replace("\\", "/")


def _code_in(archive: zipfile.ZipFile) -> str:
    code = bytearray()
    for member in archive.infolist():
        if member.filename.lower().endswith((".lua", ".toml")) and len(code) < BYTES_COMPARED:
            with archive.open(member) as file:
                code += file.read(BYTES_COMPARED - len(code))
    return unicodedata.normalize("NFC", code.decode(errors="replace"))


def _encoding_of(names: list[bytes], code: str) -> str:
    """The one that gives the names which the game's code uses, or else the most likely words."""
    readings: dict[str, str] = {}
    for encoding in NAME_ENCODINGS:
        with suppress(UnicodeDecodeError):
            readings[encoding] = unicodedata.normalize("NFC", b"/".join(names).decode(encoding))

    # Western words have a few accents among plain letters, and Russian ones no plain letter.
    runs = re.findall(rb"[a-zA-Z]?[\x80-\xff]+[a-zA-Z]?", b"/".join(names))
    likely = "cp437" if 2 * sum(min(run) < 0x80 for run in runs) > len(runs) else "cp866"

    def fit(encoding: str) -> tuple[int, bool, bool]:
        stems = dict.fromkeys(
            part.partition(".")[0] for part in re.split(r"[/\\]", readings[encoding])
        )
        foreign = [stem for stem in stems if not stem.isascii()][:NAMES_COMPARED]
        return sum(stem in code for stem in foreign), encoding == "utf-8", encoding == likely

    return max(readings, key=fit)
