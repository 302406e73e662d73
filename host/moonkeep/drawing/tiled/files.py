"""The files that a map names, none of which may lie outside the assets folder."""

import json
import posixpath
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree import ElementTree

from PIL import Image

from moonkeep.core.errors import GameError
from moonkeep.core.files import MAX_FILE_BYTES, Folder
from moonkeep.drawing.decoding import FORMATS, read_picture
from moonkeep.drawing.tiled.tmx import as_json

Json = dict[str, Any]


class MapFiles:
    """Names start from the assets folder."""

    def __init__(self, assets: Folder) -> None:
        self._assets = assets
        self._documents: dict[str, Json] = {}

    def beside(self, file: str, written: str) -> str:
        """The name of what `file` calls `written`, which must be there."""
        name = posixpath.normpath(
            posixpath.join(posixpath.dirname(file), written.replace("\\", "/"))
        )
        if PureWindowsPath(written).anchor or self._assets.locate(name) is None:
            raise GameError(
                f'"{written}" is outside the assets folder. '
                "Move it there, and choose it again in Tiled."
            )
        self.path(name)
        return name

    def path(self, name: str) -> Path:
        """No language has a map of its own, as play depends on its places."""
        return self._assets.source_asset(name)

    def read(self, name: str) -> bytes:
        try:
            if self.path(name).stat().st_size > MAX_FILE_BYTES:
                raise GameError(f'"{name}" is larger than {MAX_FILE_BYTES // 2**20} MB.')
            return self.path(name).read_bytes()
        except OSError as error:
            raise GameError(f'"{name}" cannot be read: {error.strerror}.') from error

    def document(self, name: str) -> Json:
        """A map, a tileset or a template, in the shape of Tiled's JSON."""
        if name not in self._documents:
            data, is_xml = self.read(name), name.lower().endswith((".tmx", ".tsx", ".tx", ".xml"))
            try:
                parsed = as_json(ElementTree.fromstring(data)) if is_xml else json.loads(data)
            except (ValueError, ElementTree.ParseError) as error:
                raise GameError(
                    f'"{name}" is damaged ({error}). Save it again in Tiled.'
                ) from error
            self._documents[name] = parsed
        return self._documents[name]

    def picture(self, name: str) -> Image.Image:
        return read_picture(self._assets.asset(name), name)

    def size_of(self, name: str) -> tuple[int, int]:
        """From a picture's header, since the text front never needs its pixels."""
        try:
            with Image.open(self.path(name), formats=FORMATS) as image:
                return image.size
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            return self.picture(name).size
