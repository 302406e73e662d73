"""Draws a shot: the room and everything in it, as pictures or as the cards that stand in."""

import pygame

from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Box, Size
from moonkeep.kinds.kit.shot import Placed, Shot
from moonkeep.kinds.kit.view import Figure, Room
from moonkeep.kinds.kit.window import parts
from moonkeep.kinds.kit.window.pictures import Pictures
from moonkeep.kinds.kit.window.viewport import Viewport
from moonkeep.ui import paint, theme


def draw_room(
    surface: pygame.Surface,
    viewport: Viewport,
    pictures: Pictures,
    shot: Shot,
    hovered: Figure | None,
) -> None:
    if shot.background and (picture := pictures.art.picture(shot.background)):
        whole = viewport.to_rect(Box(0, 0, *picture.size), shot.camera)
        pictures.draw(surface, shot.background, whole)
    for placed in shot.placed:
        rect = viewport.to_rect(placed.box, shot.camera)
        if placed.cel:
            pictures.draw(surface, placed.cel, rect)
        elif placed.card:
            _draw_card(surface, viewport, placed, rect, placed.figure is hovered)


def draw_words(surface: pygame.Surface, viewport: Viewport, room: Room, size: Size) -> None:
    """In place of a background."""
    box = viewport.to_rect(layout.words_box(size))
    box = box.inflate(-box.width // 6, 0)
    title = parts.paragraph(
        room.label, viewport.font(40), theme.ACCENT, (box.width, box.height // 3)
    )
    under = surface.blit(title, title.get_rect(midtop=box.midtop)).bottom + viewport.px(6)
    space = box.width, box.bottom - under
    words = parts.paragraph(room.look or "", viewport.font(24), theme.TEXT, space)
    surface.blit(words, words.get_rect(midtop=(box.centerx, under)))


def draw_hotspots(surface: pygame.Surface, viewport: Viewport, shot: Shot) -> None:
    """A marker and a name on everything that can be clicked and is not already a named card."""
    spots = []
    for placed in shot.hotspots:
        seen = viewport.to_rect(placed.hotspot, shot.camera).clip(viewport.rect)
        if seen and placed.figure.kind != "player" and not placed.card:
            marker = pygame.Rect(0, 0, viewport.px(18), viewport.px(18)).move_to(center=seen.center)
            spots.append((placed.figure, marker))
    taken = [marker for _, marker in spots]
    for figure, marker in spots:
        colour = theme.GOOD if "go" in figure.verbs else theme.ACCENT
        parts.marker(surface, viewport, marker.center, colour)
        font = viewport.font(18)
        name = font.render(font.shorten(figure.label, viewport.px(300)), colour)
        tag = (
            name.get_rect()
            .inflate(viewport.px(16), viewport.px(4))
            .move_to(midtop=marker.midbottom)
        )
        taken.append(tag := parts.clear_of(tag, taken, viewport.rect))
        parts.plate(surface, viewport, tag)
        surface.blit(name, name.get_rect(center=tag.center))


def _draw_card(
    surface: pygame.Surface, viewport: Viewport, placed: Placed, rect: pygame.Rect, hovered: bool
) -> None:
    radius, (edge, alpha) = viewport.px(10), (theme.ACCENT, 255) if hovered else (theme.TEXT, 50)
    paint.box(surface, rect, placed.card or theme.RAISED, radius)
    paint.box(surface, rect, edge, radius, alpha=alpha, outline=viewport.px(2))
    label = placed.figure.label + (" →" if "go" in placed.figure.verbs else "")
    space = max(1, rect.width - viewport.px(14)), rect.height
    words = parts.paragraph(label, viewport.font(22), theme.TEXT, space)
    surface.blit(words, words.get_rect(center=rect.center))
