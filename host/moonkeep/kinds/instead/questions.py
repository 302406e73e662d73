"""What the driver asks of a game's pictures, fonts and sounds. lookups.lua is the other end."""

from collections.abc import Iterable, Mapping

from moonkeep.core.errors import GameError
from moonkeep.core.game import Game, Question
from moonkeep.drawing.decoding import MAX_SIDE
from moonkeep.kinds.instead.images import UnreadableError, load_file
from moonkeep.kinds.instead.lettering import Family, Style, faces_named
from moonkeep.kinds.instead.recipes import read_recipe
from moonkeep.kinds.instead.renderer import is_opaque, renderer_of
from moonkeep.kinds.instead.theme import normalise, read_colour


def questions_about(game: Game) -> Mapping[str, Question]:
    assets = renderer_of(game).assets

    def picture(name: str) -> list[str]:
        try:
            image = load_file(assets, name)
        except UnreadableError:
            return []
        return [*map(str, image.size), "opaque" * is_opaque(image)] if image else []

    def text_size(size: str, font: str, style: str, text: str) -> list[str]:
        if not (faces := faces_named(assets, font)):
            return []
        if len(text) > MAX_SIDE:
            raise GameError(f"a line of {len(text)} characters is too long to draw")
        family = Family(faces, int(size))
        return [*map(str, family.extent(text, Style(int(style) % 16)))]

    def pixels(recipe: str, rows: str) -> list[bytes]:
        image, (top, count) = renderer_of(game).render(read_recipe(recipe)), map(int, rows.split())
        return [image.crop((0, top, image.width, top + count)).convert("RGBA").tobytes()]

    def colour(name: str) -> list[str]:
        found = read_colour(name)
        return [bytes(found).hex() + "ff"] if found else []

    def duration(name: str) -> list[str]:
        from tinytag import TinyTag, TinyTagException

        try:
            path = assets.file(name)
            seconds = path and TinyTag.get(path, tags=False).duration
        except (TinyTagException, OSError):
            return []
        return [str(round(seconds * 1000))] if seconds else []

    def theme_value(key: str, value: str) -> Iterable[str]:
        return normalise(key, value) or ()

    def language() -> list[str]:
        return [game.translation.wish.partition("_")[0] or "en"]

    asked: list[Question] = [picture, text_size, pixels, colour, duration, theme_value, language]
    return {question.__name__: _of_text(question) for question in asked}


def _of_text(question: Question) -> Question:
    return lambda *parts: question(*(part.decode(errors="replace") for part in parts))
