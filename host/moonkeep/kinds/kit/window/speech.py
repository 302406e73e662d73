"""Draws what is being said: above a speaker who can be seen, as a caption, or in a box."""

from collections.abc import Sequence

import pygame
from PIL import Image, ImageFilter, ImageOps

from moonkeep.core.words import tr
from moonkeep.drawing.colours import WHITE, opposite
from moonkeep.drawing.theme import Colour, Theme
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.kit.view import Line
from moonkeep.kinds.kit.window.frame import Frame, clear_of
from moonkeep.kinds.kit.window.speech_box import draw_box
from moonkeep.ui.canvas import Size, menu_button, rendered

TEXT_SIZE = 26
SPEECH_WIDTH, CAPTION_WIDTH = 0.38, 0.7
OPACITY = 225
DARKEST_ON_NIGHT = 70
# How far a bubble will rise to keep off what is behind it, as a share of the picture's height.
LONGEST_RISE = 0.17


def draw_speech(
    frame: Frame, lines: Sequence[Line], controls: pygame.Rect, now: float
) -> dict[Line, pygame.Rect]:
    """Keeps every line off `controls` and off the others. Returns where each went."""
    margin, shot, theme = frame.px(12), frame.shot, frame.theme
    bounds = _beside(controls, frame.rect).inflate(-2 * margin, -2 * margin)
    spoken: dict[Line, pygame.Rect] = {}
    is_bare = not (shot.background or shot.closeup)
    # A bubble that dodged passers-by would jump about.
    standing = (one for one in shot.in_room if one.figure.kind != "thing" and not one.figure.walk)
    actors = [frame.to_rect(placed.box) for placed in standing]
    for line in _heard(lines):
        placed, colour = shot.find(line.ref), line.color or theme.text
        speaker = None
        # With no background, a bubble among the cards would hide them.
        if placed and not (is_bare and placed.card):
            speaker = frame.to_rect(placed.box).clip(frame.rect)
        taken = [menu_button(frame.surface.size), controls, *spoken.values()]
        # Talk in the background stays with its speaker, and leaves the box to the story.
        if (line.portrait or theme.speech.style == "box") and not (line.ambient and speaker):
            spoken[line] = draw_box(frame, line, bounds, taken, now)
            continue
        text = line.text
        if line.speaker and not speaker:
            text = tr("{speaker}: {line}", speaker=line.speaker, line=text)
        share = (SPEECH_WIDTH if speaker else CAPTION_WIDTH) * frame.text_size * theme.speech.scale
        width = min(round(bounds.width * share), bounds.width - 8 * margin)
        space = width, bounds.height - margin
        font, (ink, ground) = frame.font(TEXT_SIZE * theme.speech.scale), _colours(theme, colour)
        if theme.speech.style == "outline":
            words = rendered(_outlined, font, text, line.color or WHITE, space)
        else:
            words = rendered(Font.paragraph, font, text, ink, space)
        rect = words.get_rect(center=bounds.center).inflate(2.6 * margin, margin)
        if speaker:
            rect.midbottom = speaker.centerx, speaker.top - margin
            rect = _risen(rect.clamp(bounds), actors, LONGEST_RISE * frame.rect.height)
        elif not is_bare:  # in a bare room, the middle is free
            rect.bottom = bounds.bottom
        if rect.collidelist(taken) >= 0:
            rect = clear_of(rect, taken + actors, bounds)
        rect = spoken[line] = clear_of(rect, taken, bounds)
        if theme.speech.style != "outline":
            if speaker and rect.bottom <= speaker.top:
                length = min(speaker.top - rect.bottom, round(LONGEST_RISE * bounds.h) + margin)
                _draw_tail(frame, rect, speaker.centerx, ground, (margin * 3 // 2, length))
            _draw_bubble(frame, rect, ground, has_edge=is_bare or shot.closeup is not None)
        frame.blit(words, center=rect.center)
    return spoken


def _beside(controls: pygame.Rect, picture: pygame.Rect) -> pygame.Rect:
    """The picture, less the controls if they take up one of its edges."""
    if not controls.colliderect(picture):
        return picture
    if controls.width >= picture.width:
        is_above = controls.top <= picture.top < controls.bottom < picture.bottom
        rest = (
            picture.move_to(top=controls.bottom)
            if is_above
            else picture.move_to(bottom=controls.top)
        )
    elif controls.height >= picture.height:
        is_left = controls.left <= picture.left
        rest = (
            picture.move_to(left=controls.right)
            if is_left
            else picture.move_to(right=controls.left)
        )
    else:
        return picture
    return picture.clip(rest)


def _colours(theme: Theme, colour: Colour) -> tuple[Colour, Colour]:
    """Of a speaker's words, and of the bubble behind them."""
    if own := theme.frames.get("speech"):
        return theme.on("speech", colour), own.ground
    if not theme.is_night:
        return theme.ink(colour, theme.background), theme.background
    is_dark = pygame.Color(colour).grayscale().r < DARKEST_ON_NIGHT
    return colour, theme.text if is_dark else theme.background


def _draw_bubble(frame: Frame, rect: pygame.Rect, ground: Colour, has_edge: bool) -> None:
    if not frame.framed("speech", rect, frame.px(6), overhang=frame.px(6)):
        frame.box(rect, ground, frame.px(12), alpha=OPACITY)
        if has_edge:
            frame.box(rect, frame.theme.edge, frame.px(12), outline=frame.px(2))


def _outlined(font: Font, text: str, colour: Colour, space: Size) -> Image.Image:
    width = max(1, round(font.size / 11))
    words = ImageOps.expand(font.paragraph(text, colour, space), width + 1)
    # Any trace of the blur counts, which gives a round pen at the cost of a box's.
    spread = words.getchannel("A").filter(ImageFilter.BoxBlur(width))
    outline = Image.new("RGBA", words.size, opposite(colour))
    outline.putalpha(spread.point(lambda level: min(255, level * 12)))
    return Image.alpha_composite(outline, words)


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
