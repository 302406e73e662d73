"""`moonkeep new` makes a game that runs, whatever its folder is called."""

import json
import os
import shlex
import sys

import pytest

from moonkeep.cli.new import ANNOTATIONS, STARTER, new
from moonkeep.core.errors import GameError
from moonkeep.kinds.registry import open_game
from support import moonkeep, started, write

POSIX_NAME = pytest.mark.skipif(os.name == "nt", reason="Windows has no such file names")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_new_game_is_won_by_its_walkthrough(tmp_path):
    game = tmp_path / "games" / "my-game"
    made = moonkeep("new", game)
    assert made.returncode == 0
    assert made.stdout.startswith('Made "My Game".')
    played = moonkeep("play", game, "--text", typed=(game / "walkthrough.txt").read_text())
    assert played.returncode == 0
    assert played.stdout.endswith("*** You have won ***\n")


@pytest.mark.parametrize("tool", ["check", "solve"])
def test_the_new_game_has_no_finding(tmp_path, tool):
    new(tmp_path)
    result = moonkeep(tool, tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("name", "game_id", "title"),
    [
        ("harbour", "harbour", "Harbour"),
        ("the_keeper's-lamp", "the_keepers-lamp", "The Keeper's Lamp"),
        ("Return of the OWL 2.0", "return-of-the-owl-2-0", "Return of the OWL 2.0"),
        ("старый маяк", "старый-маяк", "Старый Маяк"),
        ("灯台", "灯台", "灯台"),
        ("खेल", "खल", "खेल"),
        ("cafe\u0301", "café", "Café"),
        ("starter", "starter", "Starter"),
        ("a" * 100, "a" * 48, "A" + "a" * 99),
        ("{title} #1 [x]", "title-1-x", "{title} #1 [x]"),
        pytest.param('Say "Hi" \\n', "say-hi-n", 'Say "Hi" \\n', marks=POSIX_NAME),
        pytest.param("A\nundo = 1\x1b\x7f", "a-undo-1", "A undo = 1", marks=POSIX_NAME),
    ],
)
def test_the_folder_names_the_game(tmp_path, name, game_id, title):
    new(tmp_path / name)
    game = open_game(tmp_path / name)
    assert (game.id, game.title) == (game_id, title)


def test_names_with_no_letters_do_not_share_their_saves(tmp_path):
    names = ["🌙", "🌞", "---"]
    for name in names:
        new(tmp_path / name)
    games = [open_game(tmp_path / name) for name in names]
    assert len({game.saves_path for game in games}) == len(names)
    assert [game.title for game in games] == ["🌙", "🌞", "Untitled"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_text_still_makes_a_game(tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    assert moonkeep("new", folder).returncode == 0
    with started(folder) as play:
        assert play.game.title == "Caf"


def test_the_current_folder_keeps_what_it_had(tmp_path, monkeypatch):
    folder = write(tmp_path / "lamp", {"notes.txt": "ideas", "assets/quay.png": b"art"})
    before = contents(folder)
    monkeypatch.chdir(folder)
    new(folder.relative_to(folder))
    assert open_game(folder).id == "lamp"
    assert before.items() < contents(folder).items()


@pytest.mark.parametrize("name", ["main.lua", "rooms/yard.lua", ".luarc.json"])
def test_nothing_is_overwritten(tmp_path, name):
    before = contents(write(tmp_path, {name: "mine"}))
    with pytest.raises(GameError, match=f"already has {name}. Nothing was changed"):
        new(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("folder", ["file", "file/game"])
def test_a_file_in_the_way_is_named(tmp_path, folder):
    before = contents(write(tmp_path, {"file": "mine"}))
    refused = moonkeep("new", tmp_path / folder)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert str(tmp_path / "file") in refused.stderr
    assert "Traceback" not in refused.stderr
    assert contents(tmp_path) == before


def test_the_editor_finds_the_annotations_and_the_game_does_not(tmp_path):
    new(tmp_path)
    (library,) = json.loads((tmp_path / ".luarc.json").read_text())["workspace.library"]
    assert (tmp_path / library / ANNOTATIONS.name).read_text() == ANNOTATIONS.read_text()
    assert open_game(tmp_path).config == open_game(STARTER).config


@POSIX_NAME
def test_the_next_steps_can_be_pasted_into_a_shell(tmp_path, capsys):
    folder = tmp_path / "it's $5; really"
    new(folder)
    step = next(line for line in capsys.readouterr().out.splitlines() if "--text" in line)
    assert shlex.split(step)[:4] == ["moonkeep", "play", str(folder), "--text"]
