"""`prefs` outlive loads, undos and other running copies, and an import is replayed only once."""

import json

import pytest

from instead.stead import after, begun, needs_library, page
from instead.test_saves import busy, wait_until_skipped
from support import do, write

pytestmark = needs_library

BOTH = pytest.mark.parametrize("entry", ["main3.lua", "main.lua"])
DEEDS = {
    "gold": "prefs.gold = true; prefs:store()",
    "tin": "prefs.tin = true; prefs:store()",
    "lead": "prefs.lead = true",
    "north": "prefs.seen.north = { at = 1 }; prefs:store()",
    "south": "prefs.seen.south = { at = 2 }; prefs:store()",
    "high": "prefs.best = math.max(prefs.best, 90); prefs:store()",
    "low": "prefs.best = math.max(prefs.best, 40); prefs:store()",
    "rich": "table.insert(prefs.endings, 'rich'); prefs:store()",
    "poor": "table.insert(prefs.endings, 'poor'); prefs:store()",
    "name": "prefs.name = 'Ada'; prefs:store()",
    "sell": "prefs.gold = false; prefs:store()",
    "again": "(instead.restart or stead.restart)()",
}
SOURCE = """-- $Name: Deeds$
    require "prefs"
    prefs.seen, prefs.best, prefs.endings, prefs.name = {}, 0, {}, "nobody"
    prefs.gold, prefs.tin, prefs.lead = false, false, false
    local function report()
      local words = { prefs.name, prefs.best, table.concat(prefs.endings, "+") }
      for _, key in ipairs { "gold", "tin", "lead" } do
        if prefs[key] then words[#words + 1] = key end
      end
      for place, how in pairs(prefs.seen) do words[#words + 1] = place .. how.at end
      return "[" .. table.concat(words, " ") .. "]"
    end
    main = room { nam = "main", forcedsc = true, dsc = report, obj = { OBJECTS } }"""


def deeds(folder, entry):
    objects = (
        f'obj {{ nam = "{name}", dsc = "{{{name}}}", act = function() {code} return "." end }}'
        for name, code in DEEDS.items()
    )
    return write(folder, {entry: SOURCE.replace("OBJECTS", ", ".join(objects))})


def stored(text):
    return text.partition("[")[2].partition("]")[0]


@BOTH
@pytest.mark.parametrize("way_back", ["load", "undo", "second copy"])
def test_a_stale_run_adds_to_prefs_and_erases_nothing(tmp_path, entry, way_back):
    first = ["gold", "north", "high", "rich", "name"]
    with begun(deeds(tmp_path, entry)) as play, begun(tmp_path, play.store) as other:
        slot = play.save("before")
        do(play, *first)
        if way_back == "load":
            play.load(slot)
        elif way_back == "undo":
            play.undo(len(first))
        do(other if way_back == "second copy" else play, "tin", "south", "low", "poor")
        assert stored(page(play.new_game())) == "Ada 90 rich+poor gold tin north1 south2"


@BOTH
def test_a_game_may_remove_what_it_has_seen_and_need_not_store(tmp_path, entry):
    with begun(deeds(tmp_path, entry)) as play, begun(tmp_path, play.store) as other:
        do(play, "gold")
        do(other, "tin")
        do(play, "sell", "lead")
        assert stored(page(play.new_game())) == "nobody 0 tin lead"


@BOTH
def test_a_game_that_restarts_itself_sees_the_newest_and_its_saves_keep_that(tmp_path, entry):
    with begun(deeds(tmp_path, entry)) as play:
        slot = play.save("before")
        do(play, "gold")
        play.load(slot)
        assert stored(after(play, "tin", "again")) == "nobody 0 gold tin"
        restarted = play.save("restarted")
        do(play, "high")
        assert stored(page(play.load(restarted))) == "nobody 0 gold tin"


def test_only_the_first_load_of_an_import_replays_every_tick(tmp_path):
    def shortcuts():
        return [step for step in play.snapshot().steps if "patch" in json.loads(step)]

    with busy(tmp_path / "game") as play:
        wait_until_skipped(play, "/wait 1")
        play.store.export_slot(play.save("long").id, tmp_path / "long.zip")
        honest = after(play, "1")
        imported = play.store.import_slot(tmp_path / "long.zip")
        play.load(imported)
        # A replay cuts its shortcuts by processor time, so it would not make the same again.
        made, snapshot = shortcuts(), play.snapshot()
        play.load(imported)
        assert shortcuts()[: len(made)] == made
        assert after(play, "1") == honest
        play.undo()
        assert shortcuts()[: len(made)] == made
        first = snapshot.steps.index(made[0])
        snapshot.steps[first - 1] = '{"wait":1e15}'
        play.restore(snapshot)
        play.load(play.save("later"))
        assert after(play, "1") == honest
