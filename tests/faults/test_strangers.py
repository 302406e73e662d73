"""Saves that someone has edited. MOONKEEP_FUZZ sets the number of rounds; -s shows the counts."""

import os
import random
from collections import Counter
from contextlib import closing

import pytest

from faults.edited import LEE, Export, compact, mutate, use_in_every_way
from moonkeep.core.errors import SaveError
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store, StoreError
from releases.samples import EXPORTS, FOLDER, GAMES
from support import do, playing, rows_of, said, texts
from window.conftest import invisible_window, sit  # noqa: F401

ROUNDS = int(os.environ.get("MOONKEEP_FUZZ", "6"))


@pytest.mark.parametrize("name", [*GAMES, "ferry", "fair"])
@pytest.mark.slow
def test_a_mutated_save_loads_or_is_refused_with_a_message(name, tmp_path):
    game, outcomes = open_game(FOLDER / name), Counter()
    for seed in range(ROUNDS):
        export, rng = Export(EXPORTS[name]), random.Random(seed)
        for _ in range(rng.choice([1, 1, 3])):
            mutate(export, rng)
        with Playthrough(game, autosave=False) as play:
            try:
                play.load(play.store.import_slot(export.write(tmp_path / f"{seed}.zip")))
            except (SaveError, StoreError) as refusal:
                assert "did not answer" not in str(refusal), seed
                assert "untouched" in str(refusal) or "not a whole save" in str(refusal), seed
                outcomes["refused"] += 1
            else:
                use_in_every_way(play)
                outcomes["loaded"] += 1
    print(f"\n{ROUNDS} mutated saves of {name}: {dict(outcomes)}")
    assert outcomes["loaded"] and outcomes["refused"]


def load_edited(name, edit, tmp_path):
    """A Playthrough of a fixture's game, which has loaded its export after `edit(export)`."""
    export, play = Export(EXPORTS[name]), playing(FOLDER / name)
    export.log = [entry for entry in export.log if "was" not in entry]
    edit(export)
    play.load(play.store.import_slot(export.write(tmp_path / "edited.zip")))
    return play


def test_a_save_can_name_no_function_but_the_game_s_declared_handlers(tmp_path):
    names = ["remove", "go", "persist", "__index", "os.exit", "error('ran')", "chime"]

    def edit(export):
        timers = [{"due": 9000, "entity": LEE, "method": method} for method in names]
        export.rows["engine", "timers"] = {"queue": timers}
        export.rows["global", "state"] = {
            method: {"$function": ["npc", "lee", method]} for method in names
        }
        export.log, export.resume["moment"]["scripts"] = [], []

    with load_edited("lighthouse", edit, tmp_path) as play:
        assert said(do(play, "/wait 10")) == []
        rows = rows_of(play)
    assert rows["global state"].keys() - {"bag"} == {"chime", "chimed"}
    assert (rows["engine timers"], "removed" in rows["npc lee"]) == ({"queue": {}}, False)


@pytest.mark.parametrize("lua", ["jit21", "5.5", 54])
def test_a_save_cannot_choose_another_lua(lua, tmp_path):
    with pytest.raises(SaveError, match="not a whole save"):
        load_edited("tally", lambda export: export.resume["origin"].update(lua=lua), tmp_path)


def test_a_save_s_turns_cannot_give_host_commands(tmp_path):
    def edit(export):
        for entry in export.log:
            if "turn" in entry:
                entry["turn"] = "/save planted"

    with load_edited("lighthouse", edit, tmp_path) as play:
        assert "> /save planted" in texts(do(play, "/replay"), "notice")
        assert [slot.title for slot in play.store.slots()] == ["cutscene"]


@pytest.mark.parametrize(
    "entry",
    [{"turn": 7}, {"turn": "\ud800"}, {"was": 7}, {"was": [["npc", True, "{}"]]}, {"was": [[]]}],
    ids=compact,
)
def test_a_damaged_history_stops_undo_with_a_message(entry, tmp_path):
    def edit(export):
        export.log.insert(1 + [("turn" in it) for it in export.log].index(True), entry)

    play = load_edited("lighthouse", edit, tmp_path)
    with play, pytest.raises(SaveError, match="history in this save is damaged"):
        play.undo(len(play.turns()))


def test_the_window_outlives_a_save_that_it_cannot_draw_or_sound(sit, tmp_path):  # noqa: F811
    export = Export(EXPORTS["lighthouse"])
    export.rows["engine", "stage"] = {"music": [1], "volume": "loud"}
    export.rows["player", "ines"]["x"] = 1e21
    export.log = [entry for entry in export.log if "was" not in entry]
    with closing(Store(tmp_path / "game.saves", "lighthouse")) as store:
        store.import_slot(export.write(tmp_path / "edited.zip"))
    seat = sit(FOLDER / "lighthouse", load="latest")
    seat.press("f5")
    assert len(seat.slots("quick")) == 1
