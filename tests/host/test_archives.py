"""Zips as other programs make them, of every kind of game."""

import shutil
import tempfile
import zipfile
from contextlib import closing

import pytest

from moonkeep.core.errors import GameError
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from support import MANIFEST, PLAYER, moonkeep, said, started, texts

KIT = {
    "game.toml": MANIFEST,
    "main.lua": PLAYER,
    "rooms/quay.lua": 'Room "quay" {} Thing "bell" { use = "Dong." }',
}
ECHO = 'print "What is your name, stranger?" for line in io.lines() do print("Hello, " .. line) end'
GAMES = {"kit": KIT, "terminal": {"main.lua": ECHO}, "instead": {"main3.lua": "-- $Name: Zip$"}}


class RawName(zipfile.ZipInfo):
    """A member whose name is written as these bytes, with no flag to say what they are."""

    def __init__(self, name):
        super().__init__("x")
        self.raw = name

    def _encodeFilenameFlags(self):
        return self.raw, self.flag_bits


def zipped(path, files, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            (member := RawName(name.encode(encoding))).filename = name
            archive.writestr(member, content)
    return path


def under(folder, files):
    return {folder + name: content for name, content in files.items()}


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize(
    ("folder", "beside"),
    [
        ("", {}),
        ("bell-1.0/", {"README.txt": "", "__MACOSX/bell-1.0/._main.lua": "\0\5"}),
        ("game/", {"docs/manual.txt": ""}),
        ("bell/game/", {"bell/docs/examples/one/main.lua": "", "bell/tools/pack.lua": ""}),
    ],
)
def test_the_game_is_found_wherever_it_lies(tmp_path, kind, folder, beside):
    path = zipped(tmp_path / "Bell.ZIP", under(folder, GAMES[kind]) | beside)
    game = open_game(path)
    assert (game.kind.name, game.path) == (kind, path)
    for name, content in GAMES[kind].items():
        assert game.folders["game"].read(name) == content.encode()


def test_backslashes_part_folders(tmp_path):
    files = {"bell/": "", "bell/rooms/": ""} | under("bell/", KIT)
    path = zipped(tmp_path / "bell.zip", {k.replace("/", "\\"): v for k, v in files.items()})
    with started(path) as play:
        assert said(play.type("use bell")) == ["Dong."]


@pytest.mark.parametrize(
    ("encoding", "name", "is_in_the_code"),
    [
        ("utf-8", "café/причал.png", False),
        ("cp437", "gfx/café.png", False),
        ("cp437", "Tür öffnen.png", False),
        ("cp437", "é.png", True),
        ("cp866", "gfx/причал 2.png", False),
        ("cp866", "сад.png", True),  # which is valid UTF-8 too
        ("cp850", "øl.png", True),
        ("cp932", "表紙.png", True),  # whose second byte is a backslash
    ],
)
def test_names_with_no_stated_encoding_are_found(tmp_path, encoding, name, is_in_the_code):
    files = {"main3.lua": f'pic = "{name}"' * is_in_the_code, name: "picture"}
    game = open_game(zipped(tmp_path / "game.zip", files, encoding))
    assert game.folders["game"].read(name) == b"picture"


@pytest.mark.parametrize("name", ["..\\..\\..\\out.lua", "\\out.lua", "/out.lua"])
def test_nothing_is_written_outside_the_copy(tmp_path, name):
    game = open_game(zipped(tmp_path / "game.zip", {"main3.lua": "", name: "x"}))
    assert game.folders["game"].read("out.lua") == b"x"


def test_a_terminal_game_s_saves_stay_with_its_zip(tmp_path):
    path = zipped(tmp_path / "here/game.zip", {"main.lua": ECHO})
    other = zipped(tmp_path / "there/game.zip", {"main.lua": ECHO.replace("Hello", "Begone")})

    def sit(path):
        game = open_game(path)
        with closing(game.open_saves()) as store, Playthrough(game, store) as play:
            if store.slots():
                return "".join(texts(play.load("met"), "output"))
            play.new_game()
            play.type("Ada")
            play.save("met")
            return None

    assert (sit(path), sit(other)) == (None, None)
    assert "Hello, Ada" in sit(path)
    assert "Hello, Ada" in sit(shutil.move(path, tmp_path / "game.zip"))


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (under("one/", KIT) | under("two/", KIT), r"several games: one, two\."),
        (under("bell/", KIT | {"main.lua": PLAYER, "game.toml": "id = 1"}), "id must be"),
        (
            {"game.toml": MANIFEST, "rooms/quay.lua": KIT["rooms/quay.lua"]},
            r"bell\.zip has no main",
        ),
    ],
)
def test_a_refusal_names_the_zip_and_leaves_no_copy(tmp_path, monkeypatch, files, words):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with pytest.raises(GameError, match=words):
        open_game(zipped(tmp_path / "bell.zip", files))
    assert not any(scratch.iterdir())


def test_dev_mode_does_not_edit_a_copy_that_will_be_gone(tmp_path):
    result = moonkeep("play", zipped(tmp_path / "bell.zip", KIT), "--text", "--dev")
    assert (result.returncode, "unpack" in result.stderr) == (2, True)
