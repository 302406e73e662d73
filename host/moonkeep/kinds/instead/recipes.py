"""Reads a recipe: the steps that draw a sprite or the screen. recipes.lua writes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from moonkeep.core.errors import GameError


class Step(NamedTuple):
    """It stands for the picture that it leaves."""

    key: int
    """The same for every step that leaves this picture in the same way."""
    text: str
    previous: int | None
    sources: tuple[int, ...]
    """These and `previous` are places in the recipe, which all come before this step's own."""

    @property
    def verb(self) -> str:
        return self.text.partition(" ")[0]


Recipe = list[Step]


@contextmanager
def distrusting() -> Iterator[None]:
    """A game can reach its own sprites' steps, and so can make nonsense of them."""
    try:
        yield
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise GameError("The game has tampered with a sprite, which cannot be drawn.") from error


@lru_cache(maxsize=8)
@distrusting()
def read_recipe(text: str) -> Recipe:
    steps: Recipe = []
    for line in text.split(";"):
        words, before, *others = line.split("|")
        previous, sources = int(before) - 1 if before else None, tuple(int(n) - 1 for n in others)
        inputs = [steps[source].key for source in sources]
        key = hash((words, before and steps[int(before) - 1].key, *inputs))
        steps.append(Step(key, words, previous, sources))
    return steps


def chain(recipe: Recipe) -> list[Step]:
    """The steps that were taken on the picture itself, from its first."""
    steps = [recipe[-1]]
    while (previous := steps[-1].previous) is not None:
        steps.append(recipe[previous])
    return steps[::-1]
