"""What the shell asks of each kind of game's screen, and what it gives in return."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import pygame

from moonkeep.core.game import Game
from moonkeep.core.settings import Settings
from moonkeep.drawing.theme import Cursor, theme_of
from moonkeep.ui.audio import Audio
from moonkeep.ui.canvas import Canvas, forget_rendered
from moonkeep.ui.gamepad import button_for
from moonkeep.ui.input import Action, Input, key_for
from moonkeep.ui.runner import Runner, Update
from moonkeep.ui.self_voicing import SelfVoicing


class Context:
    """The menu changes `settings` in place, and a reload `game` and `theme`."""

    def __init__(
        self, game: Game, runner: Runner, settings: Settings, notify: Callable[[str], None]
    ) -> None:
        self.runner, self.settings, self.notify = runner, settings, notify
        self.using_gamepad = False
        self.adopt(game)
        self.audio = Audio(game.assets, settings, self.complain)
        self.voicing = SelfVoicing(settings, notify)

    def adopt(self, game: Game) -> None:
        self.game, self.theme = game, theme_of(game)
        forget_rendered()
        self._complaints: set[str] = set()
        for problem in self.theme.problems[:1]:
            more = " `moonkeep check` lists the rest." if self.theme.problems[1:] else ""
            self.complain(f"{problem}{more}")

    def key_for(self, action: Action) -> str | None:
        """What to press on the device that the player used last, if anything will do."""
        return button_for(action) if self.using_gamepad else key_for(action)

    def complain(self, problem: str) -> None:
        """Of a fault in the game's art or sound. Each is told once, and play goes on."""
        if problem not in self._complaints:
            self._complaints.add(problem)
            self.notify(problem)


class Screen(ABC):
    """Made once. Every call comes on the window's thread."""

    @abstractmethod
    def show(self, update: Update) -> None:
        """Comes before the first `draw`, and after every request that the game has answered."""

    @abstractmethod
    def handle(self, given: Input) -> bool:
        """Input while no menu is open. True if it was used: an unused "back" opens the menu."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Paints the whole canvas, whose size may differ from one call to the next."""

    def redraw_in(self) -> float | None:
        """Seconds until the picture changes by itself: 0 while it moves, None while it is still."""
        return None

    def is_speaking(self) -> bool:
        """Whether words are still being given, which the page of an ending must not cover."""
        return False

    def occupied(self) -> list[pygame.Rect] | None:
        """What a notice must not cover in the last picture. With None, the canvas makes room."""
        return None

    def menu_button(self) -> pygame.Rect | None:
        """Where the last picture had a button of its own for the menu, in place of the shell's."""
        return None

    def draws_pointer(self) -> bool:
        """Whether it draws its own, in place of the system's and the gamepad's."""
        return False

    def cursor(self) -> Cursor:
        """Which of the theme's suits what the pointer is on."""
        return "normal"

    def set_paused(self, paused: bool) -> None:  # noqa: B027 (most screens need not know)
        """The game's clock is about to stop, or has just started again."""

    def handle_first(self, given: Input) -> bool:
        """Input that counts under a menu too. True if it was used."""
        return False

    def holds_clock(self, failing: bool) -> bool:
        """Asked in every pass of the loop, with `failing` while the shell shows a script error."""
        return False


AddTools = Callable[[Context, Screen], Screen]
"""Puts the author's tools around a game's screen."""
