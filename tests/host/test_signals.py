"""A shutdown or a closed terminal, which signal the whole process group."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from support import MOONKEEP, moonkeep, scripted

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@pytest.fixture
def game(tmp_path):
    return scripted(tmp_path / "game", 'say "One."', "while true do end")


def launch(*arguments, **options):
    command = [*MOONKEEP, "play", *arguments]
    return subprocess.Popen(command, start_new_session=True, text=True, **PIPES, **options)


def play_a_turn(process):
    process.stdin.write("use 1\n")
    process.stdin.flush()
    assert "One.\n" in iter(process.stdout.readline, "")


def stop(process, *names):
    for name in names:
        os.killpg(process.pid, getattr(signal, name))
    try:
        return process.wait(60), process.stderr.read()
    finally:
        process.kill()


def autosaved_turns(game):
    return json.loads(moonkeep("saves", "show", game, "latest", "--json").stdout)["turns"]


@pytest.mark.parametrize("names", [["SIGTERM"], ["SIGHUP", "SIGTERM", "SIGHUP"]])
def test_the_text_front_keeps_its_autosave_and_removes_a_zip_s_copy(
    game, tmp_path, monkeypatch, names
):
    zipped = shutil.make_archive(game, "zip", game)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with launch(zipped, "--text") as process:
        play_a_turn(process)
        assert any(scratch.iterdir())
        assert stop(process, *names) == (0, "")
    assert not any(scratch.iterdir())
    assert autosaved_turns(game) == ["use 1"]


def test_a_turn_that_is_under_way_is_given_up(game):
    with launch(game, "--text") as process:
        play_a_turn(process)
        process.stdin.write("use 2\n")
        process.stdin.flush()
        time.sleep(0.2)
        assert stop(process, "SIGTERM") == (0, "")
    assert autosaved_turns(game) == ["use 1"]
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_nohup_is_heeded(game):
    def nohup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    with launch(game, "--text", preexec_fn=nohup) as process:
        play_a_turn(process)
        os.killpg(process.pid, signal.SIGHUP)
        play_a_turn(process)
        assert stop(process, "SIGTERM") == (0, "")


def test_closing_the_terminal_keeps_the_autosave(game):
    keyboard, terminal = os.openpty()
    command = [*MOONKEEP, "play", game, "--text"]
    with subprocess.Popen(command, preexec_fn=lambda: os.login_tty(terminal)) as process:
        os.close(terminal)
        os.write(keyboard, b"use 1\n")
        screen = b""
        while not (b"One." in screen and screen.endswith(b"> ")):
            screen += os.read(keyboard, 4096)
        os.close(keyboard)
        assert process.wait(60) == 0
    assert autosaved_turns(game) == ["use 1"]
