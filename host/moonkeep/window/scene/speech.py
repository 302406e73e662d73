"""Draws what is being said: above the speaker where there is one to see, else as a caption."""

from collections.abc import Sequence

import pygame

from moonkeep.stage.shot import Shot
from moonkeep.stage.view import Line
from moonkeep.window import paint, theme
from moonkeep.window.scene import parts
from moonkeep.window.scene.viewport import Viewport

TEXT_SIZE = 28
SPEECH_WIDTH, CAPTION_WIDTH = 0.46, 0.7


def draw_speech(
    surface: pygame.Surface, viewport: Viewport, shot: Shot, lines: Sequence[Line], floor: int
) -> list[pygame.Rect]:
    """Keeps every line above `floor`, and off the others. Returns where each went."""
    bounds = viewport.rect.move_to(height=floor - viewport.rect.top)
    bounds = bounds.inflate(-viewport.px(24), -viewport.px(24))
    taken = [theme.menu_button(surface.size)]
    # The story's lines choose their places first.
    for line in sorted(lines, key=lambda line: line.ambient):
        placed = shot.find(line.ref)
        speaker = viewport.to_rect(placed.box, shot.camera) if placed else None
        if placed and speaker and speaker.colliderect(viewport.rect):
            bare = shot.background is not None and placed.card is None
            block = _block(viewport, line, line.text, bounds, SPEECH_WIDTH, bare)
            rect = block.get_rect(midbottom=(speaker.centerx, speaker.top - viewport.px(4)))
        else:
            text = f"{line.speaker}: {line.text}" if line.speaker else line.text
            block = _block(viewport, line, text, bounds, CAPTION_WIDTH, bare=False)
            rect = block.get_rect(midtop=(bounds.centerx, bounds.top + viewport.px(24)))
            if shot.background is None:  # the room's own words are at the top
                rect.centery = bounds.centery
        taken.append(rect := parts.clear_of(rect, taken, bounds))
        surface.blit(block, rect)
    return taken[1:]


def _block(
    viewport: Viewport, line: Line, text: str, bounds: pygame.Rect, share: float, bare: bool
) -> pygame.Surface:
    """Outlined words if `bare`, else words on a plate."""
    colour, padding = line.color or theme.TEXT, viewport.px(12)
    contrast = theme.TEXT if parts.is_dark(colour) else theme.NIGHT
    width = min(bounds.width * share * viewport.text_size, bounds.width - 4 * padding)
    space = max(1, round(width)), bounds.height - 2 * padding
    words = parts.paragraph(text, viewport.font(TEXT_SIZE), colour, space)
    if bare:
        return parts.outlined(words, contrast, viewport.px(2.6))
    block = pygame.Surface(
        words.get_rect().inflate(3 * padding, 1.5 * padding).size, pygame.SRCALPHA
    )
    paint.box(block, block.get_rect(), contrast, padding, alpha=232)
    block.blit(words, words.get_rect(center=block.get_rect().center))
    return block
