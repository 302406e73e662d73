"""The SDL that pygame has loaded, for the few calls that pygame lacks."""

import ctypes
import sys
from collections.abc import Callable
from typing import Any

import pygame


def function(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    """One of SDL's or of its mixer's, with the ctypes of its result and its arguments."""
    # Windows knows a loaded library by name. The others look through a module's own libraries.
    dll = "SDL2_mixer.dll" if name.startswith("Mix_") else "SDL2.dll"
    library = ctypes.CDLL(dll if sys.platform == "win32" else pygame.mixer_music.__file__)
    return ctypes.CFUNCTYPE(result, *arguments)((name, library))
