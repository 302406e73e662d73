"""The colours and fonts of everything that Moonkeep draws."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from moonkeep.core.errors import GameError
from moonkeep.core.game import Game
from moonkeep.drawing import fonts

Colour = tuple[int, int, int]
Tone = Literal["text", "dim", "good", "accent", "danger"]
"""What sort of news some words are, by the name of their colour in a Theme."""


@dataclass(frozen=True)
class Theme:
    background: Colour = (11, 14, 26)
    panel: Colour = (21, 26, 44)
    raised: Colour = (33, 40, 66)
    hover: Colour = (48, 58, 94)
    edge: Colour = (62, 72, 110)
    text: Colour = (236, 231, 218)
    dim: Colour = (154, 162, 190)
    faint: Colour = (96, 104, 136)
    accent: Colour = (244, 200, 108)
    danger: Colour = (240, 128, 116)
    good: Colour = (142, 212, 160)
    game_face: Path = fonts.REGULAR
    """Of the game's own words."""
    title_face: Path = fonts.BOLD
    menu_face: Path = fonts.REGULAR
    heading_face: Path = fonts.BOLD
    code_face: Path = fonts.MONO


def theme_of(game: Game) -> Theme:
    """Raises GameError if the game's font is missing or damaged."""
    name = game.manifest.font
    if name is None:
        return Theme()
    face = game.assets.asset(name)
    try:
        fonts.open_face(face, fonts.PROBE_SIZE)
    except OSError as error:
        why = (
            f"cannot be read: {error.strerror}"
            if error.errno
            else "is no TrueType or OpenType file"
        )
        raise GameError(f'game.toml: the font "{name}" {why}.') from error
    return Theme(game_face=face, title_face=face)
