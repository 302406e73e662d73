"""Reads a picture's file as a viewer would: for the window, for screenshots and for `check`."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from moonkeep.core.errors import GameError

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
MAX_SIDE = 16_384
MAX_PIXELS = 4096 * 4096
# More than the largest picture takes with no compression at all.
MAX_FILE_BYTES = 10 * MAX_PIXELS
_DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, struct.error)
_PNG, _JPEG, _JPEG_END = b"\x89PNG\r\n\x1a\n", b"\xff\xd8", b"\xff\xd9"
_PNG_PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")


def is_too_large(width: int, height: int) -> bool:
    return max(width, height) > MAX_SIDE or width * height > MAX_PIXELS


def read_picture(source: Path | BytesIO, file: str) -> Image.Image:
    """As RGBA, the right way up. Raises GameError, which calls it `file`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            if isinstance(source, Path) and source.stat().st_size > MAX_FILE_BYTES:
                raise Image.DecompressionBombError
            with suppress(*_DECODING_ERRORS):
                return _decode(source)
            data = source.read_bytes() if isinstance(source, Path) else source.getvalue()
            return _decode(BytesIO(_mended(data)))
    except Image.DecompressionBombError as error:
        raise GameError(
            f'The picture "{file}" is too large. The most is {MAX_SIDE:,} pixels a side, '
            f"and {MAX_PIXELS:,} in all."
        ) from error
    except _DECODING_ERRORS as error:
        cause = getattr(error, "strerror", None)
        damaged = f"is damaged, or is none of {', '.join(FORMATS)}"
        raise GameError(
            f'The picture "{file}" {f"cannot be read: {cause}" if cause else damaged}.'
        ) from error


def _decode(source: Path | BytesIO) -> Image.Image:
    with Image.open(source, formats=FORMATS) as image:
        if is_too_large(*image.size):
            raise Image.DecompressionBombError
        image.load()
        with suppress(TypeError, *_DECODING_ERRORS):  # a viewer passes over spoilt EXIF
            ImageOps.exif_transpose(image, in_place=True)
        return _in_srgb(image).convert("RGBA")


def _mended(data: bytes) -> bytes:
    """Without what Pillow refuses and viewers ignore: a PNG's notes, or a JPEG's missing end."""
    if data.startswith(_JPEG):
        return data + _JPEG_END
    if not data.startswith(_PNG):
        return data
    kept, start = [_PNG], len(_PNG)
    while start + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        if kind in _PNG_PIXEL_CHUNKS:
            kept.append(data[start : start + length + 12])
        start += length + 12
    return b"".join(kept)


def _in_srgb(image: Image.Image) -> Image.Image:
    """With 8 bits a channel."""
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        if "transparency" in image.info:
            image.info["transparency"] >>= 8
        return image.point(lambda level: level / 256).convert("L")
    if image.mode in ("RGB", "RGBA", "CMYK") and image.info.get("icc_profile"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError):
            profile = ImageCms.ImageCmsProfile(BytesIO(image.info["icc_profile"]))
            if "sRGB" not in ImageCms.getProfileDescription(profile):
                srgb, mode = ImageCms.createProfile("sRGB"), image.mode.replace("CMYK", "RGB")
                return ImageCms.profileToProfile(image, profile, srgb, outputMode=mode) or image
    return image
