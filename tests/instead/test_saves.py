"""Saving at any move, preferences, edited games, and shortcuts past costly play."""

import json
import shutil
from io import BytesIO

import pytest
from PIL import Image

from instead.stead import (
    CELLAR,
    LIGHTHOUSE,
    TO_THE_DAWN,
    TO_THE_YARD,
    TUTORIAL,
    after,
    begun,
    needs_library,
    opened,
    page,
    stead3,
)
from moonkeep.core.languages import choose_language
from moonkeep.core.protocol import Advance
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store
from support import do, moonkeep, texts, write

pytestmark = needs_library

FIRST_LESSONS = ["Русский", "1", "1", "1", "1", "2", "3,2", "1", "look", "1"]
WALKS = pytest.mark.parametrize(
    ("game", "lines"),
    [(LIGHTHOUSE, TO_THE_DAWN), (CELLAR, TO_THE_YARD), (TUTORIAL, FIRST_LESSONS)],
    ids=["stead3", "stead2", "tutorial"],
)


@WALKS
def test_a_save_at_any_move_goes_on_as_unbroken_play_does(game, lines):
    with begun(game) as play:
        slots, views, answers = [], [], []
        for line in lines:
            slots.append(play.save("here"))
            views.append(play.view())
            answers.append(page(do(play, line)))
        assert len(set(answers)) > 5
        for done, slot in enumerate(slots):
            assert all(event.again or event.kind == "hint" for event in play.load(slot))
            assert play.view() == views[done]
            assert [page(do(play, line)) for line in lines[done:]] == answers[done:]


@WALKS
@pytest.mark.slow
def test_a_new_process_prints_the_rest_of_unbroken_play(game, lines, tmp_path):
    def play(saves, typed, *options):
        command = ["play", game, "--text", "--saves", tmp_path / saves, *options]
        done = moonkeep(*command, typed="\n".join(typed) + "\n")
        assert done.returncode == 0, done.stderr
        return done.stdout

    first = play("broken", [*lines[:4], "/save half"], "--seed", 7)
    rest = play("broken", lines[4:], "--load", "half")
    assert rest
    assert first + rest == play("whole", lines, "--seed", 7)


def test_undo_takes_back_a_move_with_its_dice_and_the_ticks_since():
    with begun(CELLAR) as play:
        play.send(Advance(ms=250))
        answer = after(play, "door")
        play.send(Advance(ms=5000))
        play.undo()
        assert after(play, "door") == answer


def test_ticks_with_no_move_since_are_in_the_autosave():
    store = Store(None, open_game(CELLAR).id)
    with begun(CELLAR, store, autosave=True) as play:
        play.type("door")
        play.send(Advance(ms=1250))
    with opened(CELLAR, store) as play:
        play.load("latest")
        assert "Drips so far: 13." in after(play, "/wait 0.05", "door")
    store.close()


def test_preferences_reach_new_games_but_not_older_saves_or_the_disk(tmp_path):
    game = shutil.copytree(LIGHTHOUSE, tmp_path / "lighthouse")
    with begun(game) as play:
        before = play.save("before")
        do(play, *TO_THE_DAWN)
        assert "Побед: 1." in page(play.new_game())
        assert "Побед: 0." in page(play.load(before))
    assert [path.name for path in tmp_path.rglob("*.*")] == ["main3.lua"]


def test_a_games_own_save_and_load_calls_use_the_database(tmp_path):
    objects = """obj = {
        obj { dsc = "{count}", act = function() n = n + 1; return "Count " .. n end },
        obj { dsc = "{keep}", act = function() std:save(instead.savepath() .. "/own") end },
        obj { dsc = "{back}", act = function() std:load(instead.savepath() .. "/own") end } }"""
    with begun(stead3(tmp_path, 'global "n" (0)', objects)) as play:
        do(play, "count", "count", "keep")
        play.new_game()
        assert "Count 3" in after(play, "back", "count")
    assert [path.name for path in tmp_path.iterdir()] == ["main3.lua"]


@pytest.mark.parametrize(
    ("system", "wanted", "told"),
    [("de_DE.UTF-8", "ru", "ru"), ("uk_UA.UTF-8", "", "uk"), ("C", "", "en")],
)
def test_a_game_is_told_the_players_language(tmp_path, monkeypatch, system, wanted, told):
    monkeypatch.setenv("LANGUAGE", system)
    with opened(stead3(tmp_path, "", 'dsc = "Speaking " .. LANG')) as play:
        choose_language(play.game, wanted)
        assert f"Speaking {told}" in page(play.new_game())


