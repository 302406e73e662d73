"""A small synthesiser. A sound is a list of samples from -1 to 1."""

import subprocess
from array import array
from functools import cache
from math import exp, sin, tau
from random import Random

from paper import ASSETS

RATE = 22050
Samples = list[float]
# Each partial is a multiple of the pitch, a loudness, and a rate of decay.
MARIMBA = ((1, 1, 6), (4, 0.3, 22), (9.2, 0.06, 50))
UKULELE = ((1, 1, 8), (2, 0.55, 11), (3, 0.3, 15), (4, 0.14, 20), (5, 0.07, 26))
BASS = ((1, 1, 4.5), (2, 0.45, 7), (3, 0.15, 10))
BELL = ((1, 1, 2.6), (2, 0.25, 4), (2.76, 0.2, 7), (5.4, 0.08, 12))


def times(seconds: float) -> list[float]:
    return [index / RATE for index in range(int(seconds * RATE))]


def pitch(note: str) -> float:
    semitones = "C.D.EF.G.A.B".index(note[0]) + 12 * int(note[1]) - 57
    return 440 * 2 ** (semitones / 12)


@cache
def strike(partials: tuple[tuple[float, float, float], ...], hertz: float) -> Samples:
    audible = [partial for partial in partials if partial[0] * hertz < RATE / 2]
    return [
        min(1, t * 300)
        * sum(
            loud * exp(-decay * t) * sin(tau * hertz * multiple * t)
            for multiple, loud, decay in audible
        )
        for t in times(6 / partials[0][2])
    ]


def slide(
    start: float, end: float, seconds: float, wobble: float = 0.01, reedy: float = 0.1
) -> Samples:
    samples, phase = [], 0.0
    for t in times(seconds):
        phase += tau / RATE * start * (end / start) ** (t / seconds) * (1 + wobble * sin(t * 36))
        samples.append(min(1, t * 40, (seconds - t) * 12) * sin(phase + reedy * 4 * sin(phase)))
    return samples


def hiss(seconds: float, brightness: float, swells: int = 1, floor: float = 0) -> Samples:
    dice, level, samples = Random(2), 0.0, []
    for t in times(seconds):
        swell = floor + (1 - floor) * sin(tau / 2 * swells * t / seconds) ** 2
        level += (dice.uniform(-1, 1) - level) * brightness * (0.4 + swell)
        samples.append(level * swell)
    return samples


def mix(seconds: float, parts: list[tuple[float, float, Samples]]) -> Samples:
    """Each part is a time, a gain and a sound. The overrun wraps round, for a seamless loop."""
    track = [0.0] * int(seconds * RATE)
    length = len(track)
    for time, gain, samples in parts:
        for index, sample in enumerate(samples, int(time * RATE)):
            track[index % length] += sample * gain
    return track


def write(name: str, samples: Samples, peak: float = 0.6) -> None:
    gain = peak * 32767 / max(map(abs, samples))
    path = ASSETS / "sound" / f"{name}.ogg"
    path.parent.mkdir(exist_ok=True)
    raw = array("h", (round(sample * gain) for sample in samples)).tobytes()
    options = [
        "--quiet",
        "--raw",
        "--raw-chan=1",
        f"--raw-rate={RATE}",
        "--quality=2",
        "--serial=1",
    ]
    subprocess.run(["oggenc", *options, "-o", path, "-"], input=raw, check=True)
