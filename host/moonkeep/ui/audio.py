"""Music and sounds at the player's volumes. With no sound device, everything here is silent."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.core.settings import Settings

CHANNELS = 16
SOUNDS_KEPT = 32
MUSIC_FADE_IN_MS = 400


class Audio:
    """`complain` hears of a file that is missing or damaged, and nothing else comes of it."""

    def __init__(self, assets: Folder, settings: Settings, complain: Callable[[str], None]) -> None:
        self._assets, self._settings, self._complain = assets, settings, complain
        self._track: str | None = None
        self._track_volume = 1.0
        self._sound = lru_cache(SOUNDS_KEPT)(self._load_sound)
        with suppress(pygame.error), _alsa_hushed():
            pygame.mixer.init()
            pygame.mixer.set_num_channels(CHANNELS)

    def play_music(self, name: str | None, volume: float = 1, loops: int = -1) -> None:
        """None stops it. A track that was asked for last time goes on, at the new volume."""
        changed, self._track, self._track_volume = name != self._track, name, volume
        if not pygame.mixer.get_init():
            return
        self.apply_volumes()
        if not changed:
            return
        pygame.mixer.music.stop()
        if name is not None:
            with self._complaining(name):
                pygame.mixer.music.load(self._open(name), name.rpartition(".")[2])
                pygame.mixer.music.play(loops, fade_ms=MUSIC_FADE_IN_MS)

    def play_sound(self, name: str, loops: int = 0) -> None:
        with self._complaining(name):
            if pygame.mixer.get_init() and (channel := self._sound(name).play(loops)):
                channel.set_volume(self._settings.sound_volume)

    def stop_sounds(self) -> None:
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    def forget(self, names: set[str]) -> None:
        """These files have changed, so each is read again when it is next played."""
        self._sound.cache_clear()
        if self._track in names:
            self.play_music(None)

    def apply_volumes(self) -> None:
        if pygame.mixer.get_init():
            volume = min(max(self._track_volume, 0), 1)
            pygame.mixer.music.set_volume(self._settings.music_volume * volume)
            for channel in range(CHANNELS):
                pygame.mixer.Channel(channel).set_volume(self._settings.sound_volume)

    def close(self) -> None:
        pygame.mixer.quit()

    def _load_sound(self, name: str) -> pygame.mixer.Sound:
        return pygame.mixer.Sound(file=self._open(name))

    @contextmanager
    def _complaining(self, name: str) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            self._complain(str(error))
        except pygame.error:
            kinds = "WAV, Ogg, MP3, FLAC or a module"
            self._complain(f'The sound "{name}" is damaged, or is not {kinds}.')

    def _open(self, name: str) -> BytesIO:
        # From memory, because assets may lie in a zip, and Windows locks a file that is streaming.
        data = self._assets.read(name)
        if data is None:
            raise GameError(f'The sound "{name}" is missing.')
        return BytesIO(data)


@contextmanager
def _alsa_hushed() -> Iterator[None]:
    """With no sound card, Linux's sound library writes a page of errors that look like ours."""
    if sys.platform != "linux":
        yield
        return
    with Path(os.devnull).open("wb") as nowhere, os.fdopen(os.dup(2), "wb") as kept:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), 2)
