"""A very small synthesiser: a few voices, a tape to mix them on, and an echo."""

import math
import struct
import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path

RATE = 16000
Voice = Callable[[float, float, float], float]
"""(frequency, seconds since the note began, seconds it is held) -> sample."""

RELEASE = 0.5
SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


def sine(cycles: float) -> float:
    return math.sin(math.tau * cycles)


def pitch(note: str) -> float:
    """The frequency of a note such as a4, f#5 or bb3."""
    semitone = SEMITONES[note[0]] + {"#": 1, "b": -1, "": 0}[note[1:-1]]
    return 440 * math.pow(2, (semitone - 9) / 12 + int(note[-1]) - 4)


def _held(t: float, length: float, attack: float, release: float) -> float:
    return min(1, t / attack) * max(0, min(1, 1 - (t - length) / release))


def music_box(f: float, t: float, length: float) -> float:
    tone = sine(f * t) + 0.25 * sine(2 * f * t) + 0.2 * sine(4 * f * t) * math.exp(-12 * t)
    return tone * math.exp(-3 * t) * _held(t, length, 0.004, RELEASE)


def harp(f: float, t: float, length: float) -> float:
    tone = sum(sine(n * f * t) * math.exp(-2.5 * n * t) / n**1.4 for n in (1, 2, 3, 4))
    return float(tone) * _held(t, length, 0.006, RELEASE)


def flute(f: float, t: float, length: float) -> float:
    cycles = f * t + f * 0.00012 * sine(5 * t) * min(1, t * 2)
    tone = sine(cycles) + 0.18 * sine(2 * cycles) + 0.1 * sine(3 * cycles)
    return 0.7 * tone * _held(t, length * 0.9, 0.05, 0.1)


def strings(f: float, t: float, length: float) -> float:
    tone = sine(f * t) + 0.6 * sine(f * 1.004 * t) + 0.2 * sine(f * 2.003 * t)
    return 0.5 * tone * _held(t, length, 0.4, RELEASE)


@cache
def _note(voice: Voice, note: str, length: float) -> list[float]:
    frequency = pitch(note)
    return [voice(frequency, i / RATE, length) for i in range(int((length + RELEASE) * RATE))]


class Tape:
    """A circular tape: what runs off its end is heard at its start, so loops have no seam."""

    def __init__(self, seconds: float) -> None:
        self.samples = [0.0] * round(seconds * RATE)

    def mix(self, at: float, samples: list[float], gain: float = 1) -> None:
        for i, sample in enumerate(samples, start=round(at * RATE)):
            self.samples[i % len(self.samples)] += sample * gain

    def play(self, at: float, voice: Voice, note: str, length: float, gain: float = 1) -> None:
        self.mix(at, _note(voice, note, length), gain)

    def record(self, at: float, seconds: float, signal: Callable[[float], float]) -> None:
        self.mix(at, [signal(i / RATE) for i in range(int(seconds * RATE))])

    def echo(self, delay: float, gain: float) -> None:
        dry = self.samples.copy()
        for repeat in (1, 2, 3):
            self.mix(delay * repeat, dry, gain**repeat)

    def save(self, path: Path, peak: float) -> None:
        scale = 32767 * peak / max(map(abs, self.samples))
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(b"".join(struct.pack("<h", round(s * scale)) for s in self.samples))
