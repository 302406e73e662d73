"""The mixer's channels, on which decoded sounds play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import pygame
from pygame.mixer import Channel, Sound

from moonkeep.core.settings import Settings

# A game may ask for the first few channels by number.
NUMBERED_CHANNELS = 8
MOST_SOUNDS = 16
CHANNELS = 64

Bus = Literal["music", "sound", "voice"]
"""Which of the player's volumes applies."""


@dataclass(eq=False)
class Cue:
    """One playing of a sound."""

    name: str
    bus: Bus = "sound"
    volume: float = 1
    loops: int = 0
    """How often it repeats. -1 is for ever."""
    from_ms: float = 0
    fade_ms: int = 0
    channel: int | None = None
    is_held: bool = False
    """Whoever began it will stop it."""
    file: str = ""
    """What the name came to, in the player's language."""

    @property
    def is_passing(self) -> bool:
        """It may be left out, so that a burst of sounds takes no track's or voice's channel."""
        return self.bus == "sound" and self.channel is None and not self.is_held


class Channels:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._cues: dict[int, Cue] = {}
        self._pans: dict[int, tuple[float, float]] = {}
        if pygame.mixer.get_init():
            pygame.mixer.set_num_channels(CHANNELS)

    def playing(self) -> list[Cue]:
        self._cues = {n: cue for n, cue in self._cues.items() if Channel(n).get_busy()}
        return list(self._cues.values())

    def play(self, sound: Sound, cue: Cue) -> None:
        if sum(other.is_passing for other in self.playing()) >= MOST_SOUNDS and cue.is_passing:
            return
        free = (n for n in range(NUMBERED_CHANNELS, CHANNELS) if n not in self._cues)
        number = next(free, None) if cue.channel is None else cue.channel
        if number is None or (rest := _from(sound, cue)) is None:
            return
        self._cues[number] = cue
        Channel(number).set_volume(self._volume(cue))
        Channel(number).play(rest, cue.loops, fade_ms=cue.fade_ms)
        if number in self._pans:  # the end of its last sound took the panning away
            self._set_volume(number)

    def stop(self, is_meant: Callable[[Cue], bool], fade_ms: int = 0) -> None:
        for number, cue in list(self._cues.items()):
            if not is_meant(cue):
                continue
            if fade_ms:
                Channel(number).fadeout(fade_ms)
            else:
                Channel(number).stop()
                del self._cues[number]

    def pause(self, bus: Bus, paused: bool) -> None:
        for number, cue in self._cues.items():
            if cue.bus == bus:
                (Channel.pause if paused else Channel.unpause)(Channel(number))

    def pan(self, number: int, left: float, right: float) -> None:
        self._pans[number] = left, right
        if number in self._cues:
            self._set_volume(number)

    def apply_volumes(self) -> None:
        for number in self._cues:
            self._set_volume(number)

    def _volume(self, cue: Cue) -> float:
        players: float = getattr(self._settings, f"{cue.bus}_volume")
        return players * min(max(cue.volume, 0), 1)

    def _set_volume(self, number: int) -> None:
        volume = self._volume(self._cues[number])
        Channel(number).set_volume(*(volume * side for side in self._pans.get(number, [1])))


def _from(sound: Sound, cue: Cue) -> Sound | None:
    """The sound as the cue begins it, since a channel cannot seek. None if it is over by then."""
    if cue.from_ms <= 0 or not (mixer := pygame.mixer.get_init()):
        return sound
    rate, bits, sides = mixer
    samples = memoryview(sound).cast("B")  # type: ignore[arg-type]
    start = round(cue.from_ms * rate / 1000) * sides * abs(bits) // 8
    if cue.loops < 0 and samples:
        start %= len(samples)
        return Sound(buffer=b"".join((samples[start:], samples[:start])))
    return Sound(buffer=samples[start:]) if start < len(samples) else None
