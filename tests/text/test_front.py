"""The real command, with its input piped or on a terminal."""

import io
import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from moonkeep.core.errors import ScriptError
from moonkeep.core.events import Event
from moonkeep.core.history import History
from moonkeep.core.paths import DEMO
from moonkeep.core.playthrough import Playthrough
from moonkeep.fronts.text.front import run_text
from moonkeep.fronts.text.terminal import Terminal
from moonkeep.kinds.kit.requests import Verbs
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store
from support import MOONKEEP, do, moonkeep, printed, scripted, started, texts, write

COUNT = "player.n = (player.n or 0) + 1 print(player.n)"


def play(game, typed, *options):
    return moonkeep("play", game, "--text", "--seed", 7, *options, typed=typed)


@pytest.mark.slow
def test_output_up_to_a_save_and_after_its_load_is_that_of_unbroken_play():
    lines = (DEMO / "walkthrough.txt").read_text(encoding="utf-8").splitlines(keepends=True)
    at = next(number for number, line in enumerate(lines) if "with branch" in line)
    unbroken = play(DEMO, "".join(lines))
    first = play(DEMO, "".join([*lines[:at], "/step 5\n", lines[at], "/save Mid howl\n"]))
    second = play(DEMO, "".join(lines[at + 1 :]), "--load", "Mid howl")
    assert unbroken.stdout.endswith("*** You have won ***\n")
    assert first.stdout + second.stdout == unbroken.stdout
    assert first.stdout.splitlines()[-1] in second.stderr
    assert (unbroken.returncode, first.returncode, second.returncode) == (0, 0, 0)


def test_end_of_input_autosaves_and_a_file_from_notepad_is_read_alike(tmp_path):
    game = scripted(tmp_path, COUNT)
    assert play(game, "\ufeffUSE 1\r\n\r\n# again\r\nuse 1").stdout.endswith("1\n2\n")
    assert play(game, "use 1\n", "--load", "latest").stdout == "3\n"


