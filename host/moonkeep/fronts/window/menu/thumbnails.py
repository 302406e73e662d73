"""Slots' pictures, read only when their cards come into view."""

from collections import OrderedDict
from datetime import datetime
from functools import partial
from io import BytesIO

import pygame

from moonkeep.core.playthrough import Playthrough
from moonkeep.drawing.decoding import read_picture
from moonkeep.ui.canvas import Size
from moonkeep.ui.runner import Runner
from moonkeep_db import Slot

KEPT = 60

_Key = tuple[int, datetime]


class Thumbnails:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._pictures: OrderedDict[_Key, tuple[Size, pygame.Surface | None]] = OrderedDict()

    def get(self, slot: Slot, size: Size) -> pygame.Surface | None:
        """None until it has been read, and for good if it is damaged."""
        key = (slot.id, slot.saved_at)
        wanted, picture = self._pictures.get(key, (None, None))
        if wanted != size:
            picture = picture and pygame.transform.scale(picture, size)
            self._pictures[key] = size, picture
            job = partial(self._read, key, size)
            self._runner.call(job, partial(self._arrived, key), failed=lambda _: None)
        self._pictures.move_to_end(key)
        if len(self._pictures) > KEPT:
            self._pictures.popitem(last=False)
        return picture

    def clear(self) -> None:
        self._pictures.clear()

    def _is_wanted(self, key: _Key, size: Size) -> bool:
        """A card may have been scrolled far away, or resized, while its picture waited."""
        return self._pictures.get(key, (None,))[0] == size

    def _read(self, key: _Key, size: Size, playthrough: Playthrough) -> pygame.Surface | None:
        if not self._is_wanted(key, size):
            return None
        picture = read_picture(BytesIO(playthrough.store.screenshot(key[0])), "screenshot")
        whole = pygame.image.frombuffer(picture.tobytes(), picture.size, "RGBX")
        card = pygame.Surface(size, depth=32)
        place = whole.get_rect().fit(card.get_rect())
        card.blit(pygame.transform.smoothscale(whole, place.size), place)
        return card

    def _arrived(self, key: _Key, picture: pygame.Surface | None) -> None:
        if picture and self._is_wanted(key, picture.size):
            self._pictures[key] = picture.size, picture
