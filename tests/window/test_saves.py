"""Saving, loading and sending saves from the menu."""

import shutil
from io import BytesIO
from pathlib import Path

import apsw
import pytest
from PIL import Image

from db.disk import Disk
from db.stores import garble
from moonkeep.core import playthrough
from moonkeep.drawing.theme import Theme
from moonkeep.fronts.window import rerun
from moonkeep.fronts.window.menu import captions
from moonkeep.ui.canvas import menu_button
from moonkeep_db import Store
from support import kit_game
from window.games import CYAN, GREEN, MAGENTA, RED
from window.harness import box_of


def titles(seat, kind="manual"):
    return [slot.title for slot in seat.slots(kind)]


@pytest.fixture
def disk():
    disk = Disk()
    yield disk
    disk.close()


def test_with_no_saves_there_is_nothing_to_continue_or_load(sit, cave):
    seat = sit(cave)
    assert [seat.control(label).enabled for label in ("Continue", "Load")] == [False, False]
    assert seat.control("New Game").focused


@pytest.mark.parametrize(
    "title", ["月の洞窟 한국어", "🌙👩‍🚀", "[b]<b>x</b> &amp; <", "שלום", "'; DROP TABLE slot; --"]
)
def test_a_title_in_any_script_stays_text(in_cave, title):
    in_cave.save(title)
    assert (titles(in_cave), in_cave.notices, in_cave.page) == (
        [title],
        [f"Saved “{title}”."],
        None,
    )
    in_cave.open("Load")
    in_cave.press("f2", "return")
    assert titles(in_cave) == [title]


def test_the_suggested_title_is_the_room_and_is_never_taken(on_quay):
    on_quay.save("")
    on_quay.save("")
    assert titles(on_quay) == ["Quay 2", "Quay"]


@pytest.mark.parametrize("size", [(640, 400), (1000, 540)])
def test_resizing_while_a_title_is_typed_loses_none_of_it(in_cave, size):
    in_cave.open("Save")
    in_cave.press("return")
    in_cave.type("Half ")
    in_cave.resize(size)
    in_cave.enter("typed")
    assert titles(in_cave) == ["Half typed"]


def test_overwriting_and_deleting_ask_first_and_a_hasty_enter_says_no(in_cave):
    in_cave.save("Mine")
    (first,) = in_cave.slots("manual")
    in_cave.open("Save")
    in_cave.press("right", "return", "return", "delete", "return")
    assert in_cave.slots("manual") == [first]
    in_cave.press("return")
    in_cave.choose("Overwrite")
    (second,) = in_cave.slots("manual")
    assert (second.id, second.title) == (first.id, "Mine")
    assert second.saved_at > first.saved_at
    in_cave.open("Load")
    in_cave.press("delete")
    in_cave.choose("Delete")
    assert titles(in_cave) == []


def test_the_mouse_alone_saves_exports_deletes_loads_and_quits(sit, cave):
    seat = sit(cave)
    seat.click("New Game")
    for _ in range(2):
        seat.click(menu_button(seat.surface.size).center)
        seat.click("Save")
        seat.click(seat.grid.card(0).center)
        seat.click("Save")
    seat.click(menu_button(seat.surface.size).center)
    seat.click("Load")
    tools = seat.grid.cards.tools(seat.grid.card(0))
    seat.click(tools["export"].center)
    assert [path.name for path in Path.home().glob("*.zip")] == [f"{seat.game.id}-2-Save-2.zip"]
    seat.click(tools["delete"].center)
    seat.click("Delete")
    assert titles(seat) == ["Save 1"]
    seat.click(seat.grid.card(0).center)
    assert seat.page is None
    seat.click(menu_button(seat.surface.size).center)
    seat.click("Quit")
    assert seat.session.quitting


def test_a_save_from_the_menu_pictures_the_scene(on_quay):
    on_quay.save("Here")
    png = on_quay.ask(lambda play: play.store.screenshot(1))
    picture = Image.open(BytesIO(png))
    assert box_of(picture, RED)
    assert not box_of(picture, Theme.accent)


def test_quickload_returns_to_the_newest_quicksave(in_cave):
    in_cave.press("f9")
    assert in_cave.notices == ["There is no quicksave yet. F5 makes one."]
    for line in ("one", "two"):
        in_cave.enter(line)
        in_cave.press("f5")
    in_cave.enter("three")
    in_cave.press("f9")
    assert in_cave.commands == ["one", "two"]


def test_quicksaves_go_by_their_room(on_quay):
    on_quay.press("f5")
    assert list(map(captions.title_of, on_quay.slots("quick"))) == ["Quay"]


