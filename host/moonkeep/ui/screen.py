"""What the shell asks of each kind of game's screen, and what it gives in return."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import pygame

from moonkeep.core.game import Game
from moonkeep.core.settings import Settings
from moonkeep.drawing import fonts
from moonkeep.ui.audio import Audio
from moonkeep.ui.runner import Runner, Update


@dataclass(frozen=True)
class Context:
    game: Game
    runner: Runner
    settings: Settings
    """Changed in place by the menu, so read it when drawing."""
    audio: Audio
    notify: Callable[[str], None]
    """Shows a brief notice."""
    dev: bool
    face: Path = fonts.REGULAR
    """The font of the game's own words."""


class Screen(Protocol):
    """Made once, as `TheScreen(context)`. Every call comes on the window's thread."""

    def show(self, update: Update) -> None:
        """Comes before the first `draw`, and after every request that the game has answered."""

    def handle(self, event: pygame.Event) -> bool:
        """Input while no menu is open. True if it was used: an unused Escape opens the menu."""

    def draw(self, surface: pygame.Surface) -> None:
        """Paints the whole window, whose size may differ from one call to the next."""

    def redraw_in(self) -> float | None:
        """Seconds until the picture changes by itself: 0 while it moves, None while it is still."""

    def is_speaking(self) -> bool:
        """Whether words are still being given, which the page of an ending must not cover."""
