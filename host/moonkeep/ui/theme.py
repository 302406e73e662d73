"""The window's colours and proportions."""

import pygame

Colour = tuple[int, int, int]

NIGHT: Colour = (11, 14, 26)
PANEL: Colour = (21, 26, 44)
RAISED: Colour = (33, 40, 66)
HOVER: Colour = (48, 58, 94)
EDGE: Colour = (62, 72, 110)
TEXT: Colour = (236, 231, 218)
DIM: Colour = (154, 162, 190)
FAINT: Colour = (96, 104, 136)
ACCENT: Colour = (244, 200, 108)
DANGER: Colour = (240, 128, 116)
GOOD: Colour = (142, 212, 160)


def scale(size: tuple[int, int]) -> float:
    """What to multiply a length by that was chosen for a window of 1280 by 720."""
    return max(0.66, min(size[0] / 1280, size[1] / 720))


def menu_button(size: tuple[int, int]) -> pygame.Rect:
    """The top right corner, where the shell draws its button over every screen."""
    side, margin = round(40 * scale(size)), round(12 * scale(size))
    return pygame.Rect(size[0] - side - margin, margin, side, side)


def ending_bar(size: tuple[int, int]) -> pygame.Rect:
    """The strip that the shell covers once a game is over."""
    height = round(96 * scale(size))
    return pygame.Rect(0, size[1] - height, size[0], height)
