"""The scene as a still picture, for a save's screenshot."""

from collections.abc import Mapping
from typing import Any

from PIL import Image, ImageDraw

from moonkeep import fonts
from moonkeep.errors import GameError
from moonkeep.game import Game
from moonkeep.stage import layout
from moonkeep.stage.art import art_of
from moonkeep.stage.geometry import Box
from moonkeep.stage.reading import read_view
from moonkeep.stage.shot import compose

INK = "#f1ecdc"


def draw(game: Game, view: Mapping[str, Any]) -> Image.Image:
    """At the game's own size, with no fade or speech. Bad art never stops a save."""
    size, art = game.manifest.size, art_of(game.assets)
    canvas = Image.new("RGB", size, layout.BACKDROP)
    try:
        scene = read_view(view)
    except GameError:
        return canvas
    shot = compose(scene, art, size, scene.now)
    camera = round(shot.camera)
    if shot.background and (background := art.picture(shot.background)):
        canvas.paste(background, (-camera, 0), background)
    else:
        _write(canvas, scene.room.label, layout.words_box(size), size[1] / 8)
    for placed in shot.placed:
        box = placed.box._replace(x=placed.box.x - camera)
        if placed.cel and (picture := art.picture(placed.cel)):
            scaled = max(1, round(box.width)), max(1, round(box.height))
            picture = picture.resize(scaled, Image.Resampling.NEAREST)
            canvas.paste(picture, (round(box.x), round(box.y)), picture)
        elif placed.card:
            corners = box.x, box.y, box.x + box.width, box.y + box.height
            ImageDraw.Draw(canvas).rounded_rectangle(corners, size[1] // 60, placed.card)
            _write(canvas, placed.figure.label, box, min(box.height * 0.55, size[1] / 18))
    return canvas


def _write(canvas: Image.Image, text: str, box: Box, height: float) -> None:
    """One centred line, cut short at the width of the box."""
    size, pen = max(1, round(height)), ImageDraw.Draw(canvas)
    glyphs, width = [], 0.0
    for character in " ".join(text.split()):
        font = fonts.pillow_font(fonts.face_for(character), size)
        if width + font.getlength(character) > box.width:
            break
        glyphs.append((width, character, font))
        width += font.getlength(character)
    left, baseline = box.centre[0] - width / 2, box.centre[1] + size / 3
    for offset, character, font in glyphs:
        pen.text((left + offset, baseline), character, INK, font, anchor="ls")
