"""Reads a sound's file: for the window and for `check`. The mixer must be open."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes import c_char_p, c_double, c_int, c_void_p
from pathlib import Path

import pygame

from moonkeep.core.errors import GameError
from moonkeep.ui import sdl

MAX_MINUTES = 10
RATE = 44_100
# SDL silences the mixer while it decodes anything but WAV, for about 1% of the sound's length.
LONGEST_DECODED_HERE = 4
_DECODERS = 0x01 | 0x02 | 0x08 | 0x10 | 0x40  # FLAC, modules, MP3, Vorbis and Opus
_CONVERT_TO_WAV = """
import sys, wave, pygame
pygame.mixer.init(int(sys.argv[3]), -16, 2)
with wave.open(sys.argv[2], "wb") as wav:
    wav.setparams((2, 2, int(sys.argv[3]), 0, "NONE", ""))
    wav.writeframes(pygame.mixer.Sound(sys.argv[1]))
"""


def open_mixer() -> None:
    pygame.mixer.init(RATE)
    # SDL would load each decoder on first use, which is not safe from two threads at once.
    sdl.function("Mix_Init", c_int, c_int)(_DECODERS)


@contextmanager
def silent_mixer() -> Iterator[None]:
    """For a tool that reads sounds and plays none."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    open_mixer()
    try:
        yield
    finally:
        pygame.mixer.quit()


def unplayable(name: str) -> GameError:
    return GameError(f'The sound "{name}" is damaged, or is not WAV, Ogg, MP3, FLAC or a module.')


def unreadable(name: str, error: OSError) -> GameError:
    return GameError(f'The sound "{name}" cannot be read: {error.strerror}.')


def length_of(path: Path, name: str) -> float:
    """In seconds, from its header, whatever its extension says. Raises GameError."""
    open_file = sdl.function("SDL_RWFromFile", c_void_p, c_char_p, c_char_p)
    load = sdl.function("Mix_LoadMUS_RW", c_void_p, c_void_p, c_int)
    load_by_extension = sdl.function("Mix_LoadMUS", c_void_p, c_char_p)
    file = os.fsencode(path)
    if not (music := load(open_file(file, b"rb"), True) or load_by_extension(file)):
        try:
            path.open("rb").close()
        except OSError as error:
            raise unreadable(name, error) from error
        raise unplayable(name)
    seconds: float = sdl.function("Mix_MusicDuration", c_double, c_void_p)(music)
    sdl.function("Mix_FreeMusic", None, c_void_p)(music)
    return seconds


def refuse_if_too_long(seconds: float, name: str) -> None:
    if seconds > 60 * MAX_MINUTES:
        raise GameError(
            f'The sound "{name}" is too long. The most is {MAX_MINUTES} minutes, '
            "unless it is played as music."
        )


def read_sound(path: Path, name: str, closing: threading.Event) -> pygame.mixer.Sound:
    """It may take seconds, and holds up neither the mixer nor another thread. Raises GameError."""
    seconds = length_of(path, name)
    refuse_if_too_long(seconds, name)
    try:
        with path.open("rb") as file:
            is_wav = file.read(4) == b"RIFF"
        quick = is_wav or 0 < seconds <= LONGEST_DECODED_HERE
        sound = pygame.mixer.Sound(str(path)) if quick else _decode_apart(path, name, closing)
    except OSError as error:
        raise unreadable(name, error) from error
    except pygame.error as error:
        raise unplayable(name) from error
    refuse_if_too_long(sound.get_length(), name)  # a header may not know
    return sound


def _decode_apart(path: Path, name: str, closing: threading.Event) -> pygame.mixer.Sound:
    with tempfile.TemporaryDirectory(prefix="moonkeep-") as folder:
        wav, rate = str(Path(folder, "sound.wav")), str(RATE)
        with subprocess.Popen(
            [sys.executable, "-P", "-c", _CONVERT_TO_WAV, str(path), wav, rate],
            env=os.environ | {"SDL_AUDIODRIVER": "dummy"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as child:
            errors = b""
            while child.returncode is None:
                if closing.is_set():
                    child.kill()
                with suppress(subprocess.TimeoutExpired):
                    errors = child.communicate(timeout=0.05)[1]
        if child.returncode:
            cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
            raise GameError(f'The sound "{name}" could not be decoded. {cause}'.strip())
        return pygame.mixer.Sound(wav)
