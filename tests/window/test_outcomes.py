"""Endings, script errors and stopped games."""

from types import SimpleNamespace

import pytest

from window import games
from window.games import CYAN, GREEN


def test_an_ending_ignores_enter_and_offers_undo(in_cave):
    in_cave.enter("one", "die")
    in_cave.press("return", "return")
    assert in_cave.page == "Ending"
    in_cave.choose("Undo")
    assert (in_cave.page, in_cave.commands) == (None, ["one"])


def test_the_last_words_scroll_behind_the_ending(in_cave):
    in_cave.enter("paint", "ramble", "die")
    assert not in_cave.box_of(GREEN)
    in_cave.press(*["page up"] * 14)
    assert (in_cave.page, bool(in_cave.box_of(GREEN))) == ("Ending", True)


def test_continue_never_leads_to_a_finished_game(in_cave, sit, cave):
    in_cave.enter("one", "die")
    in_cave.press("f5")
    in_cave.close()
    seat = sit(cave)
    assert seat.slots()[0].details.finished
    seat.choose("Continue")
    assert (seat.page, seat.commands) == (None, ["one"])


def test_a_new_game_leaves_the_old_autosave(in_cave):
    in_cave.enter("old")
    in_cave.open("New Game")
    in_cave.choose("New Game")
    in_cave.enter("new")
    assert (in_cave.commands, len(in_cave.slots("auto"))) == (["new"], 2)


@pytest.mark.parametrize("way_out", ["Go Back a Turn", "Last Autosave"])
@pytest.mark.parametrize("fault", ["bug", "spin", "eat"])
def test_a_stopped_game_leaves_the_window_alive(sit, cave, fault, way_out):
    limits = SimpleNamespace(megabytes=16, seconds=30)
    seat = sit(cave, limits=limits)
    seat.choose("New Game")
    seat.enter("one")
    limits.seconds = 0.1 if fault == "spin" else 30
    seat.enter(fault)
    limits.seconds = 30
    assert seat.page == "Failure"
    seat.choose(way_out)
    seat.enter("two")
    assert (seat.page, seat.commands) == (None, ["one", "two"])


def test_a_game_that_cannot_start_returns_to_its_title(sit, cave):
    cave.write_text("print(")
    seat = sit(cave)
    seat.choose("New Game")
    assert seat.page == "Failure"
    seat.choose("Back")
    assert seat.page == "Home"


def test_loading_a_save_that_is_not_there_leaves_the_title_menu(sit, cave):
    seat = sit(cave, load="nothing")
    assert (seat.page, ['no save "nothing"' in text for text in seat.notices]) == ("Home", [True])


def test_undo_takes_back_a_click(on_quay):
    on_quay.click_colour(CYAN)
    on_quay.wait_until(lambda: not on_quay.box_of(CYAN), "the bell to go")
    on_quay.press("ctrl+z")
    assert on_quay.box_of(CYAN)


def test_a_game_can_switch_undo_off(sit, tmp_path):
    seat = sit(games.quay(tmp_path / "strict", toml="undo = false"))
    seat.choose("New Game")
    seat.press("ctrl+z", "escape")
    assert (seat.notices, seat.control("Undo").enabled) == (["This game has no undo."], False)