def test_save_is_off_with_its_reason_and_quitting_asks(on_quay):
    on_quay.click_colour(MAGENTA)
    on_quay.wait_until(lambda: on_quay.session.status.no_saving, "the trap")
    on_quay.press("f5", "escape")
    assert on_quay.notices == ["Could not save. Not in a trap."]
    assert not on_quay.control("Save").enabled
    on_quay.choose("Quit")
    assert (on_quay.page, on_quay.session.quitting) == ("Confirm", False)


def test_a_full_disk_is_told_and_the_typed_title_is_kept(disk, in_cave):
    in_cave.enter("one")
    disk.fill()
    in_cave.enter("two")
    in_cave.save("Kept as typed")
    assert ["disk is full" in notice for notice in in_cave.notices] == [True, True]
    assert titles(in_cave) == []
    in_cave.close_window()
    assert (in_cave.page, in_cave.session.quitting) == ("Confirm", False)
    disk.heal()
    in_cave.press("escape", "return")
    assert (titles(in_cave), in_cave.commands) == (["Kept as typed"], ["one", "two"])


def test_a_rename_that_fails_keeps_the_typed_title(disk, in_cave):
    in_cave.save("Old")
    in_cave.open("Load")
    in_cave.press("f2")
    disk.fill()
    in_cave.enter("New")
    disk.heal()
    in_cave.press("return")
    assert (titles(in_cave), in_cave.page) == (["New"], "LoadPage")


def test_a_delete_says_which_of_two_saves_from_one_minute(on_quay):
    on_quay.ask(lambda play: play.type("use bell"))
    on_quay.press("f5")
    on_quay.open("Load")
    asked = []
    for _ in range(2):
        on_quay.press("delete")
        asked.append(on_quay.shell.stack.top.words.partition(" (")[0])
        on_quay.press("escape", "right")
    assert asked == ["The quicksave “Quay”", "The autosave “Quay”"]


def test_time_played_is_up_to_date_and_leaves_out_the_menu(sit, cave, quay, clock):
    for seat in (sit(cave), sit(quay, saves="other.saves")):
        seat.choose("New Game")
        clock.skip(20)
        seat.press("f5", "f5", "f10")
        clock.skip(20)
        seat.press("escape", "f5")
        assert [20 <= slot.details.play_time < 30 for slot in seat.slots("quick")] == [True] * 3


def test_closing_in_the_opening_cutscene_resumes_there(sit, tmp_path):
    opening = 'enter = function() cutscene(function() say "One." say "Two." say "Three." end) end'
    game = kit_game(tmp_path / "game", quay=f'Room "quay" {{ {opening} }} Thing "rope" {{}}')
    seat = sit(game)
    seat.choose("New Game")
    seat.press(".")
    seat.close_window()
    seat.close()
    seat = sit(game)
    seat.choose("Continue")
    assert [line.text for line in seat.shell.screen.view.lines] == ["Two."]
    seat.press("escape")
    seat.ask(lambda play: play.type("look rope"))
    seat.open("New Game")
    seat.choose("New Game")
    seat.close_window()
    seat.close()
    seat = sit(game)
    seat.choose("Continue")
    assert seat.commands == ["look rope"]


def test_a_load_asks_before_it_drops_turns_that_could_not_be_autosaved(disk, in_cave):
    in_cave.enter("one")
    in_cave.press("f5")
    disk.fill()
    in_cave.enter("two")
    in_cave.press("f9")
    assert (in_cave.page, in_cave.commands) == ("Confirm", ["one", "two"])
    in_cave.choose("Leave")
    assert (in_cave.page, in_cave.commands) == (None, ["one"])
    in_cave.enter("three")
    disk.heal()
    in_cave.press("f9")
    assert (in_cave.page, in_cave.commands) == (None, ["one"])


def test_closing_twice_closes_whatever_the_disk_says(disk, in_cave):
    in_cave.enter("one")
    disk.fill()
    in_cave.enter("two")
    in_cave.close_window()
    in_cave.close_window()
    assert in_cave.session.quitting
    (problem,) = in_cave.close()
    assert "disk is full" in problem


def test_a_damaged_save_is_marked_and_continue_passes_over_it(in_cave, sit, cave, tmp_path):
    in_cave.save("Whole")
    in_cave.enter("secret")
    in_cave.close()
    garble(tmp_path / "game.saves", "secret")
    seat = sit(cave)
    assert seat.session.resumable.title == "Whole"
    seat.choose("Load")
    assert seat.box_of(Theme.danger)
    seat.press("return")
    assert (seat.page, ["is damaged" in notice for notice in seat.notices]) == ("LoadPage", [True])


