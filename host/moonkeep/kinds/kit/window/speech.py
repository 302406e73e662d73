"""Draws what is being said: above the speaker where there is one to see, else as a caption."""

from collections.abc import Sequence

import pygame

from moonkeep.drawing.theme import Colour
from moonkeep.kinds.kit.view import Line
from moonkeep.kinds.kit.window.frame import Frame, clear_of
from moonkeep.ui.canvas import Size, menu_button

TEXT_SIZE = 26
SPEECH_WIDTH, CAPTION_WIDTH = 0.38, 0.7
OPACITY = 225
DARKEST_ON_NIGHT = 70
# How far a bubble will rise to keep off what is behind it, as a share of the picture's height.
LONGEST_RISE = 0.17


def draw_speech(frame: Frame, lines: Sequence[Line], foot: pygame.Rect) -> dict[Line, pygame.Rect]:
    """Keeps every line off `foot` and off the others. Returns where each went."""
    margin, shot = frame.px(12), frame.shot
    floor = foot.top if foot.width == frame.rect.width else frame.rect.bottom
    bounds = frame.rect.move_to(height=floor - frame.rect.top)
    bounds = bounds.inflate(-2 * margin, -2 * margin)
    spoken: dict[Line, pygame.Rect] = {}
    is_bare = not (shot.background or shot.closeup)
    # A bubble that dodged passers-by would jump about.
    standing = (one for one in shot.in_room if one.figure.kind != "thing" and not one.figure.walk)
    actors = [frame.to_rect(placed.box) for placed in standing]
    for line in _heard(lines):
        placed, colour = shot.find(line.ref), line.color or frame.theme.text
        speaker = None
        # With no background, a bubble among the cards would hide them.
        if placed and not (is_bare and placed.card):
            speaker = frame.to_rect(placed.box).clip(frame.rect)
        text = line.text if speaker or not line.speaker else f"{line.speaker}: {line.text}"
        share = (SPEECH_WIDTH if speaker else CAPTION_WIDTH) * frame.text_size
        width = min(round(bounds.width * share), bounds.width - 8 * margin)
        space = width, bounds.height - margin
        words = frame.paragraph(text, TEXT_SIZE, colour, space)
        rect = words.get_rect(center=bounds.center).inflate(2.6 * margin, margin)
        if speaker:
            rect.midbottom = speaker.centerx, speaker.top - margin
            rect = _risen(rect.clamp(bounds), actors, LONGEST_RISE * frame.rect.height)
        elif not is_bare:  # in a bare room, the middle is free
            rect.bottom = bounds.bottom
        taken = [menu_button(frame.surface.size), foot, *spoken.values()]
        if rect.collidelist(taken) >= 0:
            rect = clear_of(rect, taken + actors, bounds)
        rect = spoken[line] = clear_of(rect, taken, bounds)
        is_dark = pygame.Color(colour).grayscale().r < DARKEST_ON_NIGHT
        ground = frame.theme.text if is_dark else frame.theme.background
        frame.box(rect, ground, margin, alpha=OPACITY)
        if speaker and rect.bottom <= speaker.top:
            length = min(speaker.top - rect.bottom, round(LONGEST_RISE * bounds.height) + margin)
            _draw_tail(frame, rect, speaker.centerx, ground, (margin * 3 // 2, length))
        if is_bare or shot.closeup:
            frame.box(rect, frame.theme.edge, margin, outline=frame.px(2))
        frame.blit(words, center=rect.center)
    return spoken


def _heard(lines: Sequence[Line]) -> list[Line]:
    """Each speaker's newest line. The story's come first, and so have the pick of places."""
    newest = {
        line.ref: line for line in sorted(lines, key=lambda one: (not one.ambient, one.began))
    }
    return sorted(newest.values(), key=lambda line: (line.ambient, line.began))


def _risen(bubble: pygame.Rect, actors: list[pygame.Rect], most: float) -> pygame.Rect:
    """Lifted off any face near the speaker's."""
    highest = bubble.bottom - most
    for actor in sorted(actors, key=lambda actor: -actor.top):
        if actor.colliderect(bubble) and actor.top >= highest:
            bubble = bubble.move_to(bottom=actor.top)
    return bubble


def _draw_tail(frame: Frame, bubble: pygame.Rect, x: int, colour: Colour, size: Size) -> None:
    tail = pygame.Surface(size, pygame.SRCALPHA)
    corners = (0, 0), (tail.width - 1, 0), (tail.width // 2, tail.height - 1)
    pygame.draw.polygon(tail, (*colour, OPACITY), corners)
    underside = bubble.inflate(-tail.width, 0).move_to(top=bubble.bottom, height=tail.height)
    frame.blit(tail, topleft=tail.get_rect(midtop=(x, bubble.bottom)).clamp(underside).topleft)
