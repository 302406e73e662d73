"""The tunes and the sounds. Each tune opens with the five notes that the doorbell wants."""

from synth import BASS, BELL, MARIMBA, UKULELE, Samples, hiss, mix, pitch, slide, strike, write

CHORDS = {
    "C": "C3 G2 C4 E4 G4",
    "F": "F2 C3 C4 F4 A4",
    "G": "G2 D3 B3 D4 G4",
    "a": "A2 E3 C4 E4 A4",
    "d": "D3 A2 D4 F4 A4",
}
# Eight quavers to a bar, in which a dot is a rest.
VERSE = """
C5 . E5 E5 . G5 A5 .   G5 . E5 . C5 . . .    A4 . C5 C5 . F5 A5 .   G5 . . . D5 . . .
C5 . E5 E5 . G5 A5 .   C6 . A5 . E5 . . .    F5 . E5 D5 . B4 D5 .   C5 . . . . . . .
"""
BRIDGE = """
A5 . A5 G5 . F5 A5 .   G5 . E5 . . . C5 E5   F5 . F5 E5 . D5 F5 .   E5 . C5 . . . E5 G5
A5 . C6 A5 . F5 A5 .   G5 . E5 . C5 . E5 .   D5 . F5 A5 . F5 D5 .   B4 . D5 . G5 . . .
"""
VERSE_CHORDS, BRIDGE_CHORDS = "CCFGCaGC", "FCdaFCdG"
CHIMES = {"star": "C5", "fish": "E5", "shell": "G5", "anchor": "A5"}


def tune(
    melody: str, chords: str, quaver: float, lead: tuple, band: bool = True, whistled: bool = False
) -> Samples:
    def at(step: int) -> float:
        return (step + step % 2 * 0.2) * quaver

    parts, shaker = [], hiss(0.06, 0.7)
    for step, note in enumerate(melody.split()):
        if note != ".":
            parts.append((at(step), 0.5, strike(lead, pitch(note))))
            parts.append((at(step + 3), 0.08, strike(lead, pitch(note))))
            if whistled:
                parts.append((at(step), 0.16, slide(pitch(note), pitch(note), quaver * 1.5)))
    for bar, chord in enumerate(chords):
        root, fifth, *strings = map(pitch, CHORDS[chord].split())
        parts += [
            (at(bar * 8), 0.42, strike(BASS, root)),
            (at(bar * 8 + 4), 0.34, strike(BASS, fifth)),
        ]
        for index, string in enumerate(strings):
            beats = (2, 3, 6) if band else (index + 1, index + 5)
            parts += [
                (at(bar * 8 + beat) + index * 0.012, 0.11, strike(UKULELE, string))
                for beat in beats
            ]
        if band:
            parts += [(at(bar * 8 + beat), 0.07, shaker) for beat in range(8)]
    return mix(len(chords) * 8 * quaver, parts)


def make() -> None:
    song = VERSE + BRIDGE, VERSE_CHORDS + BRIDGE_CHORDS
    write("round", tune(*song, 0.28, MARIMBA))
    write("lullaby", tune(VERSE, VERSE_CHORDS, 0.44, BELL, band=False), 0.5)
    write("party", tune(*song, 0.2, MARIMBA, whistled=True))
    write("waves", hiss(10, 0.12, swells=2, floor=0.25), 0.4)
    knock = ((1, 1, 70), (2.3, 0.5, 90))
    write("clock", mix(2, [(0.2, 1, strike(knock, 900)), (1.2, 1, strike(knock, 700))]), 0.3)
    snore = [
        (0, 0.25, slide(48, 62, 1.6, 0.08, 0.9)),
        (2.2, 1, hiss(1.6, 0.08)),
        (2.4, 0.04, slide(700, 420, 1.1)),
    ]
    write("snore", mix(5, snore), 0.4)
    for name, note in CHIMES.items():
        write(name, strike(BELL, pitch(note)))
    write("bell", strike(BELL, pitch("E6")), 0.4)
    write(
        "take",
        mix(1.2, [(i * 0.07, 1, strike(MARIMBA, pitch(n))) for i, n in enumerate(("G5", "C6"))]),
        0.45,
    )
    write("slurp", slide(260, 1100, 0.3, 0.2, 0.3), 0.4)
    write("thump", strike(((1, 1, 14), (1.6, 0.6, 22), (3.1, 0.3, 40)), 90), 0.8)
    write("up", slide(380, 1700, 0.9), 0.35)
    write("down", slide(1300, 480, 2.6, 0.04), 0.25)
    write(
        "gull",
        mix(0.8, [(start, 1, slide(1500, 950, 0.24, 0.03, 0.35)) for start in (0, 0.3)]),
        0.25,
    )
    write("splash", hiss(0.9, 0.45), 0.4)
    write(
        "rumble",
        mix(3.4, [(0, 3, hiss(3.4, 0.02)), (0.3, 0.3, slide(70, 190, 2.8, 0.03, 0.4))]),
        0.8,
    )
