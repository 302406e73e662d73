"""Games played by keyboard and by ear."""

import os
import shutil
import sys
from types import SimpleNamespace

import pytest

from instead.stead import LIGHTHOUSE, MODULES, needs_library, stead3
from moonkeep.core import words
from moonkeep.core.events import Event
from moonkeep.ui import self_voicing
from moonkeep.ui.synthesizer import Synthesizer
from support import kit_game
from window.harness import wait_until
from window.kit.conftest import begin  # noqa: F401
from window.kit.test_demo import DEMO
from window.test_gamepad import plug_in  # noqa: F401

ESPEAK = shutil.which("espeak-ng")
needs_espeak = pytest.mark.skipif(
    not ESPEAK or sys.platform != "linux", reason="espeak-ng is not installed"
)

QUAY = """
Room "quay" { look = "Fog." }
Thing "rope" { take = true }
"""
MAIN = """
Npc "lee" { room = "quay", talk = function(self)
  self:say "Ahoy."
  say(ask "Name?" .. choose { "Stay", "Go" })
end }
"""


class Ear:
    """Stands in for the speech program. It is done at once, unless it `lingers`."""

    def __init__(self):
        self.heard, self.languages, self.busy, self.lingers = [], {}, False, False

    def speak(self, text, language):
        self.heard.append(text)
        self.languages[text], self.busy = language, self.lingers

    def stop(self):
        self.busy = False

    def after(self, seat, *keys):
        """All that is spoken after the last key, or since the last call if there is none."""
        for key in keys:
            self.heard.clear()
            seat.press(key)
        seat.settle()
        count = None
        while count != len(self.heard):
            count = len(self.heard)
            seat.shell.settle()
        heard, self.heard = " | ".join(self.heard), []
        return heard


@pytest.fixture
def ear(monkeypatch):
    ear = Ear()
    monkeypatch.setattr(self_voicing, "Synthesizer", lambda: ear)
    monkeypatch.setattr(self_voicing, "find_program", lambda: None)
    return ear


@pytest.fixture
def espeak(tmp_path, monkeypatch):
    """The real program, which writes its phonemes to the returned file and makes no sound."""
    program, phonemes = tmp_path / "bin" / "espeak-ng", tmp_path / "phonemes"
    program.parent.mkdir()
    listing = f'[ "$1" = --voices ] && exec {ESPEAK} --voices'
    program.write_text(f'#!/bin/sh\n{listing}\nexec {ESPEAK} -q -x "$@" >> "{phonemes}"\n')
    program.chmod(0o755)
    phonemes.touch()
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(program.parent)
    return phonemes


def test_one_key_turns_it_on_and_off_and_that_is_remembered(ear, sit, cave):
    seat = sit(cave)
    assert ear.after(seat, "down", "up") == ""
    assert ear.after(seat, "f7").endswith("| cave | New Game")
    assert ear.after(sit(cave, "other.saves")).endswith("New Game")
    assert ear.after(seat, "f7") == "Self-voicing is off."
    assert ear.after(seat, "down") == ""


def test_a_kit_games_hotspots_lines_questions_and_choices_are_read(ear, begin, tmp_path):  # noqa: F811
    ines = begin(kit_game(tmp_path / "game", MAIN, quay=QUAY))
    assert "quay.\nFog." in ear.after(ines, "f7")
    assert ear.after(ines, "tab", "tab").startswith("Take rope")
    assert "Taken: rope." in ear.after(ines, "return")
    assert ear.after(ines, "f8") == "quay | Fog. | Here: lee. | You carry: rope."
    assert ear.after(ines, "tab").startswith("Talk to lee")
    assert ear.after(ines, "return") == "lee: Ahoy."
    assert "Name?" in ear.after(ines, "return")
    ines.type("B")
    assert ear.after(ines) == "B"
    assert "Stay" in (options := ear.after(ines, "return")) and "Go" in options
    assert ear.after(ines, "down", "down") == "2. Go"
    assert ear.after(ines, "return") == ear.after(ines, "ctrl+r") == "B2"


@pytest.mark.parametrize("dev", [False, True])
def test_a_line_stays_until_it_has_been_read(ear, begin, tmp_path, dev):  # noqa: F811
    ines = begin(kit_game(tmp_path / "game", MAIN, quay=QUAY), dev=dev)
    ear.after(ines, "f7", "tab")
    ear.lingers = True
    ines.press("return")
    ines.wait(int(ines.view.lines[0].ends - ines.view.now) - 50)
    assert ines.shell.screen.holds_clock(failing=False)
    ines.press("left ctrl")
    assert not ines.shell.screen.holds_clock(failing=False)


def test_the_scene_is_described_beside_the_inspector(ear, begin, tmp_path):  # noqa: F811
    ines = begin(kit_game(tmp_path / "game", MAIN, quay=QUAY), dev=True)
    assert ear.after(ines, "f7", "f1", "f8").startswith("quay | Fog.")


