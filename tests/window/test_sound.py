"""What comes out: SDL's disk driver writes the mix to a file, and these tests listen to that."""

import cmath
import math
import os
import shutil
import subprocess
import wave
from array import array
from itertools import pairwise

import pygame
import pytest
from PIL import Image

from moonkeep.core.protocol import Type
from moonkeep.kinds.kit.requests import Act, SkipLine
from moonkeep.kinds.kit.wording.naming import unplaced_name
from moonkeep.ui import audio
from support import kit_game, moonkeep

RATE, LOUD = 44_100, 16_000
LOW, MIDDLE, HIGH = 300, 900, 2100
SILENCE = (0, 0)
ROOM = """
Thing "radio" { use = function() music("tune.wav", { volume = 0.5 }) end }
Thing "organ" { use = function() music "drone.wav" end }
Thing "horn" { use = function() sound "horn.wav" end }
"""


def write_wav(path, *parts, rate=RATE):
    """Each part is a pitch and its seconds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as wav:
        wav.setparams((1, 2, rate, 0, "NONE", ""))
        for pitch, seconds in parts:
            steps = (math.tau * pitch * n / rate for n in range(rate // 10))
            tenth = array("h", (round(LOUD * math.sin(step)) for step in steps))
            wav.writeframes(tenth.tobytes() * round(seconds * 10))


def as_ogg(path):
    """Keeps the name, whose extension is then wrong."""
    if not shutil.which("oggenc"):
        pytest.skip("vorbis-tools is not installed")
    path.write_bytes(subprocess.check_output(["oggenc", "-Q", "-q", "2", "-o", "-", path]))


class Listener:
    def __init__(self, seat, mix):
        self.seat, self._mix = seat, mix

    def use(self, thing):
        self.seat.shell.runner.send(Type(f"use {thing}"))
        self.seat.settle()

    def mark(self):
        return self._mix.stat().st_size // 4

    def samples(self, mark, side=0):
        if os.name == "nt":
            pytest.skip("on Windows, SDL lets nobody else read the file that it writes")
        data = self._mix.read_bytes()[4 * mark :]
        return array("h", data[: len(data) // 4 * 4])[side::2]

    def since(self, mark, side=0):
        """The pitch and the volume of each twentieth of a second."""
        samples, length = self.samples(mark, side), RATE // 20
        parts = (samples[n : n + length] for n in range(0, len(samples) - length, length))
        return [
            (
                round(sum(a < 0 <= b for a, b in pairwise(part)) / 5) * 100,
                round(max(part) / LOUD, 1),
            )
            for part in parts
        ]

    def hears(self, pitch, volume, side=0):
        """Waits for that to come out, and returns all that did."""
        mark = self.mark()
        self.seat.wait_until(lambda: (pitch, volume) in self.since(mark, side), (pitch, volume))
        return self.since(mark, side)


@pytest.fixture
def assets(tmp_path):
    folder = kit_game(tmp_path / "game", quay=ROOM) / "assets"
    write_wav(folder / "tune.wav", (LOW, 0.6), (MIDDLE, 60))
    write_wav(folder / "drone.wav", (HIGH, 1))
    write_wav(folder / "horn.wav", (HIGH, 60))
    return folder


@pytest.fixture
def listen(sit, assets, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "mix"))

    def listen(**options):
        seat = sit(assets.parent, **options)
        if "load" not in options:
            seat.choose("New Game")
        return Listener(seat, tmp_path / "mix")

    return listen


def pitches(heard):
    return {pitch for pitch, volume in heard if volume}


@pytest.mark.parametrize("laps", [0, 2])
@pytest.mark.slow
def test_a_load_brings_back_the_saved_track_at_its_place_and_volume(listen, assets, clock, laps):
    write_wav(assets / "tune.wav", (LOW, 40), (MIDDLE, 40), (LOW, 20))
    player = listen()
    clock.skip(50)
    player.use("radio")
    player.hears(LOW, 0.4)
    clock.skip(100 * laps + 20)
    player.use("radio")
    clock.skip(21)
    player.seat.press("f5", "f9")
    player.hears(MIDDLE, 0.4)
    player.use("organ")
    player.hears(HIGH, 0.8)
    mark = player.mark()
    player.seat.press("f9")
    player.hears(MIDDLE, 0.4)
    assert (LOW, 0.4) not in player.since(mark)
    player.seat.close()
    again = listen(load="Quicksave")
    again.hears(MIDDLE, 0.4)
    assert not {LOW, HIGH} & {pitch for pitch, volume in again.since(0) if volume > 0.3}


def test_an_undo_does_not_interrupt_the_track_that_is_playing(listen):
    player = listen()
    player.use("radio")
    player.use("radio")
    player.hears(MIDDLE, 0.4)
    mark = player.mark()
    player.seat.press("ctrl+z")
    player.hears(MIDDLE, 0.4)
    assert set(player.since(mark)) == {(MIDDLE, 0.4)}


def test_an_undo_stops_music_and_a_load_stops_a_sound_for_good(listen):
    player = listen()
    player.use("organ")
    player.hears(HIGH, 0.8)
    player.seat.press("ctrl+z")
    player.hears(*SILENCE)
    player.use("horn")
    player.hears(HIGH, 1)
    player.seat.press("f5", "f9")
    player.hears(*SILENCE)


def test_the_players_volume_holds_from_a_sounds_first_sample_and_changes_as_it_plays(listen):
    player = listen()
    player.seat.shell.settings.sound_volume = 0.5
    player.use("horn")
    player.hears(HIGH, 0.5)
    assert max(volume for _, volume in player.since(0)) == 0.5
    player.seat.open("Settings")
    player.seat.press("down", "left", "left")
    player.hears(HIGH, 0.3)


def test_music_plays_whatever_its_extension_says(listen, assets):
    as_ogg(assets / "drone.wav")
    player = listen()
    player.use("organ")
    player.hears(HIGH, 0.8)
    assert player.seat.notices == []


def test_a_long_sound_is_decoded_while_frames_and_music_go_on(listen, assets):
    write_wav(assets / "horn.wav", (HIGH, 20))
    as_ogg(assets / "horn.wav")
    player = listen()
    player.use("radio")
    player.hears(MIDDLE, 0.4)
    sounds, mark = player.seat.session.audio, player.mark()
    sounds.play_sound("horn.wav")
    assert sounds.loading and not pygame.mixer.get_busy()
    player.seat.settle()
    assert set(player.since(mark)[:2]) == {(MIDDLE, 0.4)}
    player.seat.shell.settings.music_volume = 0
    sounds.apply_volumes()
    player.hears(HIGH, 1)


def test_a_sound_that_a_load_overtakes_is_never_heard(listen):
    sounds = listen().seat.session.audio
    sounds.play_sound("horn.wav")
    sounds.stop_sounds()
    while sounds.loading:
        sounds.poll()
    assert not pygame.mixer.get_busy()


def test_a_sound_over_ten_minutes_is_refused_by_name(listen, assets):
    write_wav(assets / "horn.wav", (LOW, 601), rate=1000)
    player = listen()
    player.use("horn")
    assert player.seat.notices == [
        'The sound "horn.wav" is too long. The most is 10 minutes, unless it is played as music.'
    ]


def test_sounds_are_kept_by_their_size(listen, assets, monkeypatch):
    monkeypatch.setattr(audio, "BYTES_KEPT", 2**20)
    seat, read = listen().seat, []
    for name in ("drone.wav", "drone.wav", "horn.wav", "drone.wav", "horn.wav"):
        seat.session.audio.play_sound(name)
        read.append(seat.session.audio.loading)
        seat.settle()
    assert read == [True, False, True, True, True]


def test_a_numbered_channel_is_panned_and_a_track_fades_into_the_next(listen):
    player = listen()
    sounds = player.seat.session.audio
    sounds.pan(2, 0.2, 1)
    sounds.play_on(2, "drone.wav", plays=0)
    player.hears(HIGH, 0.2)
    player.hears(HIGH, 1, side=1)
    sounds.stop_channel(2)
    sounds.play_music("drone.wav", fade_in_ms=0)
    player.hears(HIGH, 0.8)
    mark = player.mark()
    sounds.play_music("tune.wav", fade_in_ms=0, fade_out_ms=400)
    player.hears(MIDDLE, 0.8)
    assert any(pitch == HIGH and 0.2 < volume < 0.6 for pitch, volume in player.since(mark))


SCRIPTS = {
    "old": 'music "low.wav"',
    "cross": 'music("high.wav", { fade = 1000 })',
    "quick": 'music("high.wav", { fade = 0.6 })',
    "rain": 'sound("tune.wav", { loop = true, volume = 0.5 })',
    "dry": 'stop_sound "tune.wav"',
    "horn": 'sound("horn.wav", { volume = 0.3 })',
    "actor": 'say(string.reverse ".olleH")',
    "hush": "stop_sound(nil, { fade = 0.4 })",
}


@pytest.fixture
def studio(assets):
    things = (f'Thing "{name}" {{ use = function() {it} end }}' for name, it in SCRIPTS.items())
    kit_game(assets.parent, quay="\n".join(things))
    write_wav(assets / "low.wav", (LOW, 1))
    write_wav(assets / "high.wav", (HIGH, 1))
    return assets


def mix_of(player):
    """How loud each of the three pitches is, in the next fifth of a second."""
    mark, length = player.mark() + RATE // 10, RATE // 5
    player.seat.wait_until(lambda: player.mark() > mark + length, "the mix")
    samples = player.samples(mark)[:length]
    waves = (
        sum(it * cmath.exp(1j * math.tau * pitch * n / RATE) for n, it in enumerate(samples))
        for pitch in (LOW, MIDDLE, HIGH)
    )
    return pytest.approx([2 * abs(wave) / length / LOUD for wave in waves], abs=0.04)


def test_a_save_within_a_cross_fade_and_a_loop_loads_to_the_same_mix(listen, studio, clock):
    write_wav(studio / "tune.wav", (HIGH, 30), (MIDDLE, 40), (LOW, 30))
    player = listen()
    player.use("old")
    player.hears(LOW, 0.8)
    player.use("rain")
    player.use("cross")
    assert mix_of(player) == [0.8, 0, 0.5]
    clock.skip(250)
    player.seat.press("f5")
    player.seat.close()
    again = listen(load="Quicksave")
    assert mix_of(again) == [0.6, 0.5, 0.2]
    again.use("dry")
    assert mix_of(again) == [0.6, 0, 0.2]
    again.seat.press("ctrl+z")
    assert mix_of(again) == [0.6, 0.5, 0.2]
    clock.skip(760)
    again.use("dry")
    assert mix_of(again) == [0, 0, 0.8]
    assert again.seat.notices == []


@pytest.mark.slow
def test_a_cross_fade_waits_for_a_track_that_must_be_decoded_and_leaves_no_gap(listen, studio):
    write_wav(studio / "high.wav", (HIGH, 60))
    as_ogg(studio / "high.wav")
    player = listen()
    player.use("old")
    player.hears(LOW, 0.8)
    mark = player.mark()
    player.use("quick")
    player.hears(HIGH, 0.8)
    assert min(volume for _, volume in player.since(mark)) >= 0.6
    player.seat.wait_until(lambda: not pygame.mixer.music.get_busy(), "the old track's end")
    assert mix_of(player) == [0, 0, 0.8]


def test_a_sound_has_a_volume_and_can_be_faded_out(listen, studio):
    player = listen()
    player.use("horn")
    player.hears(HIGH, 0.3)
    mark = player.mark()
    player.use("hush")
    player.hears(*SILENCE)
    assert {(HIGH, 0.2), (HIGH, 0.1)} & set(player.since(mark))


@pytest.mark.slow
def test_a_cross_fade_that_another_process_saved_goes_on(listen, studio, tmp_path):
    write_wav(studio / "high.wav", (MIDDLE, 40), (HIGH, 60), (MIDDLE, 100))
    typed = "use old\nuse cross\n/wait 250\n/save middle\n"
    moonkeep("play", studio.parent, "--text", "--saves", tmp_path / "game.saves", typed=typed)
    player = listen(load="middle")
    assert mix_of(player) == [0.6, 0, 0.2]
    player.use("old")
    assert mix_of(player) == [0.8, 0, 0]
    player.seat.press("ctrl+z")
    assert mix_of(player) == [0.6, 0, 0.2]


@pytest.mark.slow
@pytest.mark.parametrize("dev", [False, True])
def test_a_voice_keeps_to_its_line_at_a_volume_of_its_own(listen, studio, dev):
    clip = studio / "voice/en" / f"{unplaced_name('Hello.')}.wav"
    write_wav(clip, (LOW, 1), (MIDDLE, 100))
    player = listen(dev=dev)
    player.seat.shell.settings.voice_volume = 0.5
    player.seat.shell.runner.send(Act(verb="use", target="thing:quay/actor"))
    player.hears(MIDDLE, 0.5)
    player.seat.press("f10")
    player.hears(*SILENCE)
    player.seat.press("escape")
    assert (LOW, 0.5) not in player.hears(MIDDLE, 0.5)
    mark = player.mark()
    player.seat.press("f5", "f9")
    player.seat.wait_until(lambda: (LOW, 0.5) in player.since(mark), "the line from its start")
    player.seat.shell.runner.send(SkipLine())
    player.hears(*SILENCE)


@pytest.mark.slow
def test_long_compressed_clips_play_one_after_another(listen, studio):
    for name, pitch in ("a", LOW), ("b", HIGH):
        write_wav(studio / f"voice/en/{name}.wav", (pitch, 9))
        as_ogg(studio / f"voice/en/{name}.wav")
    player = listen()
    for name, pitch in ("a", LOW), ("b", HIGH):
        player.seat.session.audio.play_sound(f"voice/en/{name}.wav", volume=0.5)
        player.hears(pitch, 0.5)
        player.seat.session.audio.stop_sounds()


def test_a_language_has_sounds_of_its_own(listen, studio):
    write_wav(studio / "fr/horn.wav", (LOW, 60))
    player = listen()
    player.use("horn")
    player.hears(HIGH, 0.3)
    player.seat.session.audio.stop_sounds()
    player.seat.game.assets.language = "fr"
    player.use("horn")
    player.hears(LOW, 0.3)


@pytest.mark.slow
def test_dev_mode_plays_an_edited_track_and_an_edited_loop(listen, studio):
    write_wav(studio / "tune.wav", (MIDDLE, 1))
    player = listen(dev=True)
    player.use("old")
    player.use("rain")
    write_wav(studio / "low.wav", (HIGH, 1))
    write_wav(studio / "tune.wav", (LOW, 1))
    player.seat.wait_until(lambda: mix_of(player) == [0.5, 0, 0.8], "both new sounds")


@pytest.mark.slow
def test_a_frames_sound_follows_the_players_volume(listen, assets):
    Image.new("RGB", (20, 10)).save(assets / "hen.png")
    peck = '{ frames = 2, sounds = { [2] = "drone.wav" }, durations = { 300, 5000 } }'
    sprite = f'{{ image = "hen.png", width = 10, height = 10, animations = {{ idle = {peck} }} }}'
    kit_game(assets.parent, quay=f'Thing "hen" {{ x = 50, y = 50, sprite = {sprite} }}')
    player = listen()
    player.seat.shell.settings.sound_volume = 0.5
    player.hears(HIGH, 0.5)
