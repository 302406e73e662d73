"""Tells a player of a failure when the game has no window to tell it in."""

import pygame

from moonkeep.drawing.theme import Theme
from moonkeep.drawing.typesetting import Font
from moonkeep.ui.canvas import Canvas

WIDTH, MARGIN, BUTTON = 640, 28, (96, 36)
_DISMISSING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_ESCAPE)


def show_message(title: str, text: str) -> None:
    """Returns once it is dismissed. Raises pygame.error if there is no display."""
    pygame.display.init()
    if pygame.display.get_driver() in ("x11", "wayland"):
        # SDL's own needs zenity or X's old fonts, and many desktops have neither.
        _draw_box(title, text)
    elif pygame.display.get_driver() in ("cocoa", "windows"):
        pygame.display.message_box(title, text, "error")


def _draw_box(title: str, text: str) -> None:
    font, theme = Font(17), Theme()
    lines = [it for line in text.splitlines() for it in font.wrap(line, WIDTH - 2 * MARGIN) or [""]]
    window = pygame.Window(title, (WIDTH, len(lines) * font.height + BUTTON[1] + 3 * MARGIN))
    while True:
        canvas = Canvas(window.get_surface(), theme)
        canvas.surface.fill(theme.panel)
        below = canvas.write_lines(lines, font, theme.text, MARGIN, MARGIN)
        button = pygame.Rect((0, 0), BUTTON).move_to(topright=(WIDTH - MARGIN, below + MARGIN))
        canvas.box(button, theme.accent, radius=6)
        canvas.write("OK", font, theme.panel, center=button.center)
        window.flip()
        event = pygame.event.wait()
        if (
            event.type in (pygame.QUIT, pygame.WINDOWCLOSE)
            or (event.type == pygame.KEYDOWN and event.key in _DISMISSING_KEYS)
            or (event.type == pygame.MOUSEBUTTONUP and button.collidepoint(event.pos))
        ):
            return