@pytest.mark.parametrize(("volume", "heard"), [(1.0, "Splash."), (0.0, "lee: Ahoy. | Splash.")])
def test_a_line_with_a_clip_is_left_to_its_actor(ear, in_cave, volume, heard):
    ear.after(in_cave, "f7")
    in_cave.shell.settings.voice_volume = volume
    lines = [Event("line", "Ahoy.", "lee", clip="ahoy.ogg"), Event("line", "Splash.")]
    in_cave.shell.updated(SimpleNamespace(events=lines, fresh=False, status=in_cave.session.status))
    assert ear.after(in_cave) == heard


def test_a_gamepads_y_describes_the_screen(ear, begin, plug_in, tmp_path):  # noqa: F811
    ines = begin(kit_game(tmp_path / "game", MAIN, quay=QUAY))
    ear.after(ines, "f7")
    plug_in(ines).press("Y")
    assert "Here: lee, rope." in ear.after(ines)


def test_the_games_words_are_read_in_the_games_language(ear, sit, cave):
    seat = sit(cave)
    words.use("nl", "it")
    ear.after(seat, "f7")
    ear.after(seat, "return")
    assert (ear.languages["New Game"], ear.languages["The cave."]) == ("nl", "it")


def test_a_terminal_game_is_read_without_its_colours(ear, in_cave):
    ear.after(in_cave, "f7")
    in_cave.type("paint")
    assert ear.after(in_cave, "return") == "1: paint"
    assert ear.after(in_cave, "f8").startswith("The cave.\n> paint")


@needs_library
@pytest.mark.slow
def test_an_instead_games_page_links_and_items_are_read(ear, sit):
    seat = sit(LIGHTHOUSE)
    assert "На бочке лежат спички. Рядом" in ear.after(seat, "f7", "return")
    assert ear.after(seat, "tab", "tab") == "канистра"
    assert "Тяжёлая.\nНа бочке лежат спички." in ear.after(seat, "return")
    assert ear.after(seat, "l").startswith("Ветер")
    assert "Ветер гонит волну" in ear.after(seat, "l")
    assert ear.after(seat, "f8").endswith("Exits: Башня. | You carry: канистра.")
    assert ear.after(seat, "shift+tab") == "канистра, carried"
    assert ear.after(seat, "return").startswith("Holding канистра")


@needs_library
def test_an_instead_parsers_prompt_and_answer_are_read(ear, sit, tmp_path):
    seat = sit(stead3(shutil.copytree(MODULES, tmp_path / "game"), 'require "parser/echo"'))
    ear.after(seat, "f7", "return")
    seat.type("w")
    assert ear.after(seat) == "w"
    assert "w?" in ear.after(seat, "return")


@pytest.mark.slow
def test_the_demo_is_won_by_ear(ear, begin):  # noqa: F811
    pim = begin(DEMO)

    def choose(label):
        stops = (ear.after(pim, "tab") for _ in range(30))
        assert any(label in heard.split(". Enter")[0].split(" with ")[-1] for heard in stops), label
        pim.press("return")

    pim.press("f7")
    pim.play_out()
    for line in (DEMO / "walkthrough.txt").read_text().splitlines():
        verb, _, rest = line.partition(" ")
        if verb.isdecimal():
            assert f"{verb}. " in ear.after(pim, "ctrl+r")
            pim.press(verb)
        elif verb == "/wait":
            pim.do(line)
        elif verb not in ("", "#"):
            for noun in rest.split(" with "):
                choose(pim._label(noun))
        pim.play_out()
    assert pim.session.status.ended == "won"


def test_with_no_speech_program_it_says_so_and_play_goes_on(in_cave, monkeypatch):
    monkeypatch.setenv("PATH", "")
    in_cave.press("f7")
    assert "No speech program" in in_cave.notices[0]
    in_cave.enter("on")
    assert in_cave.commands == ["on"] and not in_cave.shell.settings.self_voicing


@needs_espeak
@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("-w made", "m'eId"),
        ("$(touch made); `touch made`", "t'VtS"),
        ('<break time="1s"/>', "br'eIk"),
        ("[[moon]]", "m'u:n"),
        ("\x01450S moon", "h'Vndr"),
        ("Маяк", "ma'jak"),
    ],
)
def test_text_reaches_espeak_as_words_alone(espeak, text, spoken):
    synthesizer = Synthesizer()
    synthesizer.speak(text, "en")
    wait_until(lambda: not synthesizer.busy, "the speech to end")
    assert spoken in espeak.read_text()
    assert not (espeak.parent / "bin" / "made").exists()


@needs_espeak
@pytest.mark.slow
def test_the_real_window_speaks_through_espeak(espeak, desktop, cave):
    window = desktop.play(cave)
    window.press("F7")
    window.wait_until(lambda: "g'eIm" in espeak.read_text(), "New Game")
    espeak.write_text("")
    window.press("Return")
    window.wait_until(lambda: "k'eIv" in espeak.read_text(), "The cave")
    window.close()
