"""The real program on a real X server."""

import json
import os
import subprocess

import pytest

from moonkeep.drawing.theme import Theme
from moonkeep.kinds.terminal.style import PAPER
from moonkeep.ui.canvas import menu_button
from support import MOONKEEP
from window.games import BLUE, CYAN, GREEN, LEE_SPEAKS, RED
from window.harness import box_of, private_environment

TITLE = "Mid-scene [b]<b>"


def test_a_cutscene_is_saved_from_the_menu_and_finished_in_a_new_process(desktop, quay):
    window = desktop.play(quay)
    left, _, _, bottom = window.wait_for_menu()
    window.click(left, bottom)  # New Game, which is lit
    window.click_colour(CYAN)
    window.wait_for_no_colour(CYAN)
    window.click_colour(RED)
    window.wait_for_colour(LEE_SPEAKS)
    window.click(*menu_button(window.size).center)
    window.wait_for_no_colour(GREEN)
    window.press("Down", "Down", "Return", "Return")  # Save, New save
    window.type(TITLE)
    window.press("Return")
    assert json.loads(window.wait_for_slot(TITLE).details.resume)["moment"]["scripts"]
    window.wait_for_colour(Theme.good)
    window.press("F10", "Up", "Return")  # Quit
    window.wait_for_exit()

    window = desktop.play(quay)
    assert [slot.title for slot in window.slots()] == ["Autosave", TITLE]
    window.press("Down", "Down", "Return")  # Load
    window.wait_for_colour(Theme.panel)
    window.click(window.size[0] * 0.4, window.size[1] * 0.25)  # the second card
    window.wait_for_colour(LEE_SPEAKS)
    assert not any(box_of(window.picture(), gone) for gone in (RED, CYAN, BLUE))
    window.press("Escape")  # skips the rest of the scene
    window.click_colour(BLUE)
    window.wait_for_ending()
    window.close()


def test_closing_the_window_in_a_cutscene_autosaves_it(desktop, quay):
    window = desktop.play(quay)
    window.press("Return")
    window.click_colour(RED)
    window.wait_for_colour(LEE_SPEAKS)
    window.close()

    window = desktop.play(quay, "--load", "latest")
    window.wait_for_colour(LEE_SPEAKS)
    window.resize(700, 600)
    window.press("Escape")
    window.wait_until(lambda: (box_of(window.picture(), BLUE) or [700])[0] < 600, "the new size")
    window.close()


def test_a_terminal_game_is_typed_at_and_quickloaded(desktop, cave):
    window = desktop.play(cave)
    window.press("Return")
    window.wait_for_no_colour(Theme.text)
    window.type("paint")
    window.press("Return")
    window.wait_for_colour(GREEN)
    window.press("F5")
    window.wait_for_slot("Quicksave")
    window.press("ctrl+z")
    window.wait_for_no_colour(GREEN)
    window.wait_for_colour(PAPER)  # a slow undo veils the screen, and takes no keys meanwhile
    window.press("F9")
    window.wait_for_colour(GREEN)
    window.close()


@pytest.mark.skipif(os.name != "posix", reason="needs a system that can have no display")
def test_with_no_display_it_says_so_and_plays_in_the_terminal(cave, tmp_path):
    result = subprocess.run(
        [*MOONKEEP, "play", cave],
        input="look\n",
        env=private_environment(tmp_path),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout) == (0, "The cave.\n> 1: look\n> ")
    assert result.stderr.startswith("There is no display.")
