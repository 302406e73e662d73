"""Gives a 64-bit Windows program a game's icon, name and version.

The layouts are those of Microsoft's "PE Format" and "Resource File Formats".
"""

import re
import struct
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from PIL.Image import Image

_ICON, _ICON_GROUP, _VERSION, _MANIFEST = 3, 14, 16, 24
_ENGLISH, _UNICODE = 0x0409, 1200
_READABLE_DATA, _IS_FOLDER = 0x40000040, 0x80000000
# Without it, Windows would take the program for an old one, and limit the length of its paths.
MANIFEST = b"""<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
<trustInfo xmlns="urn:schemas-microsoft-com:asm.v3"><security><requestedPrivileges>
<requestedExecutionLevel level="asInvoker" uiAccess="false"/>
</requestedPrivileges></security></trustInfo>
<compatibility xmlns="urn:schemas-microsoft-com:compatibility.v1"><application>
<supportedOS Id="{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}"/>
</application></compatibility>
<application xmlns="urn:schemas-microsoft-com:asm.v3"><windowsSettings>
<longPathAware xmlns="http://schemas.microsoft.com/SMI/2016/WindowsSettings">true</longPathAware>
</windowsSettings></application>
</assembly>"""


def branded(program: bytes, title: str, version: str, icon: Image) -> bytes:
    """With one more section, whose resources stand in for those that it had."""
    images, group = _icons(icon)
    resources = {
        _ICON: images,
        _ICON_GROUP: {1: group},
        _VERSION: {1: _version(title, version)},
        _MANIFEST: {1: MANIFEST},
    }
    (header,) = struct.unpack_from("<I", program, 0x3C)
    count, optional_size = struct.unpack_from("<H12xH", program, header + 6)
    optional = header + 24
    page, block, address = struct.unpack_from("<II16xI", program, optional + 32)
    section = _directory(resources, address)
    result = bytearray(_padded(program, block))
    place = (len(section), address, len(_padded(section, block)), len(result))
    entry = optional + optional_size + 40 * count
    struct.pack_into("<8s4I12xI", result, entry, b".brand", *place, _READABLE_DATA)
    struct.pack_into("<H", result, header + 6, count + 1)
    struct.pack_into("<I", result, optional + 56, address + len(_padded(section, page)))
    struct.pack_into("<I", result, optional + 64, 0)  # no checksum
    struct.pack_into("<II", result, optional + 128, address, len(section))
    struct.pack_into("<II", result, optional + 144, 0, 0)  # no signature
    return bytes(result) + _padded(section, block)


def _padded(data: bytes, multiple: int = 4) -> bytes:
    return data + bytes(-len(data) % multiple)


def _directory(resources: Mapping[int, Mapping[int, bytes]], address: int) -> bytes:
    """A tree of three levels: the type, the number, the language."""
    section = bytearray()

    def add(node: Any) -> int:
        start = len(section)
        if isinstance(node, bytes):
            section.extend(struct.pack("<II8x", address + start + 16, len(node)) + _padded(node, 8))
            return start
        section.extend(struct.pack("<14xH", len(node)) + bytes(8 * len(node)))
        for index, (key, child) in enumerate(sorted(node.items())):
            offset = add(child)
            struct.pack_into("<II", section, start + 16 + 8 * index, key, offset)
        return start | _IS_FOLDER

    add({kind: {n: {_ENGLISH: it} for n, it in of.items()} for kind, of in resources.items()})
    return bytes(section)


def _icons(icon: Image) -> tuple[dict[int, bytes], bytes]:
    """An .ico file's pictures, and its table with their numbers in place of their offsets."""
    icon.save(file := BytesIO(), "ICO")
    data, images = file.getvalue(), {}
    group = data[:6]
    for number in range(1, int.from_bytes(data[4:6], "little") + 1):
        shape, length, start = struct.unpack_from("<8sII", data, 6 + 16 * (number - 1))
        images[number] = data[start : start + length]
        group += struct.pack("<8sIH", shape, length, number)
    return images, group


def _version(title: str, version: str) -> bytes:
    numbers = [min(int(digits[:6]), 0xFFFF) for digits in re.findall("[0-9]+", version)]
    major, minor, patch, build = [*numbers, 0, 0, 0, 0][:4]
    fixed = struct.pack("<II", 0xFEEF04BD, 0x10000)
    fixed += 2 * struct.pack("<4H", minor, major, build, patch)  # the file's and the product's
    fixed += struct.pack("<4I12x", 0x3F, 0, 0x40004, 1)  # an application for Windows NT
    texts = {
        "FileDescription": title,
        "FileVersion": version,
        "ProductName": title,
        "ProductVersion": version,
    }
    strings = (_block(key, _wide(text[:200]), is_text=True) for key, text in texts.items())
    table = _block(f"{_ENGLISH:04X}{_UNICODE:04X}", b"", *strings)
    language = _block("Translation", struct.pack("<HH", _ENGLISH, _UNICODE))
    parts = _block("StringFileInfo", b"", table), _block("VarFileInfo", b"", language)
    return _block("VS_VERSION_INFO", fixed, *parts)


def _block(key: str, value: bytes, *children: bytes, is_text: bool = False) -> bytes:
    head = struct.pack("<2xHH", len(value) // (2 if is_text else 1), is_text or not value)
    block = _padded(head + _wide(key)) + value
    for child in children:
        block = _padded(block) + child
    return struct.pack("<H", len(block)) + block[2:]


def _wide(text: str) -> bytes:
    return f"{text}\0".encode("utf-16-le")
