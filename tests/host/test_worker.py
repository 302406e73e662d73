"""What stops a game's process, what does not, and what the player is told."""

import os
import signal
import sys
import threading
import time
from types import SimpleNamespace

import pytest

from moonkeep.core.errors import ScriptError
from moonkeep.core.worker import process
from moonkeep_db import Store
from support import moonkeep, said, scripted, started, write

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def worker_of(play):
    return play._vm._worker._process


@pytest.fixture
def hurried(tmp_path):
    """A game that gets 0.2 seconds for each turn."""
    folder = scripted(
        tmp_path,
        'say "Here."',
        'say(profile.get "name" or "Nobody.")',
        'while true do profile.get "name" end',
    )
    limits = SimpleNamespace(megabytes=512, seconds=60)
    with started(folder, limits=limits) as play:
        limits.seconds = 0.2
        yield play


@posix_only
def test_time_spent_suspended_is_not_the_game_s(hurried):
    worker = worker_of(hurried)
    worker.send_signal(signal.SIGSTOP)
    threading.Timer(1, worker.send_signal, [signal.SIGCONT]).start()
    assert said(hurried.type("use 1")) == ["Here."]


def test_time_spent_waiting_for_the_save_file_is_not_the_game_s(hurried, monkeypatch):
    monkeypatch.setattr(Store, "recall", lambda *_: time.sleep(1))
    assert said(hurried.type("use 2")) == ["Nobody."]


def test_a_game_that_keeps_the_host_busy_is_stopped(hurried, monkeypatch):
    asked = []

    def slow_recall(*_):
        asked.append(until := time.thread_time() + 0.05)
        while time.thread_time() < until:
            pass

    monkeypatch.setattr(Store, "recall", slow_recall)
    with pytest.raises(ScriptError, match=r"not answer for 0\.2 seconds"):
        hurried.type("use 3")
    assert len(asked) <= 5


@posix_only
@pytest.mark.parametrize(
    ("name", "cause"), [("SIGSEGV", "crashed with SIGSEGV"), ("SIGKILL", "outside, by SIGKILL")]
)
def test_a_death_by_signal_is_named_and_play_goes_on(tmp_path, name, cause):
    with started(scripted(tmp_path, 'say "Here."')) as play:
        worker_of(play).send_signal(getattr(signal, name))
        with pytest.raises(ScriptError, match=cause) as stop:
            play.type("use 1")
        assert "memory" not in str(stop.value)
        play.undo()
        assert said(play.type("use 1")) == ["Here."]


def test_a_failed_import_is_named(tmp_path, monkeypatch):
    broken = write(tmp_path / "site", {"lupa.py": "raise ImportError('DLL load failed')"})
    monkeypatch.setenv("PYTHONPATH", str(broken), prepend=os.pathsep)
    monkeypatch.setattr(process, "_spares", [])
    with pytest.raises(ScriptError, match=r"status 1 \(ImportError: DLL load failed\)"):
        started(scripted(tmp_path / "game"))


NOISE = """
import sys
if "-P" in sys.orig_argv:
    print("early " * 20000, end="", flush=True)
    sys.addaudithook(lambda event, _: event == "open" and print("late", flush=True))
"""


def test_stray_output_stays_out_of_the_protocol(tmp_path, monkeypatch):
    noisy = write(tmp_path / "site", {"sitecustomize.py": NOISE})
    monkeypatch.setenv("PYTHONPATH", str(noisy), prepend=os.pathsep)
    result = moonkeep("play", scripted(tmp_path / "game", 'say "Here."'), "--text", typed="use 1\n")
    assert (result.returncode, result.stdout.split()[-1]) == (0, "Here.")
