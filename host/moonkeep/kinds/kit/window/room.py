"""Draws a shot: the room, its panels and their figures, as pictures or the cards that stand in."""

import math

import pygame

from moonkeep.drawing.theme import Colour
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Polygon, Size
from moonkeep.kinds.kit.placing import Drawn, Layer, Placed
from moonkeep.kinds.kit.view import Figure, Room
from moonkeep.kinds.kit.window.frame import Frame, clear_of


def draw_room(frame: Frame, hovered: Figure | None) -> None:
    """Leaves out what lies behind a nearer layer, which is much of a room that has several."""
    whole, parts = frame.surface.get_clip(), []
    seen = whole
    for placed in reversed(frame.shot.placed):
        parts.append((placed, seen))
        seen = _left_by(frame, placed.drawn, seen) if placed.drawn else seen
    with frame.clipped(seen):
        for background in frame.shot.backdrops:
            _draw_picture(frame, background)
    for placed, part in reversed(parts):
        frame.surface.set_clip(part)
        _draw_figure(frame, placed, placed.figure is hovered)
    frame.surface.set_clip(whole)


def _left_by(frame: Frame, drawn: Drawn, seen: pygame.Rect) -> pygame.Rect:
    """`seen`, without any band along its bottom that the picture hides."""
    style = drawn.style
    if drawn.box.width < frame.size[0] or style.rotation or style.mask or style.wash[3] < 255:
        return seen
    rect = frame.to_rect(drawn.box)
    if rect.left > seen.left or rect.right < seen.right or rect.bottom < seen.bottom:
        return seen
    solid = rect.top + math.ceil(rect.height * frame.tiles.pictures.solid_from(drawn.cel))
    return seen.move_to(height=max(0, min(solid + 2, seen.bottom) - seen.top))


def draw_layer(frame: Frame, layer: Layer, hovered: Figure | None) -> None:
    if layer.panel.is_closeup:
        frame.box(frame.rect, frame.theme.background, alpha=layout.DIMMING)
    if layer.background:
        _draw_picture(frame, layer.background)
    elif layer.box:
        _draw_plate(frame, layer, frame.to_rect(layer.box))
    for placed in layer.placed:
        _draw_figure(frame, placed, placed.figure is hovered)


def draw_words(frame: Frame, room: Room, size: Size) -> None:
    """In place of a background."""
    box = frame.to_rect(layout.words_box(size))
    box = box.inflate(-box.width // 6, 0)
    title = frame.paragraph(room.label, 40, frame.theme.accent, (box.width, box.height // 3))
    under = frame.blit(title, midtop=box.midtop).bottom + frame.px(6)
    space = box.width, box.bottom - under
    words = frame.paragraph(room.look or "", 24, frame.theme.text, space)
    frame.blit(words, midtop=(box.centerx, under))


def draw_hotspots(frame: Frame) -> None:
    """A marker and a name on everything that can be clicked and has no words on it already."""
    spots = []
    for placed in frame.shot.hotspots:
        seen = frame.to_rect(placed.hotspot).clip(frame.rect)
        centre = frame.to_window(placed.shape.centre)
        if (
            seen
            and placed.figure.ref != frame.shot.player
            and not (placed.card or placed.figure.text)
        ):
            marker = pygame.Rect(0, 0, frame.px(18), frame.px(18))
            marker.center = centre if isinstance(placed.shape, Polygon) else seen.center
            spots.append((placed.figure, marker))
    taken = [marker for _, marker in spots]
    for figure, marker in spots:
        colour = frame.theme.good if figure.exit else frame.theme.accent
        frame.marker(marker.center, colour)
        font = frame.font(18)
        name = font.shorten(figure.label, frame.px(300))
        tag = frame.tag(name, font, (frame.px(16), frame.px(4)), midtop=marker.midbottom)
        taken.append(tag := clear_of(tag, taken, frame.rect))
        frame.plate(tag)
        frame.write(name, font, colour, center=tag.center)


def _draw_plate(frame: Frame, layer: Layer, rect: pygame.Rect) -> None:
    """In place of a close-up's background: its name and its words, above its figures."""
    frame.panel(rect, frame.px(14))
    floor = min((frame.to_rect(one.box).top for one in layer.placed), default=rect.bottom)
    top, width = rect.top + frame.px(14), rect.width - frame.px(110)
    space = width, min(floor - top, round(frame.rect.height * layout.TITLE_HEIGHT))
    if space[1] < frame.px(20):
        return
    title = frame.paragraph(layer.panel.label, 32, frame.theme.accent, space)
    top = frame.blit(title, midtop=(rect.centerx, top)).bottom + frame.px(6)
    if layer.panel.look and floor - top > frame.px(20):
        words = frame.paragraph(layer.panel.look, 22, frame.theme.text, (width, floor - top))
        frame.blit(words, midtop=(rect.centerx, top))


def _draw_picture(frame: Frame, drawn: Drawn) -> None:
    frame.tiles.draw(
        frame.surface, drawn.cel, frame.to_rect(drawn.box), drawn.style, drawn.changing
    )


def _draw_figure(frame: Frame, placed: Placed, hovered: bool) -> None:
    figure, theme = placed.figure, frame.theme
    if not placed.opacity:
        return
    if placed.drawn:
        _draw_picture(frame, placed.drawn)
    elif placed.card:
        _draw_card(frame, placed, frame.to_rect(placed.box), hovered)
    if figure.text:
        rect = frame.to_rect(placed.hotspot)
        if hovered and not placed.card:
            frame.box(rect, figure.color or theme.accent, frame.px(8), outline=frame.px(2))
        _write_in(
            frame, rect, figure.text, layout.TEXT_SIZE, figure.color or theme.text, placed.opacity
        )
    elif placed.card and figure.text is None:
        label = figure.label + (" →" if figure.exit else "")
        _write_in(frame, frame.to_rect(placed.box), label, 22, theme.text)


def _draw_card(frame: Frame, placed: Placed, rect: pygame.Rect, hovered: bool) -> None:
    fill = frame.theme.ground(placed.card) if placed.card else frame.theme.raised
    radius = frame.px(10)
    edge, alpha = (frame.theme.accent, 255) if hovered else (frame.theme.text, 50)
    if isinstance(placed.shape, Polygon) and len(placed.shape.corners) > 2:
        corners = [frame.to_window(corner) for corner in placed.shape.corners]
        pygame.draw.polygon(frame.surface, fill, corners)
        pygame.draw.aalines(frame.surface, edge if hovered else frame.theme.faint, True, corners)
        return
    frame.box(rect, fill, radius, alpha=round(255 * placed.opacity))
    if not placed.figure.scenery:
        frame.box(rect, edge, radius, alpha=alpha, outline=frame.px(2))


def _write_in(
    frame: Frame, rect: pygame.Rect, text: str, size: int, colour: Colour, opacity: float = 1
) -> None:
    space = max(1, rect.width - frame.px(14)), rect.height
    words = frame.paragraph(text, size, colour, space)
    if opacity < 1:
        words = words.copy()
        words.set_alpha(round(255 * opacity))
    frame.blit(words, center=rect.center)