@pytest.mark.parametrize("at_once", [True, False])
def test_a_conflicted_copy_is_offered_once_and_merged(sit, cave, tmp_path, at_once):
    saves, copy = tmp_path / "game.saves", tmp_path / "game (conflicted copy).saves"
    for title in ("Laptop", "Desk"):
        seat = sit(cave)
        seat.choose("New Game")
        seat.save(title)
        seat.close()
        if title == "Laptop":
            shutil.move(saves, tmp_path / "laptop")
            for leftover in tmp_path.glob("game.saves*"):
                leftover.unlink()
    shutil.move(tmp_path / "laptop", copy)
    seat = sit(cave)
    assert copy.name in seat.shell.stack.top.words
    if not at_once:
        seat.choose("Not Now", "Load", "Merge a Copy")
    seat.choose("Merge", "OK")
    assert (sorted(titles(seat)), seat.session.copies) == (["Desk", "Laptop"], [])


def test_a_garbled_picture_does_not_keep_a_save_from_loading(in_cave, tmp_path):
    in_cave.save("Mine")
    db = apsw.Connection(str(tmp_path / "game.saves"))
    db.execute("UPDATE screenshots SET png = x'89504e47'")
    db.close()
    in_cave.open("Load")
    in_cave.press("return")
    assert in_cave.page is None


def test_a_long_list_reads_only_the_pictures_in_view(in_cave, monkeypatch):
    monkeypatch.setattr(playthrough, "take_screenshot", lambda *_: b"")
    in_cave.ask(lambda play: [play.save(f"Save {n}") for n in range(60)])
    read, screenshot = set(), Store.screenshot
    monkeypatch.setattr(Store, "screenshot", lambda store, n: read.add(n) or screenshot(store, n))
    in_cave.open("Load")
    in_cave.press("end", "f2")
    in_cave.enter("Oldest")
    assert {1, 60} <= read
    assert 30 not in read
    assert titles(in_cave)[-1] == "Oldest"


def test_a_dropped_report_can_be_watched_up_to_its_error(in_cave, monkeypatch):
    monkeypatch.setattr(rerun, "SECONDS_BETWEEN", 0)
    in_cave.enter("one", "/wait 3", "bug")
    in_cave.choose("Save a Report")
    in_cave.enter("something else")
    (report,) = Path.home().glob("*.zip")
    in_cave.drop(report)
    in_cave.choose("Watch Its Last Turns")
    in_cave.wait_until(lambda: in_cave.page == "Failure", "the error")
    assert in_cave.commands == ["one", "/wait 3"]


def test_a_kit_game_is_watched_in_its_own_time_and_a_key_takes_over(on_quay, monkeypatch):
    monkeypatch.setattr(rerun, "SECONDS_BETWEEN", 0)
    on_quay.ask(lambda play: [play.type("use lamp"), play.type("use bell"), play.save("Done")])
    on_quay.open("Load")
    on_quay.press("ctrl+e")
    on_quay.drop(*Path.home().glob("*.zip"))
    on_quay.choose("Watch Its Last Turns")
    on_quay.wait_until(lambda: on_quay.box_of(GREEN), "the cutscene")
    on_quay.press("x", "escape")
    assert on_quay.box_of(CYAN)
    assert (on_quay.commands, on_quay.session.rerun.running) == (["use lamp"], False)


def test_watching_skips_no_time_beside_an_ambient_script(sit, tmp_path, monkeypatch):
    monkeypatch.setattr(rerun, "SECONDS_BETWEEN", 0)
    room = """
      local quay = Room "quay" {}
      Thing "bench" { use = function() wait(1000) end }
      function quay:setup() ambient(function() while true do wait(50) end end) end
    """
    seat = sit(kit_game(tmp_path / "slow", quay=room))
    seat.choose("New Game")
    slot = seat.ask(lambda play: [play.type("use bench"), play.save("Rested")][-1])
    seat.session.rerun.start(slot.id)
    seat.wait_until(lambda: seat.session.status.in_turn, "the turn")
    assert seat.session.status.moment["now"] < 500_000


def test_dropping_something_else_is_refused_by_name(in_cave, cave):
    in_cave.drop(cave)
    assert (in_cave.page, ["cave.lua" in notice for notice in in_cave.notices]) == (None, [True])


def test_a_quicksave_holds_the_moment_of_the_key_and_not_that_of_the_last_event(on_quay, clock):
    clock.skip(20)
    on_quay.press("f5", "f9")
    assert on_quay.shell.screen.view.now >= 20_000