def test_a_save_keeps_its_language(tmp_path):
    with begun(stead3(tmp_path, "", 'dsc = "Speaking " .. LANG')) as play:
        first = after(play, "look")
        slot = play.save("here")
        choose_language(play.game, "ru")
        assert page(play.load(slot)) == first
        assert "Speaking ru" in page(play.new_game())


def test_a_save_has_a_picture_of_the_scene():
    with begun(LIGHTHOUSE) as play:
        picture = Image.open(BytesIO(play.store.screenshot(play.save("here").id)))
    assert picture.convert("RGB").getpixel((100, 40)) == (0x1C, 0x3A, 0x5E)


def edited(tmp_path, lines, old, new):
    """The notices and the page of a save that is loaded after an edit."""
    game = shutil.copytree(CELLAR, tmp_path / "cellar")
    with begun(game) as play:
        do(play, *lines)
        slot = play.save("here")
        (game / "main.lua").write_text((game / "main.lua").read_text().replace(old, new))
        events = play.load(slot)
    return " ".join(texts(events, "notice")), page(events)


def test_moves_find_their_links_in_a_rearranged_game(tmp_path):
    notice, shown = edited(tmp_path, TO_THE_YARD, "key, door, cat,", "cat, door, key,")
    assert "first differs at move 1." in notice
    assert "You are free." in shown


def test_a_load_stops_at_a_move_that_an_edit_has_made_impossible(tmp_path):
    notice, shown = edited(tmp_path, ["key", "key,door"], 'tak = "Taken."', 'act = "Stuck."')
    assert "only as far as move 1." in notice
    assert "Stuck." in shown


# Every tick is costly, and changes each kind of cell that a shortcut must carry.
BUSY = """require "timer"; require "prefs"
    local ticks, ring, tags, kept = 0, {}, {}, nil
    local Odd = { __index = { kind = "odd" } }
    function init() timer:set(10) end
    function game:timer()
      for _ = 1, 200000 do end
      ticks = ticks + 1
      local link = { roll = rnd(1000), bytes = "я\\255\\0%41" .. ticks, half = ticks / 2 }
      link.itself, ring[ticks % 3 + 1] = link, link
      tags[game], tags[ticks], tags[ticks - 1] = link, false, nil
      setmetatable(ring, ticks % 2 == 1 and Odd or nil)
      TICK
    end
    local function report()
      MOVE
      local link = tags[game]
      return table.concat({ ticks, tostring(ring.kind), ring[1].roll, ring[2].half, #link.bytes,
        tostring(link.itself == ring[ticks % 3 + 1]), tostring(tags[ticks]), rnd(1000), os.time(),
        instead.ticks(), kept and kept() or "" }, " ")
    end"""


def busy(folder, tick="", move="", **options):
    source = BUSY.replace("TICK", tick).replace("MOVE", move)
    return begun(stead3(folder, source, 'obj = { obj { dsc = "{x}", act = report } }'), **options)


def skipped_share(play):
    """Of the timer's time, how much a load does not replay."""
    entries = [json.loads(step) for step in play.snapshot().steps]
    stretches = (entries[at - e["skips"] : at] for at, e in enumerate(entries) if "patch" in e)
    skipped = sum(entry.get("wait", 0) for stretch in stretches for entry in stretch)
    return skipped / sum(entry.get("wait", 0) for entry in entries)


def wait_until_skipped(play, *lines):
    """Shortcuts come by processor time, so a quicker machine needs more ticks."""
    for _ in range(200):
        do(play, *lines)
        if skipped_share(play) > 0.5:
            return
    pytest.fail("most ticks would be replayed")


def assert_loads_exactly(play):
    slot = play.save("here")
    unbroken = after(play, "1", "/wait 0.03", "1")
    assert texts(play.load(slot), "notice") == []
    assert after(play, "1", "/wait 0.03", "1") == unbroken


@pytest.mark.parametrize("lua", ["5.1", "5.4"])
def test_a_load_skips_ticks_and_arrives_at_the_same_game(tmp_path, lua):
    with busy(tmp_path, lua=lua) as play:
        do(play, "/wait 1", "1", "/wait 1.01")
        wait_until_skipped(play, "/wait 1")
        assert_loads_exactly(play)
        # A load that replayed these waits would never end.
        snapshot = play.snapshot()
        first = next(at for at, step in enumerate(snapshot.steps) if '"patch"' in step)
        view, snapshot.steps[first - 1] = play.view(), '{"wait":1e15}'
        play.restore(snapshot)
        assert play.view() == view


