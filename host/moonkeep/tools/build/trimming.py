"""What a built game leaves out of Python and its libraries. Whatever is not named here stays."""

import importlib.util
import marshal
import re
import struct
import warnings
from collections.abc import Collection
from pathlib import PurePosixPath

from babel.core import get_global

from moonkeep.core.manifest import LUA_VERSIONS
from moonkeep.tools.build.targets import Files

# Windows 10 has ucrt. readline and ld are under the GPL, which must not reach an author's game.
_CONDA_PACKAGES = re.compile(
    r"_openmp_mutex|ca-certificates|icu|ld_impl_.*|libgcc.*|libgomp|libnsl|libpython|libsqlite"
    r"|libstdcxx.*|libxcrypt|ncurses|openssl|pip|readline|tk|tzdata|ucrt|vcomp.*"
)
_STANDARD_MODULES = re.compile(
    r"(config-.*|curses|dbm|distutils|ensurepip|idlelib|lib2to3|pydoc_data|site-packages|sqlite3"
    r"|test|tkinter|turtle|turtledemo|unittest|venv|wsgiref|xmlrpc"
    r"|_crypt|_ctypes_test|_curses.*|_g?dbm|_hashlib|_msi|_sqlite3|_ssl|_test.*|_tkinter|_?xx.*"
    r"|nis|readline)([./].*)?"
)
_LUAS = "|".join(version.replace(".", "") for version in LUA_VERSIONS)
_LIBRARY_FILES = re.compile(
    r"(.*/)?(tests?|docs?|examples|include|__pyinstaller)/.*|.*\.(pyi|pyx|pxd|c|h|lib|pdb)"
    r"|[^/]+\.data/.*|[^/]+\.dist-info/(?!METADATA$).*"
    r"|apsw/(sqlite_extra.*|fts.*|shell\.py)"
    r"|uharfbuzz/_harfbuzz_test\..*"
    rf"|lupa/lua(?!({_LUAS})\.).*"
    r"|PIL/_(avif|imagingtk)\..*"
    # Moonkeep draws all text, and Pillow decodes all pictures.
    r"|pygame/(_freetype|font|ftfont|freetype|imageext|pypm|midi)\..*"
    r"|pygame_gui/(?!data/[^/]+\.[ot]tf$).*"
)
_SHARED_LIBRARY = re.compile(r"(?i).*\.(dll|dylib)|(.*/)?lib[^/]*\.so(\.[\d.]+)?")
_LIBRARY_ENDING = re.compile(rb"\.(dll|dylib|so(\.\d+)*)")
_LOCALE = re.compile(r".*/babel/locale-data/([a-z]+)\w*\.dat")
FONT = re.compile(r"[\w-]+\.[ot]tf\b")


def wants_conda_package(name: str) -> bool:
    return not _CONDA_PACKAGES.fullmatch(name)


def wants_standard_file(name: str) -> bool:
    """`name` starts from the folder of the standard library, or of its extension modules."""
    return name.endswith((".py", ".so", ".pyd")) and not _STANDARD_MODULES.fullmatch(name)


def wants_library_file(name: str, fonts: Collection[str]) -> bool:
    own_name = PurePosixPath(name).name
    is_spare_font = name.startswith("pygame_gui/") and own_name not in fonts
    return not (_LIBRARY_FILES.fullmatch(name) or is_spare_font)


def with_locales_of(files: Files, codes: Collection[str]) -> Files:
    """Babel has 30 MB of locales, and play needs only the names of the languages on offer."""
    # Norwegian Bokmål, for one, inherits from a language with another code.
    parents = [get_global("parent_exceptions").get(code, "root") for code in codes]
    wanted = {code.partition("_")[0] for code in ["root", "en", *codes, *parents]}
    locales = {name: it[1] for name in files if (it := _LOCALE.fullmatch(name))}
    return {name: data for name, data in files.items() if locales.get(name, "root") in wanted}


def is_shared_library(name: str) -> bool:
    return bool(_SHARED_LIBRARY.fullmatch(name))


def without_unused_libraries(files: Files) -> Files:
    """Every format names the libraries that it loads, in plain text. Windows ignores the case."""
    unused = {name for name in files if is_shared_library(name)}
    users = [name for name in files if name not in unused]
    while users:
        text = files[users.pop()].lower()
        named = {text[max(0, it.end() - 99) : it.end()] for it in _LIBRARY_ENDING.finditer(text)}
        used = {name for name in unused if any(it.endswith(_own_name(name)) for it in named)}
        unused -= used
        users += used
    return {name: data for name, data in files.items() if name not in unused}


def _own_name(name: str) -> bytes:
    return name.rpartition("/")[2].lower().encode()


def compiled(files: Files) -> Files:
    """With bytecode in place of Python's source, since a game's folder may be read-only."""
    with warnings.catch_warnings(action="ignore"):
        return dict(
            (f"{name}c", _bytecode(name, data)) if name.endswith(".py") else (name, data)
            for name, data in files.items()
        )


def _bytecode(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=0)
    # The rest of the header describes a source file, and there is none to compare.
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def stripped(data: bytes) -> bytes:
    """Without what is never loaded: Linux's debugging symbols, and a Mac library's Intel half."""
    if data.startswith(b"\x7fELF\x02\x01"):
        (table,) = struct.unpack_from("<Q", data, 32)
        size, count = struct.unpack("<2H", data[54:58])
        segments = (struct.unpack_from("<8xQ16xQ", data, table + size * n) for n in range(count))
        end = max([table + size * count, *map(sum, segments)])
        # The zeros say that there is no table of sections.
        return data[:40] + bytes(8) + data[48:60] + bytes(4) + data[64:end]
    if data.startswith(b"\xca\xfe\xba\xbe"):
        for number in range(int.from_bytes(data[4:8])):
            processor, start, length = struct.unpack_from(">I4xII", data, 8 + 20 * number)
            if processor == 0x0100000C:  # arm64. Each half has its own signature.
                return data[start : start + length]
    return data
