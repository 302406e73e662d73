"""Play with a gamepad alone."""

from pathlib import Path

import pygame
import pytest

from instead.stead import LIGHTHOUSE, needs_library
from moonkeep.core.paths import DEMO
from moonkeep.ui import gamepad
from window.games import CYAN, GREEN
from window.kit.player import Player
from window.pad import Pad


@pytest.fixture
def plug_in(invisible_window, monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    monkeypatch.setattr(gamepad, "REPEAT_DELAY", 3600)
    pads = []

    def plug_in(seat=None):
        pads.append(Pad())
        pads[-1].seat = seat
        if seat:
            seat.settle()
        return pads[-1]

    yield plug_in
    for pad in reversed(pads):
        pad.unplug()


def titles(seat):
    return [slot.title for slot in seat.slots("manual")]


def test_every_menu_works_and_a_save_needs_no_typing(sit, quay, plug_in):
    seat = sit(quay)
    pad = plug_in(seat)
    pad.press("A", "Start", "Down", "Down", "A", "A", "A")
    assert (titles(seat), seat.page) == (["Quay"], None)
    pad.press("Start")
    pad.choose("Settings")
    pad.press("Left", "B")
    assert seat.shell.settings.music_volume == 0.7
    pad.choose("Log", "Back", "Load")
    pad.press("Back", "X", "Right", "Up", "Up", "Right", "Down", "A")
    assert (titles(seat), len(list(Path.home().glob("*.zip")))) == (["Quay2z"], 1)
    pad.press("A")
    assert seat.page is None
    pad.press("B")
    pad.choose("Load")
    pad.press("Y", "Right", "A")
    assert titles(seat) == []
    pad.press("Start")
    pad.choose("Quit")
    assert seat.session.quitting


def test_a_pad_may_be_there_from_the_start_and_may_come_and_go(sit, cave, plug_in):
    first = plug_in()
    pygame.event.clear()
    seat = first.seat = sit(cave)
    first.press("A", "Start")
    assert seat.control("Continue").focused
    first.unplug()
    seat.settle()
    second, third = plug_in(seat), plug_in(seat)
    second.press("Down")
    third.press("Down")
    assert seat.control("Save").focused


def test_the_stick_steps_through_a_menu_and_a_held_button_repeats(on_quay, plug_in, clock):
    pad = plug_in(on_quay)
    pad.press("Start")
    for amount in (1, 0.9, 0):
        pad.tilt("LEFTY", amount)
    assert on_quay.control("New Game").focused
    pad.hold("Down")
    clock.skip(gamepad.REPEAT_DELAY)
    on_quay.frame()
    assert on_quay.control("Load").focused


def test_the_stick_points_and_a_clicks(on_quay, plug_in, clock):
    pad, pads = plug_in(on_quay), on_quay.shell.gamepads
    left, top, right, bottom = on_quay.wait_until(lambda: on_quay.box_of(CYAN), "the bell")
    for axis, index, goal in (("LEFTX", 0, (left + right) / 2), ("LEFTY", 1, (top + bottom) / 2)):
        while abs(gap := goal - (pads.pointer or (480, 270))[index]) > 12:
            clock.skip(0.05)
            pad.tilt(axis, 0.7 if gap > 0 else -0.7)
        pad.tilt(axis, 0)
    pad.press("A")
    assert on_quay.commands == ["use bell"]


@pytest.mark.slow
def test_the_demo_is_won_with_the_d_pad_and_buttons(invisible_window, tmp_path, plug_in):
    pim = Player(DEMO, tmp_path / "game.saves", size=(640, 360))
    pad = plug_in(pim)

    def click_on(label, button=pygame.BUTTON_LEFT):
        for _ in range(40):
            if pim.controls.hovered and pim.controls.hovered.label == label:
                return pad.press("A" if button == pygame.BUTTON_LEFT else "X")
            pad.press("Right")
        raise AssertionError(f"{label} cannot be reached")

    pim.click_on, pim.pick = click_on, lambda number: pad.press(*["Down"] * number, "A")
    try:
        pad.press("B")
        for line in (DEMO / "walkthrough.txt").read_text().splitlines():
            if not pim.game.kind.is_comment(line):
                pim.do(line)
                pim.play_out()
        assert pim.session.status.ended == "won"
        pim.wait(60_000)
        pad.choose("Undo")
        assert pim.session.status.ended is None
    finally:
        pim.close()


@needs_library
def test_an_instead_game_is_played_by_its_links(sit, plug_in):
    seat = sit(LIGHTHOUSE)
    pad = plug_in(seat)
    pad.press("A", "LB", "A")
    assert seat.session.status.room == "Башня"


def test_a_terminal_games_short_answers_are_dialled_and_its_words_scroll(in_cave, plug_in):
    in_cave.enter("paint", "ramble")
    pad = plug_in(in_cave)
    pad.press("Up", "Up", "A", "A", "Down", "Down", "Right", "Up", "X", "A")
    assert in_cave.commands[2:] == ["2", "", "y"]
    assert not in_cave.box_of(GREEN)
    for _ in range(15):
        pad.tilt("TRIGGERLEFT", 1)
        pad.tilt("TRIGGERLEFT", -1)
    assert in_cave.box_of(GREEN)