def test_ticks_are_skipped_even_between_moves_that_no_shortcut_can_cover(tmp_path):
    with busy(tmp_path, move="prefs:store(); kept = function() return ticks end") as play:
        wait_until_skipped(play, "/wait 0.3", "1")
        assert_loads_exactly(play)


@pytest.mark.parametrize(
    "tick",
    [
        "local now = ticks; kept = function() return now end",
        "kept = kept or coroutine.wrap(function() for n = 1, 1e9 do coroutine.yield(n) end end)"
        "; kept()",
        "kept = kept or string.gmatch(string.rep('abcdefg', 9999), '.'); kept()",
    ],
    ids=["closure", "coroutine", "iterator"],
)
@pytest.mark.slow
def test_state_that_a_shortcut_cannot_hold_is_replayed(tmp_path, tick):
    with busy(tmp_path, tick) as play:
        do(play, "/wait 2.5")
        assert skipped_share(play) == 0
        assert_loads_exactly(play)


def test_shortcuts_lapse_when_the_game_is_edited(tmp_path):
    with busy(tmp_path) as play:
        wait_until_skipped(play, "/wait 1")
        slot, ticks = play.save("here"), int(after(play, "1").split()[3])
        main = tmp_path / "main3.lua"
        main.write_text(main.read_text("utf-8").replace("ticks + 1", "ticks + 7"), "utf-8")
        play.load(slot)
        assert f"\n{7 * ticks} " in after(play, "1")


def test_an_imported_saves_shortcuts_are_not_trusted(tmp_path):
    with busy(tmp_path / "game") as play:
        wait_until_skipped(play, "/wait 1")
        forged = play.snapshot()
        honest = after(play, "1")
        for at, entry in enumerate(map(json.loads, forged.steps)):
            if "patch" in entry:
                forged.steps[at] = json.dumps(entry | {"patch": {"values": [], "writes": ""}})
        play.restore(forged)
        play.store.export_slot(play.save("forged").id, tmp_path / "forged.zip")
        play.load(play.store.import_slot(tmp_path / "forged.zip"))
        assert after(play, "1") == honest


@pytest.mark.parametrize("entry", ["main3.lua", "main.lua"])
@pytest.mark.parametrize(
    ("keep", "shown"),
    [
        ("prefs.best = { 7 }; prefs:store()", "Best: 7"),
        ("plant 'prefs.best = { 7 }; os.exit()'", "Best: 0"),
        ("plant 'prefs.best = { 7, function() end }'", "Best: 0"),
    ],
)
def test_an_imported_save_gives_its_preferences_as_data_only(tmp_path, entry, keep, shown):
    source = f"""-- $Name: Scores$
        require "prefs"
        prefs.best = {{ 0 }}
        local function plant(text) io.open(instead_savepath() .. "/prefs", "w"):write(text) end
        x = obj {{ nam = "x", dsc = "{{x}}", act = function() {keep} return "." end }}
        main = room {{ nam = "main", dsc = function() return "Best: " .. prefs.best[1] end,
          obj = {{ "x" }} }}"""
    with begun(write(tmp_path / "game", {entry: source})) as play:
        play.type("x")
        play.new_game()
        play.store.export_slot(play.save("second game").id, tmp_path / "save.zip")
        assert shown in page(play.load(play.store.import_slot(tmp_path / "save.zip")))


@pytest.mark.slow
def test_a_load_takes_one_long_shortcut_in_place_of_many(tmp_path):
    def shortcuts():
        entries = enumerate(map(json.loads, play.snapshot().steps))
        return [(at, entry["skips"]) for at, entry in entries if "patch" in entry]

    with busy(tmp_path) as play:
        # Short sittings must add up too.
        while not any(skips > 20 for _, skips in shortcuts()):
            do(play, "/wait 6", "1")
            play.load(play.save("here"))
            assert len(shortcuts()) < 60
        snapshot, (end, skips) = play.snapshot(), max(shortcuts(), key=lambda each: each[1])
        unbroken = after(play, "1")
        for at, _ in shortcuts():
            if end - skips < at < end:
                snapshot.steps[at] = snapshot.steps[at].replace('"writes":"', '"writes":!"')
        play.restore(snapshot)
        assert after(play, "1") == unbroken
