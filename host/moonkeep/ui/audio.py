"""Music and sounds at the player's volumes. With no sound device, everything here is silent."""

import os
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path

import pygame
from pygame.mixer import Sound

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.core.settings import Settings
from moonkeep.drawing.cache import MEGABYTE, Cache
from moonkeep.ui.channels import Channels, Cue
from moonkeep.ui.decoder import Decoder
from moonkeep.ui.sounds import MAX_MINUTES, RATE, length_of, open_mixer, unplayable

BYTES_KEPT = 64 * MEGABYTE
DECODERS = 4
MUSIC_FADE_IN_MS = 400


class Audio:
    """No call waits for a sound to be decoded. `complain` hears of a file that cannot be played."""

    def __init__(self, assets: Folder, settings: Settings, complain: Callable[[str], None]) -> None:
        self._assets, self._settings, self._complain = assets, settings, complain
        self._track: str | None = None
        self._track_volume = 1.0
        self._start_track: Callable[[], None] | None = None
        self._sounds = Cache(BYTES_KEPT, _bytes_of)
        self._cues: list[Cue] = []
        """Each is played as soon as its sound has been read."""
        self._held: set[Cue] = set()
        self._voices: dict[Hashable, Cue] = {}
        self._voices_paused = False
        self.on_poll: Callable[[], None] = lambda: None
        self._reading: dict[str, Future[Sound]] = {}
        self._decoder, self._threads = Decoder(), ThreadPoolExecutor(DECODERS)
        with suppress(pygame.error), _alsa_hushed():
            open_mixer()
        self._on = bool(pygame.mixer.get_init())
        self._channels = Channels(settings)

    def play_music(
        self,
        name: str | None,
        volume: float = 1,
        loops: int = -1,
        fade_in_ms: int = MUSIC_FADE_IN_MS,
        fade_out_ms: int = 0,
        from_ms: float = 0,
    ) -> None:
        """None stops it. A track that was asked for last time goes on, at the new volume.

        Any other begins as if it had been looping for `from_ms`.
        """
        if not self._on or (name, volume) == (self._track, self._track_volume):
            return
        if name != self._track:
            # Anything but `get_busy` would wait for a fade that is under way.
            if fade_out_ms and self._start_track is None:
                pygame.mixer.music.fadeout(fade_out_ms)
            elif not fade_out_ms:
                pygame.mixer.music.stop()
            self._start_track = partial(self._begin_music, name, loops, fade_in_ms, from_ms)
        self._track, self._track_volume = name, volume
        if self._start_track is None:
            self.apply_volumes()
        self._start_music()

    def play_sound(self, name: str, loops: int = 0, volume: float = 1, fade_ms: int = 0) -> None:
        self.play(Cue(name, volume=volume, loops=loops, fade_ms=fade_ms))

    def play_on(self, channel: int, name: str, plays: int = 1) -> None:
        """In place of what that channel plays. 0 `plays` is for ever."""
        self.stop_channel(channel)
        self.play(Cue(name, channel=channel, loops=plays - 1))

    def speak(self, clips: Mapping[Hashable, tuple[str, float]]) -> None:
        """The voices to be heard now, each a file and the millisecond at which to begin it.

        One whose key was given last time goes on, and one whose key is gone stops.
        """
        for key in self._voices.keys() - clips.keys():
            self.stop(self._voices.pop(key))
        for key, (name, from_ms) in clips.items():
            if key not in self._voices:
                self._voices[key] = Cue(name, "voice", from_ms=from_ms)
                self.play(self._voices[key])

    def expect_voices(self) -> None:
        if self._on:
            self._decoder.stand_by()

    def pause_voices(self, paused: bool) -> None:
        self._voices_paused = paused
        self._channels.pause("voice", paused)

    def play(self, cue: Cue) -> None:
        if not self._on:
            return
        if cue.is_held:
            self._held.add(cue)
        file = cue.file = self._assets.localised(cue.name)
        if file in self._sounds:
            self._start(self._sounds.get(file, partial(self._read, file)), cue)
            self._sounds.trim()
            return
        self._cues.append(cue)
        if file not in self._reading:
            self._reading[file] = self._threads.submit(self._read, file)

    def is_waiting(self, cue: Cue) -> bool:
        return cue in self._cues

    def can_play_beside_music(self, name: str) -> bool:
        """Only one track is streamed, so another must be short enough to decode."""
        try:
            return self._on and length_of(self._assets.asset(name), name) <= 60 * MAX_MINUTES
        except GameError:
            return False

    def set_volume(self, cue: Cue, volume: float) -> None:
        if volume != cue.volume:
            cue.volume = volume
            self._channels.apply_volumes()

    def stop(self, cue: Cue) -> None:
        self._held.discard(cue)
        self._stop(lambda other: other is cue)

    def stop_sound(self, name: str | None, fade_ms: int = 0) -> None:
        """Those that `play_sound` began with that name, or with any."""
        self._stop(
            lambda cue: cue.bus == "sound" and not cue.is_held and name in (None, cue.name), fade_ms
        )

    def stop_channel(self, channel: int, fade_ms: int = 0) -> None:
        self._stop(lambda cue: cue.channel == channel, fade_ms)

    def stop_sounds(self) -> None:
        """And voices, but no cue that is held."""
        self._voices.clear()
        self._stop(lambda cue: not cue.is_held)

    def pan(self, channel: int, left: float, right: float) -> None:
        self._channels.pan(channel, left, right)

    @property
    def loading(self) -> bool:
        return bool(self._reading)

    def poll(self) -> None:
        """Moves fades on, and starts whatever has become ready."""
        self.on_poll()
        self._start_music()
        for name in [name for name, reading in self._reading.items() if reading.done()]:
            cues = [cue for cue in self._cues if cue.file == name]
            self._cues = [cue for cue in self._cues if cue.file != name]
            with self._complaining(name):
                sound = self._sounds.get(name, self._reading.pop(name).result)
                for cue in cues:
                    self._start(sound, cue)
            self._sounds.trim()

    def adopt(self, assets: Folder, changed: set[str]) -> None:
        """Those of an edited game. A changed file is read again when it is next played."""
        self._assets, self._sounds = assets, Cache(BYTES_KEPT, _bytes_of)
        if self._track and assets.localised(self._track) in changed:
            track, volume = self._track, self._track_volume
            self.play_music(None)
            self.play_music(track, volume)
        for cue in [cue for cue in self._held if cue.file in changed]:
            self.stop(cue)
            self.play(cue)

    def apply_volumes(self) -> None:
        if self._on:
            volume = min(max(self._track_volume, 0), 1)
            pygame.mixer.music.set_volume(self._settings.music_volume * volume)
            self._channels.apply_volumes()

    def close(self) -> None:
        self._on = False
        self._decoder.close()
        self._threads.shutdown(cancel_futures=True)
        self._channels.stop(lambda _: True)
        pygame.mixer.quit()

    def _start(self, sound: Sound, cue: Cue) -> None:
        self._channels.play(sound, cue)
        self._channels.pause("voice", self._voices_paused)

    def _stop(self, is_meant: Callable[[Cue], bool], fade_ms: int = 0) -> None:
        self._cues = [cue for cue in self._cues if not is_meant(cue)]
        self._channels.stop(is_meant, fade_ms)

    def _start_music(self) -> None:
        if self._start_track and not pygame.mixer.music.get_busy():
            start, self._start_track = self._start_track, None
            start()

    def _begin_music(self, name: str | None, loops: int, fade_in_ms: int, from_ms: float) -> None:
        if name is None:
            return
        with self._complaining(name):
            # From memory, because Windows locks a file that is streaming.
            if (data := self._assets.read(name)) is None:
                raise _missing(name)
            try:
                pygame.mixer.music.load(BytesIO(data))
            except pygame.error:  # only now is its extension believed
                pygame.mixer.music.load(BytesIO(data), name.rpartition(".")[2])
            self.apply_volumes()
            seconds = length_of(self._assets.asset(name), name) if from_ms else 0
            try:
                start = from_ms / 1000 % seconds if seconds > 0 else 0
                pygame.mixer.music.play(loops, start, fade_in_ms)
            except pygame.error:  # not every format can be sought in
                pygame.mixer.music.play(loops, fade_ms=fade_in_ms)

    def _read(self, name: str) -> Sound:
        path = self._assets.locate(name)
        if path is None or not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a long name)
            raise _missing(name)
        return self._decoder.read(path, name)

    @contextmanager
    def _complaining(self, name: str) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            self._complain(str(error))
        except pygame.error:
            self._complain(str(unplayable(name)))


def _missing(name: str) -> GameError:
    return GameError(f'The sound "{name}" is missing.')


def _bytes_of(sound: Sound) -> int:
    return round(sound.get_length() * RATE * 4)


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
