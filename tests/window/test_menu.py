"""Settings, the log, and how the menu sits in the window."""

import random

import platformdirs
import pytest

from moonkeep.core.settings import Settings
from moonkeep.ui.display import SMALLEST
from window.games import GREEN, RED


def test_settings_are_kept_for_the_next_run(on_quay, sit, quay):
    on_quay.open("Settings")
    on_quay.press("left", "left", "down", "down", "down", "right", "down")
    on_quay.click("Fullscreen")
    on_quay.click("Back")
    assert sit(quay).shell.settings == Settings(music_volume=0.6, text_speed=1.1, fullscreen=True)


@pytest.mark.parametrize(
    ("kept", "expected"),
    [
        (b'\xef\xbb\xbf{"text_size": 1.2}\r\n', Settings(text_size=1.2)),
        (b'{"text_speed": 0, "text_size": NaN, "music_volume": 0}', Settings(music_volume=0)),
        (b'{"text_size": "big", "fullscreen": 1}', Settings()),
        (b"\xff{", Settings()),
        (b"[1]", Settings()),
    ],
)
def test_spoilt_settings_keep_their_defaults(kept, expected):
    folder = platformdirs.user_config_path("moonkeep", appauthor=False, ensure_exists=True)
    (folder / "settings.json").write_bytes(kept)
    assert Settings.read() == expected


def test_the_menu_stops_the_clock(on_quay):
    on_quay.click_colour(RED)
    on_quay.wait_until(lambda: on_quay.box_of(GREEN), "the cutscene")
    on_quay.press("f10")
    paused_at = on_quay.shell.runner.now()
    on_quay.choose("Settings", "Back")
    assert on_quay.shell.runner.now() == paused_at
    on_quay.choose("Continue")
    assert on_quay.shell.runner.now() > paused_at


def test_the_log_holds_past_lines_by_speaker(on_quay):
    on_quay.ask(lambda playthrough: playthrough.type("use lamp"))
    on_quay.press("ctrl+l")
    lines = [text for text, _ in on_quay.shell.stack.top.widgets[-1].lines]
    assert lines[:5] == ["ines", "Line 1", "", "lee", "Line 1"]
    assert lines[-1] == "Line 60"


@pytest.mark.parametrize("size", [SMALLEST, (640, 1000), (1600, 400)])
def test_every_page_fits_the_window_and_no_controls_overlap(on_quay, size):
    on_quay.save("One")
    on_quay.resize(size)
    tour = ["f10", "Settings", "escape", "Log", "escape", "Load", "f2", "escape", "delete"]
    for step in tour:
        (on_quay.choose if step.istitle() else on_quay.press)(step)
        rects = [control.rect for control in on_quay.shell.stack.top.widgets]
        assert all(on_quay.surface.get_rect().contains(rect) for rect in rects), step
        assert all(len(rect.collidelistall(rects)) == 1 for rect in rects), step


def test_nothing_is_drawn_while_nothing_moves(in_cave):
    assert in_cave.shell.redraw_in() is None
    in_cave.open("Load")
    assert in_cave.shell.redraw_in() is None


@pytest.mark.parametrize("entry", ["Continue", "New Game", "Save", "Load", "Log", "Settings"])
def test_random_input_never_breaks_the_window(on_quay, entry):
    dice = random.Random(entry)
    names = ["return", "escape", "tab", "up", "down", "left", "right", "delete"]
    on_quay.resize(SMALLEST)
    on_quay.save("One")
    on_quay.open(entry)
    for _ in range(20):
        if dice.random() < 0.8:
            on_quay.press(dice.choice([*names, *names, "f2", "f5", "f9", "f10", "ctrl+z"]))
        else:
            on_quay.click((dice.randrange(SMALLEST[0]), dice.randrange(SMALLEST[1])))
    assert on_quay.session.status
    assert on_quay.close() == []
