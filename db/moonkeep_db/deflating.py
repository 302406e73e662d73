"""Deflates the bundles of a very large save, whose cost is mostly that of writing its bytes.

Any other save stays plain JSON, which the sqlite3 shell can query. A deflated bundle is still an
array of rows: its one row is `["deflated", size, base64]`, where a real one has a name in quotes.
"""

import re
import zlib
from base64 import b64decode, b64encode

PLAIN_SAVE_BYTES = 1 << 20
PLAIN_BUNDLE_BYTES = 2048
# Bounds what a stranger's file can make a merge unpack.
MAX_RATIO = 20

_HEAD = re.compile(rb'\[\["deflated",\d+,"')
_TAIL = b'"]]'


def deflated(bundle: bytes, save_bytes: int) -> bytes:
    """The bundle as it is to be stored in a save whose bundles come to `save_bytes`."""
    if save_bytes <= PLAIN_SAVE_BYTES or len(bundle) <= PLAIN_BUNDLE_BYTES:
        return bundle
    # Rows repeat their neighbours, so small tables pack them as well as the usual, and sooner.
    stream = zlib.compressobj(level=1, wbits=12, memLevel=5)
    data = b64encode(stream.compress(bundle) + stream.flush())
    body = b'[["deflated",%d,"%s%s' % (len(bundle), data, _TAIL)
    return body if len(body) < len(bundle) < MAX_RATIO * len(body) else bundle


def inflated(body: bytes) -> bytes:
    """The JSON array of a stored bundle's rows. Raises ValueError."""
    if not (head := _HEAD.match(body)):
        return body
    stream = zlib.decompressobj()
    try:
        bundle = stream.decompress(b64decode(body[head.end() : -len(_TAIL)]), MAX_RATIO * len(body))
    except (zlib.error, ValueError):
        raise ValueError("a bundle of its rows is damaged") from None
    if not stream.eof:
        raise ValueError(f"a bundle of its rows is cut short, or grows over {MAX_RATIO} times")
    return bundle
