"""A port's saves follow it to another folder or id, and never go to another game."""

import shutil
from contextlib import closing

import pytest

from instead.stead import needs_library
from moonkeep.kinds.registry import open_game
from moonkeep_db import ForeignFileError
from support import playing, write

COUNTER = "n = 0 print 'Hello.' while true do io.read() n = n + 1 print('Step', n) end"
MARKED = """require "moonkeep" local state = persistable({ n = 0 }, "global", "state")
while true do checkpoint() print('Step', state.n) io.read() state.n = state.n + 1 end"""
BOTH_STEPS = pytest.mark.parametrize("source", [COUNTER, MARKED], ids=["journal", "checkpoints"])
BOTH_AGES = pytest.mark.parametrize("noted", [True, False], ids=["today", "release 1.0.0"])


def save(folder, title, noted=True, file=None, move="look"):
    """Release 1.0.0 wrote the same save file, but no note of the game's place."""
    game = open_game(folder)
    with closing(game.open_saves(file)) as store, playing(folder, store) as play:
        play.new_game()
        play.type(move)
        store.export_slot(play.save(title).id, export := folder.parent / f"{title}.zip")
    if not noted:
        shutil.rmtree(game.saves_path.parent / "places")
    return export


def titles(folder, file=None):
    with closing(open_game(folder).open_saves(file)) as store:
        return sorted(slot.title for slot in store.slots())


@BOTH_STEPS
@BOTH_AGES
def test_saves_follow_a_folder_there_and_back(tmp_path, source, noted):
    save(write(tmp_path / "cave", {"main.lua": source}), "one", noted)
    save((tmp_path / "cave").rename(tmp_path / "cavern"), "two")
    assert titles(tmp_path / "cavern") == ["one", "two"]
    assert titles((tmp_path / "cavern").rename(tmp_path / "cave")) == ["one", "two"]


@BOTH_AGES
def test_saves_and_exports_follow_an_id_through_an_edit(tmp_path, noted):
    game = write(tmp_path / "cave", {"main.lua": COUNTER})
    export = save(game, "one", noted)
    write(game, {"game.toml": 'id = "deep"', "main.lua": COUNTER.replace("Step", "Pace")})
    assert titles(game) == ["one"]
    with closing(open_game(game.rename(tmp_path / "deep")).open_saves()) as store:
        assert store.import_slot(export).title == "one"


def test_saves_that_an_edit_has_outdated_still_follow_a_move(tmp_path):
    game = write(tmp_path / "cave", {"main.lua": COUNTER})
    save(game, "one")
    titles(write(game, {"main.lua": COUNTER.replace("Step", "Pace")}))
    assert titles(game.rename(tmp_path / "cavern")) == ["one"]


def test_saves_from_before_and_after_an_id_come_together_once(tmp_path):
    game = write(tmp_path / "cave", {"main.lua": COUNTER, "game.toml": 'id = "deep"'})
    save(game, "new", noted=False)
    save(write(game, {"game.toml": ""}), "old", noted=False)
    with closing(open_game(write(game, {"game.toml": 'id = "deep"'})).open_saves()) as store:
        store.delete(store.find("old").id)
    assert titles(game) == ["new"]


@BOTH_STEPS
@BOTH_AGES
def test_another_game_takes_neither_saves_nor_exports(tmp_path, source, noted):
    export = save(write(tmp_path / "cave", {"main.lua": source}), "one", noted)
    shutil.rmtree(tmp_path / "cave")
    other = write(tmp_path / "maze", {"main.lua": source.replace("Step", "Turn")})
    with closing(open_game(other).open_saves()) as store:
        assert store.slots() == []
        with pytest.raises(ForeignFileError, match="belongs to the game"):
            store.import_slot(export)


@BOTH_AGES
def test_a_copy_of_a_game_leaves_the_original_its_saves(tmp_path, noted):
    game = write(tmp_path / "a" / "src", {"main.lua": COUNTER})
    save(game, "one", noted)
    assert titles(shutil.copytree(game, tmp_path / "b" / "src")) == []
    titles(shutil.copytree(game, tmp_path / "far" / "far" / "away"))
    assert titles(game) == ["one"]


def test_a_named_save_file_and_a_friends_export_open_in_a_folder_of_another_name(tmp_path):
    export = save(write(tmp_path / "cave", {"main.lua": COUNTER}), "one", file=tmp_path / "saves")
    game = (tmp_path / "cave").rename(tmp_path / "cave-master")
    assert titles(game, tmp_path / "saves") == ["one"]
    with closing(open_game(game).open_saves()) as store:
        assert store.import_slot(export).title == "one"


@needs_library
@BOTH_AGES
def test_saves_follow_an_instead_game_that_has_no_name(tmp_path, noted):
    def game(name, words):
        return write(tmp_path / name, {"main3.lua": f"room {{ nam = 'main', dsc = '{words}' }}"})

    save(game("cave", "Dark."), "one", noted)
    (tmp_path / "cave").rename(tmp_path / "cavern")
    assert (titles(game("maze", "Twisty.")), titles(tmp_path / "cavern")) == ([], ["one"])
