"""Draws a line in a box along the picture's top or foot, with its speaker's name and portrait."""

from collections.abc import Sequence

import pygame

from moonkeep.drawing.lines import is_right_to_left
from moonkeep.drawing.nine_slice import zoom_within
from moonkeep.drawing.styles import Style
from moonkeep.drawing.theme import Colour, Theme
from moonkeep.kinds.kit.motion import portrait_of
from moonkeep.kinds.kit.view import Line
from moonkeep.kinds.kit.window.frame import Frame, clear_of

TEXT_SIZE, NAME_SIZE = 26, 21
WIDEST, LEAST_LINES = 1000, 2
# Shares of the picture's height and width.
TALLEST_PORTRAIT, WIDEST_PORTRAIT = 0.42, 0.28


def draw_box(
    frame: Frame, line: Line, bounds: pygame.Rect, taken: Sequence[pygame.Rect], now: float
) -> pygame.Rect:
    """The player's portrait is on the left, and anyone else's faces it from the right."""
    theme, pad, scale = frame.theme, frame.px(18), frame.theme.speech.scale
    (cel, _), pictures = portrait_of(line, now), frame.tiles.pictures
    picture, face = pictures.get(cel) if cel else None, pygame.Rect()
    if picture:
        room = frame.rect.width * WIDEST_PORTRAIT, frame.rect.height * TALLEST_PORTRAIT
        zoom = zoom_within(frame.zoom, min(room[0] / picture.width, room[1] / picture.height))
        face.size = round(picture.width * zoom), round(picture.height * zoom)
    width = min(bounds.width, round(frame.px(WIDEST) * max(1, scale * frame.text_size)))
    across = max(1, width - 2 * pad - (face.width + pad if face else 0))
    name, name_font = frame.fitted(line.speaker or "", NAME_SIZE * scale, across)
    heading, size = name_font.height * bool(name), round(TEXT_SIZE * scale)
    space = across, max(1, bounds.height - heading - 2 * pad)
    ink = _readable(theme, theme.text if name else line.color or theme.text)
    words = frame.paragraph(line.text, size, ink, space, centred=False)
    least = min(LEAST_LINES * frame.font(size).height, space[1])
    # A tall portrait stands out of the box, so that the box hides little of the scene.
    height = max(heading + max(words.height, least), min(face.height, frame.px(150))) + 2 * pad
    edge = f"mid{theme.speech.place}"
    whole = pygame.Rect(0, 0, width, max(height, face.height + pad))
    whole = clear_of(whole.move_to(**{edge: getattr(bounds, edge)}), taken, bounds)
    rect = whole.move_to(height=height).move_to(**{edge: getattr(whole, edge)})
    if not frame.framed("speech", rect, pad - frame.px(4)):
        frame.box(rect, theme.panel, frame.px(12), alpha=240)
        frame.box(rect, theme.edge, frame.px(12), outline=frame.px(2))
    inner, is_left = rect.inflate(-2 * pad, -2 * pad), line.ref == frame.shot.player
    column = inner.move_to(width=across)
    if cel and face:
        face.midleft = inner.midleft
        if face.height > inner.height:
            setattr(face, theme.speech.place, getattr(inner, theme.speech.place))
        column.right, face.right = (
            (inner.right, face.right) if is_left else (column.right, inner.right)
        )
        frame.tiles.draw(
            frame.surface, cel, face, Style(smooth=not pictures.is_pixel_art(cel.file))
        )
    corner = "topright" if is_right_to_left(line.text) else "topleft"
    tint = _readable(theme, line.color or theme.accent)
    frame.write(name, name_font, tint, **{corner: getattr(column, corner)})
    frame.blit(words, **{corner: getattr(column.move(0, heading), corner)})
    frame.written.append(whole)
    return whole


def _readable(theme: Theme, colour: Colour) -> Colour:
    return (
        theme.on("speech", colour) if "speech" in theme.frames else theme.ink(colour, theme.panel)
    )
