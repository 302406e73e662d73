"""Draws a shot: the room and everything in it, as pictures or as the cards that stand in."""

import pygame

from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Box, Size
from moonkeep.kinds.kit.shot import Placed
from moonkeep.kinds.kit.view import Figure, Room
from moonkeep.kinds.kit.window.frame import Frame, clear_of


def draw_room(frame: Frame, hovered: Figure | None) -> None:
    if frame.shot.background and (picture := frame.tiles.pictures.get(frame.shot.background)):
        whole = frame.to_rect(Box(0, 0, *picture.size))
        frame.tiles.draw(frame.surface, frame.shot.background, whole)
    for placed in frame.shot.placed:
        rect = frame.to_rect(placed.box)
        if placed.cel:
            frame.tiles.draw(frame.surface, placed.cel, rect)
        elif placed.card:
            _draw_card(frame, placed, rect, placed.figure is hovered)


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
    """A marker and a name on everything that can be clicked and is not already a named card."""
    spots = []
    for placed in frame.shot.hotspots:
        seen = frame.to_rect(placed.hotspot).clip(frame.rect)
        if seen and placed.figure.kind != "player" and not placed.card:
            marker = pygame.Rect(0, 0, frame.px(18), frame.px(18)).move_to(center=seen.center)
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


def _draw_card(frame: Frame, placed: Placed, rect: pygame.Rect, hovered: bool) -> None:
    radius, (edge, alpha) = (
        frame.px(10),
        (frame.theme.accent, 255) if hovered else (frame.theme.text, 50),
    )
    frame.box(rect, placed.card or frame.theme.raised, radius)
    frame.box(rect, edge, radius, alpha=alpha, outline=frame.px(2))
    label = placed.figure.label + (" →" if placed.figure.exit else "")
    space = max(1, rect.width - frame.px(14)), rect.height
    words = frame.paragraph(label, 22, frame.theme.text, space)
    frame.blit(words, center=rect.center)
