"""The look of everything that Moonkeep draws, and how a game's theme.toml changes it."""

from moonkeep.drawing.colours import Colour
from moonkeep.drawing.theme.model import Cursor, FrameRole, NineSlice, Picture, Problem, Theme, Tone
from moonkeep.drawing.theme.reading import theme_of

__all__ = [
    "Colour",
    "Cursor",
    "FrameRole",
    "NineSlice",
    "Picture",
    "Problem",
    "Theme",
    "Tone",
    "theme_of",
]
