"""The scene as a still picture, for a save's screenshot."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from PIL import Image, ImageDraw

from moonkeep.core.game import Game
from moonkeep.drawing import fonts
from moonkeep.drawing.art import art_of
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Box
from moonkeep.kinds.kit.reading import read_view
from moonkeep.kinds.kit.shot import compose

INK = "#f1ecdc"
LONGEST_LABEL = 100


def draw(game: Game, view: Mapping[str, Any]) -> Image.Image:
    """At the game's own size, with no fade or speech. Bad art never stops a save."""
    size, art = game.manifest.size, art_of(game.assets)
    canvas = Image.new("RGB", size, layout.BACKDROP)
    scene = read_view(view)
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
    mask = _lettering(" ".join(text[:LONGEST_LABEL].split()), max(1, round(height)))
    left = max(box.x, box.centre[0] - mask.width / 2)
    mask = mask.crop((0, 0, min(mask.width, round(box.width)), mask.height))
    canvas.paste(INK, (round(left), round(box.centre[1] - mask.height / 2)), mask)


@lru_cache(maxsize=256)
def _lettering(text: str, size: int) -> Image.Image:
    runs = [(fonts.pillow_font(face, size), run) for face, run in fonts.runs(text)]
    mask = Image.new("L", (round(sum(font.getlength(run) for font, run in runs)) + 1, size * 2))
    left = 0.0
    for font, run in runs:
        ImageDraw.Draw(mask).text((left, round(size * 4 / 3)), run, "white", font, anchor="ls")
        left += font.getlength(run)
    return mask
