"""The three tunes and the sound effects."""

import math
from pathlib import Path

from synth import RATE, Tape, Voice, flute, harp, music_box, sine, strings
from textures import noise

CHORDS = {
    "C": "c3 g3 c4 e4",
    "Dm": "d3 a3 d4 f4",
    "Em": "e3 g3 b3 e4",
    "E": "e3 g#3 b3 e4",
    "F": "f3 a3 c4 f4",
    "G": "g2 g3 b3 d4",
    "Am": "a2 e3 a3 c4",
}

# One theme, in waltz time: minor while the moon is down, major when it rises.
# A word is a beat or, joined by commas, its parts. A dash holds the note before it.
NIGHT = """
    e5 - a5      g5 - e5     f5 e5 c5    e5 - -     d5 - f5     e5 - c5    b4 c5 d5   b4 - -
    e5 - a5      b5 - g5     a5 g5,f5 c5 g5 - -     f5 e5 d5    c5 - e5    b4 - g#4   a4 - -
"""
NIGHT_CHORDS = "Am Em F C Dm Am G E Am Em F C Dm Am E Am"
HEARTH = """
    g4 c5,d5 e5  g5 - e5     f5 a5,g5 f5 e5 - c5    d5 f5,e5 d5 c5 e5 a4   b4,c5 d5 b4  g4 - -
    g4 c5,d5 e5  g5 - e5     a5 f5,g5 a5 g5 - e5    f5 d5,e5 f5 e5 c5 g4   d5 g4,a4 b4  c5 - -
"""
HEARTH_CHORDS = "C Em F C Dm Am G G C Em F C Dm C G C"
MOONRISE = """
    g5 - c6      b5 - g5     a5 g5 f5    g5 - e5    f5 - a5     g5 e5 c5   d5 e5,f5 d5  c5 - -
"""
MOONRISE_CHORDS = "C Em F C Dm C G C"


def melody(tape: Tape, score: str, beat: float, voice: Voice, gain: float) -> None:
    notes: list[tuple[float, str]] = []
    words = score.split()
    for count, word in enumerate(words):
        parts = word.split(",")
        notes += [(count + i / len(parts), part) for i, part in enumerate(parts) if part != "-"]
    ends = [start for start, _ in notes[1:]] + [len(words)]
    for (start, note), end in zip(notes, ends, strict=True):
        tape.play(start * beat, voice, note, (end - start) * beat, gain)


def waltz(score: str, chords: str, beat: float, voices: list[Voice], flowing: bool) -> Tape:
    """A tune over rippling arpeggios (`flowing`) or a plain oom-pah-pah."""
    tape = Tape(len(score.split()) * beat)
    for voice in voices:
        melody(tape, score, beat, voice, 1 / len(voices))
    for bar, name in enumerate(chords.split()):
        at, (bass, *upper) = bar * 3 * beat, CHORDS[name].split()
        tape.play(at, harp, bass, beat * 2, 0.7)
        if flowing:
            for step, note in enumerate([*upper, upper[1], upper[0]], start=1):
                tape.play(at + step * beat / 2, harp, note, beat, 0.3)
        for note in upper:
            if flowing:
                tape.play(at, strings, note, beat * 3, 0.12)
            else:
                tape.play(at + beat, harp, note, beat / 4, 0.2)
                tape.play(at + beat * 2, harp, note, beat / 4, 0.16)
    tape.echo(beat * 0.75, 0.28 if flowing else 0.12)
    return tape


def chime(notes: str, gap: float) -> Tape:
    tape = Tape(len(notes.split()) * gap + 0.8)
    for i, note in enumerate(notes.split()):
        tape.play(i * gap, music_box, note, 0.25)
    return tape


def thump(t: float) -> float:
    return sine(70 * t + 4 * (1 - math.exp(-25 * t))) * math.exp(-12 * t)


def click(t: float) -> float:
    return (noise(t * 5000) + 0.5 * sine(900 * t)) * math.exp(-90 * t)


def clang(t: float) -> float:
    partials = ((880, 1), (1765, 0.5), (2110, 0.4), (3170, 0.2))
    return sum(gain * sine(f * t) * math.exp(-t * f / 160) for f, gain in partials)


def plop(t: float) -> float:
    return sine(300 * t + 2600 * t * t) * math.exp(-28 * t) * min(1, t * 400)


def splash(t: float) -> float:
    return plop(t) + noise(t * RATE / (3 + 4 * t)) * math.exp(-5 * t) * min(1, t * 25)


def honk(t: float) -> float:
    cycles = 330 * t - 5 * math.cos(t * 11)
    reed = sum(sine(n * cycles) / (1 + abs(n - 3)) for n in range(1, 8))
    return reed * math.sqrt(math.sin(math.pi * t / 0.28))


def howl(t: float) -> float:
    cycles = 523 * t + 60 * math.exp(-4 * t) - 30 * max(0, t - 1.5) ** 3 + 0.3 * t * sine(5.5 * t)
    return (sine(cycles) + 0.3 * sine(2 * cycles)) * math.sqrt(math.sin(math.pi * t / 2.3))


def compose(folder: Path) -> None:
    tunes = {
        "night": waltz(NIGHT, NIGHT_CHORDS, 0.6, [music_box], flowing=True),
        "hearth": waltz(HEARTH, HEARTH_CHORDS, 0.42, [flute], flowing=False),
        "moonrise": waltz(MOONRISE, MOONRISE_CHORDS, 0.55, [flute, music_box], flowing=True),
    }
    for name, tape in tunes.items():
        tape.save(folder / f"{name}.wav", 0.45)
    chime("g5 c6", 0.08).save(folder / "take.wav", 0.35)
    chime("c5 e5 g5 c6 e6 g6", 0.07).save(folder / "chime.wav", 0.45)
    # name: its loudness, then each (signal, length, start times)
    effects = {
        "crash": (0.7, [(click, 0.1, [0.0, 0.06]), (clang, 0.6, [0.1]), (thump, 0.5, [0.35])]),
        "splash": (0.5, [(splash, 1.0, [0.0])]),
        "plop": (0.15, [(plop, 0.25, [0.0])]),
        "ratchet": (0.4, [(click, 0.08, [i / 8 for i in range(12)])]),
        "bell": (0.5, [(clang, 1.0, [0.0, 0.2, 0.4, 0.6])]),
        "honk": (0.5, [(honk, 0.28, [0.0, 0.32])]),
        "howl": (0.5, [(howl, 2.3, [0.0])]),
    }
    for name, (peak, parts) in effects.items():
        tape = Tape(max(length + starts[-1] for _, length, starts in parts))
        for signal, length, starts in parts:
            for start in starts:
                tape.record(start, length, signal)
        tape.save(folder / f"{name}.wav", peak)
