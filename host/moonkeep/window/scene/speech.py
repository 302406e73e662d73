"""Draws what is being said: above the speaker where there is one to see, else as a caption."""

from collections.abc import Sequence

import pygame

from moonkeep.stage.shot import Shot
from moonkeep.stage.view import Line
from moonkeep.window import paint, theme
from moonkeep.window.scene import parts
from moonkeep.window.scene.viewport import Viewport

TEXT_SIZE = 26
SPEECH_WIDTH, CAPTION_WIDTH = 0.44, 0.7
OPACITY = 220
DARKEST_ON_NIGHT = 70


def draw_speech(
    surface: pygame.Surface, viewport: Viewport, shot: Shot, lines: Sequence[Line], floor: int
) -> list[pygame.Rect]:
    """Keeps every line above `floor`, and off the others. Returns where each went."""
    margin = viewport.px(12)
    bounds = viewport.rect.move_to(height=floor - viewport.rect.top)
    bounds = bounds.inflate(-2 * margin, -2 * margin)
    taken = [theme.menu_button(surface.size)]
    # The story's lines choose their places first.
    for line in sorted(lines, key=lambda line: line.ambient):
        placed, colour = shot.find(line.ref), line.color or theme.TEXT
        speaker = viewport.to_rect(placed.box, shot.camera).clip(viewport.rect) if placed else None
        text = line.text if speaker or not line.speaker else f"{line.speaker}: {line.text}"
        share = (SPEECH_WIDTH if speaker else CAPTION_WIDTH) * viewport.text_size
        width = min(round(bounds.width * share), bounds.width - 8 * margin)
        space = width, bounds.height - margin
        words = parts.paragraph(text, viewport.font(TEXT_SIZE), colour, space)
        rect = words.get_rect(center=bounds.center).inflate(2.6 * margin, margin)
        if speaker:
            rect.midbottom = speaker.centerx, speaker.top - margin
        elif shot.background:  # with none, the room's own words are at the top
            rect.top = bounds.top + 2 * margin
        taken.append(rect := parts.clear_of(rect, taken, bounds))
        ground = (
            theme.TEXT if pygame.Color(colour).grayscale().r < DARKEST_ON_NIGHT else theme.NIGHT
        )
        paint.box(surface, rect, ground, margin, alpha=OPACITY)
        if speaker and rect.bottom <= speaker.top:
            _draw_tail(surface, rect, speaker.centerx, ground, margin)
        surface.blit(words, words.get_rect(center=rect.center))
    return taken[1:]


def _draw_tail(
    surface: pygame.Surface, bubble: pygame.Rect, x: int, colour: theme.Colour, size: int
) -> None:
    tail = pygame.Surface((size * 1.5, size), pygame.SRCALPHA)
    corners = (0, 0), (tail.width - 1, 0), (tail.width // 2, size - 1)
    pygame.draw.polygon(tail, (*colour, OPACITY), corners)
    underside = bubble.inflate(-2 * size, 0).move_to(top=bubble.bottom)
    surface.blit(tail, tail.get_rect(midtop=(x, bubble.bottom)).clamp(underside))