def test_the_hosts_words_stay_off_standard_output_and_a_title_stays_text(tmp_path):
    game, title = scripted(tmp_path, ""), "[b]'; DROP TABLE slots; \x1b[2J 🌙"
    result = play(game, f"/SAVE {title}\n/saves\n/help\n/sav\n/wait x\n/undo\n/quit\nlook\n")
    assert (result.returncode, result.stdout) == (0, "== quay ==\n")
    for words in ("\\x1b[2J 🌙", "/step N", 'Did you mean "/save"?', "nothing to undo"):
        assert words in result.stderr
    assert json.loads(moonkeep("saves", "list", game, "--json").stdout)[0]["title"] == title


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("use 1\n", "main.lua:2: boom"),
        ("use 2\n/save no\n", "Could not save"),
        ("/load nothing\n", "nothing"),
    ],
)
def test_a_failure_ends_piped_play_with_status_1(tmp_path, typed, message):
    result = play(scripted(tmp_path, 'error "boom"', "allow_saving(false)"), typed + "look\n")
    assert (result.returncode, result.stdout) == (1, "== quay ==\n")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["play"], 2),
        (["play", DEMO, "--lua", "5.3"], 2),
        (["play", DEMO.with_name("dem")], 1),
        (["play", "x" * 300], 1),
    ],
)
def test_wrong_usage_is_told_from_a_failure(arguments, status):
    result = moonkeep(*arguments)
    assert result.returncode == status
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a system that can have no display")
def test_with_no_display_it_says_so_and_plays_in_the_terminal(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    monkeypatch.delenv("DISPLAY", raising=False)
    result = moonkeep("demo", typed="inventory\n")
    assert "Playing in the terminal instead." in result.stderr
    assert "You carry: winch handle." in result.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_on_a_terminal_there_is_history_and_play_goes_on_after_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    game = scripted(tmp_path, 'player.n = (player.n or 0) + 1 print("n=" .. player.n)', "error()")
    keyboard, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([*MOONKEEP, "play", game, "--text"], **streams) as process:
        os.close(terminal)

        def answer(keys, awaited):
            os.write(keyboard, keys)
            screen = b""
            while not (awaited in screen and screen.endswith(b"> ")):
                screen += os.read(keyboard, 4096)

        answer(b"", b"quay")
        answer(b"use 1\n", b"n=1")
        answer(b"use 2\n", b"/undo goes back")
        answer(b"/undo\n", b"Went back")
        answer(b"\x1b[A\x1b[A\x1b[A\n", b"n=2")
        os.write(keyboard, b"\x04")
        assert process.wait(30) == 0
    os.close(keyboard)


def test_an_error_in_the_opening_comes_after_what_was_said(tmp_path):
    quay = 'local quay = Room "quay" {} function quay.enter() say "One." error "boom" end'
    result = play(scripted(tmp_path, quay=quay), "")
    assert (result.returncode, result.stdout) == (1, "== quay ==\nOne.\n")


def test_pipes_get_utf8_whatever_the_systems_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    game = tmp_path / "Жук"
    assert "Жук" in moonkeep("new", game).stdout
    assert "Луна 🌙" in play(game, "/save Луна 🌙\n").stderr
    assert "Луна 🌙" in moonkeep("saves", "list", game).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("redirection", "status", "words"),
    [("<&- >&- 2>&-", 0, ""), (">/dev/full", 1, "Could not go on: No space left on device.\n")],
)
def test_a_closed_or_full_stream_gives_no_traceback(tmp_path, redirection, status, words):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *MOONKEEP, "play", scripted(tmp_path)]
    result = subprocess.run([*command, "--text"], input="", capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (status, words)


def test_replay_after_a_script_error_plays_no_turn_twice(tmp_path):
    with started(scripted(tmp_path, COUNT, "error()")) as game:
        do(game, "use 1", "use 1")
        with pytest.raises(ScriptError):
            do(game, "use 2")
        assert printed(do(game, "/replay 1")) == ["2"]
        for count in ("x", "9" * 30):
            assert "needs a number" in texts(do(game, f"/replay {count}"), "hint")[0]


def test_a_problem_is_told_once_while_it_lasts_and_again_when_it_returns(capsys):
    terminal, problem = Terminal(), Event("problem", "The disk is full.")
    for events in ([problem, problem], [problem], [], [problem]):
        terminal.show(events)
    assert capsys.readouterr().err == "The disk is full.\n" * 2


def test_ctrl_c_leaves_no_half_recorded_turn_in_the_autosave(tmp_path, monkeypatch):
    game, record = open_game(scripted(tmp_path, COUNT)), History.record

    def interrupted(history, items):
        if any('"n":2' in str(item) for item in items):
            record(history, items[:2])
            raise KeyboardInterrupt
        record(history, items)

    monkeypatch.setattr(History, "record", interrupted)
    monkeypatch.setattr("sys.stdin", io.StringIO("use 1\nuse 1\n"))
    with closing(Store(game.saves_path, game.id)) as store:
        run_text(lambda _: Playthrough(game, store), None, dev=False)
    shown = json.loads(moonkeep("saves", "show", tmp_path, "latest", "--json").stdout)
    assert shown["turns"] == ["use 1"]


@pytest.mark.parametrize(
    ("file", "source", "words"),
    [
        ("rooms/far.lua", "x x", "rooms/far.lua:1: syntax error"),
        ("game.toml", 'entry = "main.lua"', "no longer a game made with the kit"),
    ],
)
def test_a_broken_edit_is_told_at_once_and_the_old_game_goes_on(tmp_path, file, source, words):
    command = [*MOONKEEP, "play", scripted(tmp_path, COUNT), "--text", "--dev"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdout.readline()
        write(tmp_path, {file: source})
        output, told = process.communicate("use 1\n", 60)
    assert words in told
    assert (process.returncode, output) == (0, "1\n")


def test_help_lists_the_kit_s_own_verbs(tmp_path):
    with started(scripted(tmp_path)) as game:
        usages = game.ask(Verbs())
        assert "use X [with Y]" in usages
        assert do(game, "/help")[0].text.startswith(", ".join(usages))
