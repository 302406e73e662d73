"""Pictures as cameras, editors and sloppy tools really write them."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.drawing import decoding
from moonkeep.drawing.cache import Cache
from moonkeep.drawing.pictures import Cel, Pictures

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def flag():
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", (32, 16), RED)
    picture.paste(BLUE, (16, 0, 32, 16))
    return picture


def saved(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def with_chunk(kind, data, checksum=None):
    png, header = saved(flag(), "PNG"), 33
    checksum = zlib.crc32(kind + data) if checksum is None else checksum
    chunk = struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
    return png[:header] + chunk + png[header:]


def turned(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(flag().rotate(90, expand=True), kind, exif=exif)


FLAGS = {
    "turned JPEG": lambda: turned("JPEG"),
    "turned PNG": lambda: turned("PNG"),
    "turned WebP": lambda: turned("WEBP"),
    "spoilt EXIF": lambda: saved(flag(), "JPEG", exif=b"Exif\0\0not TIFF at all"),
    "large XMP": lambda: with_chunk(
        b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(b" " * 2**21)
    ),
    "bad text checksum": lambda: with_chunk(b"tEXt", b"Title\0Flag", checksum=1),
    "spoilt profile": lambda: saved(flag(), "PNG", icc_profile=b"no profile"),
    "no end of PNG": lambda: saved(flag(), "PNG")[:-12],
    "no end of JPEG": lambda: saved(flag(), "JPEG")[:-2],
    "no end of progressive JPEG": lambda: saved(flag(), "JPEG", progressive=True)[:-2],
    "CMYK": lambda: saved(flag().convert("CMYK"), "JPEG"),
    "animated WebP": lambda: saved(
        flag(), "WEBP", save_all=True, append_images=[Image.new("RGB", (32, 16))]
    ),
}


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "picture.png").write_bytes(data)
        loaded = Pictures(Folder(tmp_path))
        return loaded.get(Cel("picture.png")) or loaded.problems["picture.png"]

    return read


@pytest.mark.parametrize("name", FLAGS)
def test_a_picture_is_read_as_a_viewer_shows_it(read, name):
    picture = read(FLAGS[name]())
    assert picture.size == (32, 16)
    assert picture.getpixel((4, 4)) == pytest.approx(RED, abs=12)
    assert picture.getpixel((28, 4)) == pytest.approx(BLUE, abs=12)


def test_16_bit_grey_keeps_its_shades_and_its_clear_colour(read):
    grey = Image.frombytes("I;16", (3, 1), struct.pack("<3H", 0x4000, 0xFFFF, 0x8000))
    picture = read(saved(grey, "PNG", transparency=0x8000))
    shades = [picture.getpixel((x, 0)) for x in range(3)]
    assert shades == [(64, 64, 64, 255), (255, 255, 255, 255), (128, 128, 128, 0)]


def test_a_picture_that_is_too_large_is_refused_by_its_header_alone(read):
    header = saved(Image.new("1", (5000, 5000)), "PNG")[:100]
    assert "too large" in read(header)


def test_a_file_that_cannot_be_opened_is_not_called_damaged(tmp_path):
    with pytest.raises(GameError, match="cannot be read"):
        decoding.read_picture(tmp_path, "folder.png")


def test_a_cache_drops_the_oldest_by_size_but_nothing_in_use():
    cache = Cache(25_000, len)
    for key in "abcd":
        cache.get(key, lambda: bytes(10_000))
    cache.trim()
    assert all(key in cache for key in "abcd")
    cache.get("a", bytes)
    cache.trim()
    assert [key for key in "abcd" if key in cache] == ["a", "d"]
