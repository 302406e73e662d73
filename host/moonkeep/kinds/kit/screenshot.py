"""The scene as a still picture, for a save."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from PIL import Image, ImageDraw

from moonkeep.core.game import Game
from moonkeep.drawing.pictures import pictures_of
from moonkeep.drawing.theme import theme_of
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Box
from moonkeep.kinds.kit.reading import read_view
from moonkeep.kinds.kit.shot import compose

LONGEST_LABEL = 100

_line = lru_cache(maxsize=256)(Font.render)


def draw(game: Game, view: Mapping[str, Any]) -> Image.Image:
    """At the game's own size, with no fade or speech. Bad art never stops a save."""
    size, pictures, theme = game.manifest.size, pictures_of(game.assets), theme_of(game)
    canvas = Image.new("RGB", size, layout.BACKDROP)

    def write(text: str, box: Box, height: float) -> None:
        font = Font(max(1, round(height)), theme.game_face)
        line = _line(font, font.shorten(text[:LONGEST_LABEL], round(box.width)), theme.text)
        x, y = box.centre
        canvas.paste(line, (round(x - line.width / 2), round(y - line.height / 2)), line)

    scene = read_view(view)
    shot = compose(scene, pictures, size, scene.now)
    camera = round(shot.camera)
    if shot.background and (background := pictures.get(shot.background)):
        canvas.paste(background, (-camera, 0), background)
    else:
        write(scene.room.label, layout.words_box(size), size[1] / 8)
    for placed in shot.placed:
        box = placed.box._replace(x=placed.box.x - camera)
        if placed.cel and (picture := pictures.get(placed.cel)):
            scaled = max(1, round(box.width)), max(1, round(box.height))
            picture = picture.resize(scaled, Image.Resampling.NEAREST)
            canvas.paste(picture, (round(box.x), round(box.y)), picture)
        elif placed.card:
            corners = box.x, box.y, box.x + box.width, box.y + box.height
            ImageDraw.Draw(canvas).rounded_rectangle(corners, size[1] // 60, placed.card)
            write(placed.figure.label, box, min(box.height * 0.55, size[1] / 18))
    return canvas
