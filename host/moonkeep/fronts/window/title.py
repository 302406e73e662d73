"""The title screen's picture and music."""

from moonkeep.core.game import Game
from moonkeep.drawing.pictures import Cel, pictures_of
from moonkeep.ui import backdrops
from moonkeep.ui.canvas import Canvas, surface_of
from moonkeep.ui.screen import Context


class TitleMusic:
    """Plays until a game begins. It follows the theme, which an author may be editing."""

    def __init__(self, context: Context) -> None:
        self._context, self._is_over = context, False

    def poll(self) -> None:
        if not self._is_over:
            self._context.audio.play_music(self._context.theme.title.music)

    def end(self) -> None:
        if not self._is_over:
            self._context.audio.play_music(None)
        self._is_over = True


def draw_background(canvas: Canvas, game: Game) -> None:
    own, cover = canvas.theme.title.background, game.manifest.cover
    picture = own.image if own else pictures_of(game.assets).get(Cel(cover)) if cover else None
    canvas.surface.fill(canvas.theme.background)
    if picture:
        backdrops.cover(canvas.surface, surface_of(picture))
    else:
        backdrops.sky(canvas)
