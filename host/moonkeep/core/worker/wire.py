"""A message is a list of byte strings: their count, their lengths, then the bytes."""

import struct
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import IO

GREETING = b"\0moonkeep worker\n"
"""The child's first words. What comes before them was printed by Python as it started."""
STUCK_STATUS = 124
"""The child's exit status when its watchdog ends it."""


def write_message(pipe: IO[bytes], parts: Sequence[bytes]) -> None:
    pipe.write(struct.pack(f"<{len(parts) + 1}I", len(parts), *map(len, parts)) + b"".join(parts))


def read_message(pipe: IO[bytes]) -> list[bytes]:
    """Raises EOFError once the other side has gone."""
    (count,) = struct.unpack("<I", _read(pipe, 4))
    lengths = struct.unpack(f"<{count}I", _read(pipe, 4 * count))
    body = _read(pipe, sum(lengths))
    return [body[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]


def _read(pipe: IO[bytes], size: int) -> bytes:
    data = pipe.read(size)
    if len(data) < size:
        raise EOFError
    return data
