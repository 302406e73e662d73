"""The system's window."""

import os
import sys

import pygame
from PIL.Image import Image

from moonkeep.core.errors import MoonkeepError

SMALLEST = (640, 400)
USUAL_SIZES = ((3200, 1800), (2560, 1440), (1920, 1080), (1280, 720), (960, 540), SMALLEST)
# Leaves room on the desktop for a title bar and a task bar.
DESKTOP_SHARE = 0.9
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")

_windows: list[pygame.Window] = []


class NoDisplayError(MoonkeepError):
    """There is nowhere to open a window."""


def open_window(title: str, icon: Image | None = None) -> pygame.Window:
    # SDL would look for one on Linux, and print its libraries' complaints.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise NoDisplayError("There is no display.")
    # An input method must show its own unfinished text and its candidates.
    os.environ.setdefault("SDL_IME_INTERNAL_EDITING", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    # Windows, and Wayland's stand-in for X, would stretch the picture on a high-density screen.
    if os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "wayland,x11")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    try:
        pygame.display.init()
        pygame.display.set_allow_screensaver(True)
        driver = pygame.display.get_driver()
        # With no display, SDL quietly takes a driver that shows nothing.
        if driver in _INVISIBLE_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", ""):
            raise NoDisplayError("There is no display.")
        if driver == "x11":
            # Shared memory is as fast for whole frames, and spares loading OpenGL.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = pygame.Window(
            _printable(title), _first_size(), resizable=True, allow_high_dpi=True
        )
        window.get_surface()
    except pygame.error as error:
        raise NoDisplayError(f"A window could not be opened: {str(error).rstrip('.')}.") from error
    _windows[:] = [window]
    window.minimum_size = SMALLEST
    if icon:
        window.set_icon(pygame.image.frombuffer(icon.tobytes(), icon.size, "RGBA"))
    pygame.key.start_text_input()
    pygame.key.set_repeat(400, 35)
    return window


def set_title(title: str) -> None:
    for window in _windows:
        if window.title != (name := _printable(title)):
            window.title = name


def _printable(title: str) -> str:
    return "".join(filter(str.isprintable, title))


def density() -> float:
    """Pixels to a point. We draw in pixels, but the system gives and takes places in points."""
    return next((window.get_surface().width / window.size[0] for window in _windows), 1)


def place_input_method(caret: pygame.Rect) -> None:
    pygame.key.set_text_input_rect([round(side / density()) for side in caret])


def set_fullscreen(window: pygame.Window, fullscreen: bool) -> None:
    if fullscreen:
        window.set_fullscreen(desktop=True)
    else:
        window.set_windowed()


def _first_size() -> tuple[int, int]:
    width, height = (side * DESKTOP_SHARE for side in pygame.display.get_desktop_sizes()[0])
    return next((size for size in USUAL_SIZES if size[0] <= width and size[1] <= height), SMALLEST)
