"""What the text front does while autosaves fail."""

import io

import pytest
from typer.testing import CliRunner

from moonkeep.cli import app
from moonkeep.core.playthrough import Playthrough
from moonkeep.fronts.text.front import run_text
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store, StoreError
from support import scripted

COUNT = "player.n = (player.n or 0) + 1 print(player.n)"


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def full(*_, **__):
    raise StoreError("The disk is full.")


@pytest.fixture
def sit(tmp_path, monkeypatch, capsys):
    """Plays from a stream, and returns the numbers that were counted and the host's words."""
    game = open_game(scripted(tmp_path, COUNT))

    def play(stream):
        monkeypatch.setattr("sys.stdin", stream)
        run_text(lambda _: Playthrough(game, screenshots=False), None, dev=False)
        output, told = capsys.readouterr()
        return "".join(filter(str.isdigit, output)), told

    return play


@pytest.mark.parametrize(
    ("command", "answer", "counted"),
    [
        ("/load start", "", "12"),
        ("/load start", "Yes", "11"),
        ("/restart", "no", "12"),
        ("/restart", "y", "11"),
        ("/quit", "n", "12"),
        ("/quit", "y", "1"),
    ],
)
def test_a_terminal_is_asked_before_turns_are_dropped(sit, monkeypatch, command, answer, counted):
    monkeypatch.setattr(Store, "autosave", full)
    numbers, told = sit(Keyboard(f"/save start\nuse 1\n{command}\n{answer}\nuse 1\n"))
    assert numbers == counted
    assert "anyway, and lose what is not saved?" in told


def test_a_pipe_is_not_asked_nor_is_anyone_while_autosaves_work(sit, monkeypatch):
    typed = "/save start\nuse 1\n/load start\nuse 1\n"
    assert sit(Keyboard(typed))[0] == "11"
    monkeypatch.setattr(Store, "autosave", full)
    assert sit(io.StringIO(typed))[0] == "11"


def test_what_goes_wrong_as_the_saves_are_closed_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr(Store, "close", lambda store: store.notices.append("A value was lost."))
    result = CliRunner().invoke(app, ["play", str(scripted(tmp_path)), "--text"])
    assert "A value was lost." in result.output
