"""Decodes sounds, and holds up neither the mixer nor another thread."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import pygame
from pygame.mixer import Sound

from moonkeep.core.errors import GameError
from moonkeep.ui.sounds import RATE, length_of, refuse_if_too_long, unplayable, unreadable

# SDL silences the mixer while it decodes anything but WAV, for about 1% of the sound's length.
# So a longer sound is decoded in another process.
LONGEST_DECODED_HERE = 4
_CONVERT_TO_WAV = """
import json, os, sys, wave, pygame
pygame.mixer.init(int(sys.argv[1]), -16, 2)
source, target = json.load(sys.stdin)
with wave.open(target, "wb") as wav:
    wav.setparams((2, 2, int(sys.argv[1]), 0, "NONE", ""))
    wav.writeframes(pygame.mixer.Sound(source))
os._exit(0)  # closing the mixer would take as long again
"""


class Decoder:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._spare: subprocess.Popen[bytes] | None = None
        self._keeps_spare = self._closed = False

    def stand_by(self) -> None:
        """Keeps a process ready from now on. Starting one would make a voice late for its line."""
        with self._lock:
            self._keeps_spare = True
            if not (self._spare or self._closed):
                with suppress(OSError):  # `read` will try again, and say why it cannot
                    self._spare = _start()

    def read(self, path: Path, name: str) -> Sound:
        """It may take seconds. Raises GameError."""
        seconds = length_of(path, name)
        refuse_if_too_long(seconds, name)
        try:
            with path.open("rb") as file:
                is_wav = file.read(4) == b"RIFF"
            quick = is_wav or 0 < seconds <= LONGEST_DECODED_HERE
            sound = Sound(str(path)) if quick else self._decode_apart(path, name)
        except OSError as error:
            raise unreadable(name, error) from error
        except pygame.error as error:
            raise unplayable(name) from error
        refuse_if_too_long(sound.get_length(), name)  # a header may not know
        return sound

    def close(self) -> None:
        """A `read` that is under way gives up."""
        with self._lock:
            self._closed, spare, self._spare = True, self._spare, None
        if spare:
            spare.kill()
            spare.communicate()

    def _decode_apart(self, path: Path, name: str) -> Sound:
        with self._lock:
            spare, self._spare = self._spare, None
        with tempfile.TemporaryDirectory(prefix="moonkeep-") as folder:
            wav, errors = str(Path(folder, "sound.wav")), b""
            with spare or _start() as child:
                assert child.stdin
                child.stdin.write(json.dumps([str(path), wav]).encode())
                while child.returncode is None:
                    if self._closed:
                        child.kill()
                    with suppress(subprocess.TimeoutExpired):
                        errors = child.communicate(timeout=0.05)[1]
            if self._keeps_spare:
                self.stand_by()
            if child.returncode:
                cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
                raise GameError(f'The sound "{name}" could not be decoded. {cause}'.strip())
            return Sound(wav)


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _CONVERT_TO_WAV, str(RATE)],
        env=os.environ | {"SDL_AUDIODRIVER": "dummy"},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
