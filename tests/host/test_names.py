"""File names whose accents are stored one way and written another, and folders that fail."""

import errno
import os
from pathlib import Path
from unicodedata import normalize

import pytest

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from support import MANIFEST, do, needs_links, playing, said, started, texts, write

FORMS = pytest.mark.parametrize(
    ("stored", "written"), [("NFD", "NFC"), ("NFC", "NFD"), ("NFD", "NFD")]
)


def game_of(folder, files, stored, written):
    return write(folder, {normalize(stored, k): normalize(written, v) for k, v in files.items()})


@FORMS
def test_a_kit_game_finds_its_rooms_modules_and_assets(tmp_path, stored, written):
    files = {
        "game.toml": MANIFEST,
        "main.lua": 'require "récit.héros"',
        "récit/héros.lua": 'player = Player "ines" { room = "café" }',
        "rooms/café.lua": 'Room "café" {} Thing "door" { exit = "йорк" }',
        "rooms/йорк.lua": """Room "йорк" {}
            Thing "bell" { use = function() sound "été/ding.wav" say "Ding." end }""",
        "assets/été/ding.wav": "",
    }
    with started(game_of(tmp_path, files, stored, written)) as play:
        assert said(do(play, "go door", "/save here", "/load here", "use bell")) == ["Ding."]


@FORMS
def test_a_port_finds_its_files(tmp_path, stored, written):
    files = {
        "main.lua": 'dofile "données/début.lua" print(io.open("données/é.txt"):read "a")',
        "données/début.lua": 'io.write "one "',
        "données/é.txt": "two",
    }
    with playing(game_of(tmp_path, files, stored, written)) as play:
        assert "".join(texts(play.new_game(), "output")) == "one two\n"


def test_letter_case_still_counts(tmp_path):
    write(tmp_path, {normalize("NFD", "Café.png"): ""})
    with pytest.raises(GameError, match="letter case differs"):
        Folder(tmp_path).asset("café.png")


@needs_links
def test_a_link_is_no_way_out_by_its_other_spelling(tmp_path):
    write(tmp_path, {"secret.txt": "x", "game/main.lua": ""})
    (tmp_path / "game" / normalize("NFD", "é")).symlink_to(tmp_path)
    assert Folder(tmp_path / "game").read("é/secret.txt") is None


@pytest.mark.parametrize("name", ["bell.wav", "é.wav"])
def test_a_folder_that_cannot_be_listed_is_not_taken_for_empty(tmp_path, monkeypatch, name):
    def no_descriptors(_):
        raise OSError(errno.EMFILE, "Too many open files")

    folder = Folder(write(tmp_path, {normalize("NFD", name): ""}))
    assert folder.names_in("none") == []
    monkeypatch.setattr(os, "listdir", no_descriptors)
    monkeypatch.setattr(Path, "iterdir", no_descriptors)
    with pytest.raises(GameError, match="Too many open files"):
        folder.asset(name)
