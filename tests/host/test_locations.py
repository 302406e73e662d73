"""Saves and settings are found, whatever the id and whichever platformdirs placed them."""

import os
from contextlib import closing
from pathlib import Path

import platformdirs
import pytest
from platformdirs.macos import MacOS

from moonkeep.core.settings import Settings
from moonkeep.kinds.registry import open_game
from support import MANIFEST, kit_game, started, write


def game_called(folder, game_id):
    kit_game(folder)
    return open_game(write(folder, {"game.toml": MANIFEST.replace('"test"', f'"{game_id}"')}))


def save(game, title, file=None):
    with closing(game.open_saves(file)) as store, started(game.path, store) as play:
        play.save(title)


def titles(game):
    with closing(game.open_saves()) as store:
        return sorted(slot.title for slot in store.slots())


@pytest.mark.parametrize("game_id", ["con", "NUL", "com1", "aux.v2", "lpt²"])
def test_a_save_file_is_never_named_as_a_windows_device(tmp_path, game_id):
    game = game_called(tmp_path, game_id)
    save(game, "one")
    assert titles(game) == ["one"]
    assert game.saves_path.name.split(".")[0] == game_id.split(".")[0] + "+"


@pytest.mark.skipif(os.name == "nt", reason="no file can have that name")
@pytest.mark.parametrize("game_id", ["con", "conch"])
def test_a_file_of_the_first_release_keeps_its_name(tmp_path, game_id):
    game = game_called(tmp_path, game_id)
    old = platformdirs.user_data_path("moonkeep", appauthor=False) / f"{game_id}.saves"
    save(game, "old", old)
    save(game, "new")
    assert (titles(game), game.saves_path) == (["new", "old"], old)


@pytest.fixture(params=["ignores XDG", "follows XDG"])
def mac(request, tmp_path, monkeypatch):
    """macOS with XDG's variables set, under platformdirs 4.0 or 4.16. Gives both folders."""
    library, xdg = Path.home() / "Library/Application Support/moonkeep", tmp_path / "xdg/moonkeep"

    class Dirs(MacOS):
        user_data_dir = user_config_dir = str(xdg if request.param == "follows XDG" else library)

    monkeypatch.setattr(platformdirs, "PlatformDirs", Dirs)
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(xdg.parent))
    return library, xdg


@pytest.mark.parametrize("place", [0, 1])
def test_on_macos_saves_and_settings_are_found_in_either_folder(tmp_path, mac, place):
    game = game_called(tmp_path / "game", "test")
    assert game.saves_path.parent == mac[0]
    save(game, "old", mac[place] / "test.saves")
    write(mac[place], {"settings.json": '{"text_speed": 2}'})
    os.utime(mac[place] / "settings.json", (0, 0))
    assert (titles(game), Settings.read().text_speed) == (["old"], 2)
    Settings(text_speed=0.5).write()
    assert Settings.read().text_speed == 0.5


def test_saves_in_both_folders_are_brought_together_once(tmp_path, mac):
    game = game_called(tmp_path / "game", "test")
    for folder, title in zip(mac, ["before", "after"], strict=True):
        save(game, title, folder / "test.saves")
    with closing(game.open_saves()) as store:
        assert "Brought in 1 save." in store.notices[0]
        store.delete(store.find("after").id)
    assert titles(game) == ["before"]
    assert list(mac[1].glob("test.saves.old-*"))
