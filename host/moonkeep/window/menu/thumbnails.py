"""Slots' pictures, read only when their cards come into view."""

from datetime import datetime
from functools import partial
from io import BytesIO

import pygame

from moonkeep.window import theme
from moonkeep.window.runner import Runner
from moonkeep_db import Slot

KEPT = 60

_Key = tuple[int, datetime, tuple[int, int]]


class Thumbnails:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._pictures: dict[_Key, pygame.Surface | None] = {}

    def get(self, slot: Slot, size: tuple[int, int]) -> pygame.Surface | None:
        """None until it has been read, and for good if it is damaged."""
        key = (slot.id, slot.saved_at, size)
        if key not in self._pictures:
            self._runner.call(
                lambda playthrough: playthrough.store.screenshot(slot.id),
                partial(self._arrived, key),
                failed=lambda _: None,
            )
        picture = self._pictures[key] = self._pictures.pop(key, None)
        if len(self._pictures) > KEPT:
            del self._pictures[next(iter(self._pictures))]
        return picture

    def _arrived(self, key: _Key, png: bytes) -> None:
        if key not in self._pictures:
            return
        try:
            picture = pygame.image.load(BytesIO(png), "slot.png").convert()
        except pygame.error:
            return
        card = self._pictures[key] = pygame.Surface(key[2]).convert()
        card.fill(theme.NIGHT)
        place = picture.get_rect().fit(card.get_rect())
        card.blit(pygame.transform.smoothscale(picture, place.size), place)
