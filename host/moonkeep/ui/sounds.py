"""Reads a sound's file: for the window and for `check`. The mixer must be open."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_double, c_int, c_void_p
from pathlib import Path

import pygame

from moonkeep.core.errors import GameError
from moonkeep.ui import sdl

MAX_MINUTES = 10
RATE = 44_100
_DECODERS = 0x01 | 0x02 | 0x08 | 0x10 | 0x40  # FLAC, modules, MP3, Vorbis and Opus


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
