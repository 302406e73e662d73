"""Close-ups and overlays, by mouse, keyboard and gamepad."""

import pygame
import pytest

from moonkeep.kinds.kit.window import pointer

MAIN = """
player = Player "ines" { room = "quay", x = 20, y = 150, image = "block.png" }
Overlay "hud" {}
Thing "count" { room = "hud", text = 0, x = 100, y = 20, shortcut = "l",
  use = function(self) self.text = self.text + 1 end }
show "hud"
"""
QUAY = """
Room "quay" { background = "wide.png" }
Thing "door" { area = { 10, 40, 20, 20 }, stand = false, use = function() show "pad" end }
"""
PAD = """
Closeup "pad" {}
local display = Thing "display" { room = "pad", text = "", area = { 110, 30, 90, 20 },
  scenery = true }
for digit = 1, 9 do
  Thing(tostring(digit)) {
    room = "pad", text = digit, shortcut = tostring(digit),
    area = { 110 + (digit - 1) % 3 * 30, 55 + (digit - 1) // 3 * 30, 28, 28 },
    use = function() display.text = display.text .. digit wait(1) end,
  }
end
Thing "peg" { room = "pad", image = "block.png", x = 230, y = 100, use = "It rattles.",
  drag = function(self, x, y) if y < 130 then self.x, self.y = x, y end end }
"""


@pytest.fixture
def ines(play, monkeypatch):
    monkeypatch.setattr(pointer, "DOUBLE_CLICK_SECONDS", 3600)
    return play(MAIN + PAD, quay=QUAY)


@pytest.fixture
def at_pad(ines):
    ines.click_on("door")
    ines.play_out()
    assert ines.panels == ["pad", "hud"]
    return ines


def text_of(player, label):
    return player.placed(label).figure.text


def test_quick_clicks_and_keys_are_all_taken_in_order_across_a_load(at_pad):
    for label in "7713":
        at_pad.click_again(at_pad.place_of(label))
    at_pad.press("5", "5")
    assert text_of(at_pad, "display") == "7"
    at_pad.press("f5", "f9")
    at_pad.play_out()
    assert text_of(at_pad, "display") == "771355"


def test_a_double_click_that_opens_a_closeup_does_not_close_it(at_pad):
    at_pad.click_again(at_pad.controls.pointer.position)
    assert at_pad.panels == ["pad", "hud"]


def test_a_closeup_closes_by_escape_by_its_button_and_by_a_click_outside(at_pad):
    at_pad.click(at_pad.on_screen(150, 40))
    assert "pad" in at_pad.panels
    for close in (
        lambda: at_pad.press("escape"),
        lambda: at_pad.click(at_pad.controls.exit_button.center),
        lambda: at_pad.click(at_pad.on_screen(20, 50)),
    ):
        close()
        assert (at_pad.panels, at_pad.page) == (["hud"], None)
        at_pad.click_on("door")
        at_pad.play_out()


def test_the_d_pad_crosses_a_keypad_in_both_directions(at_pad, plug_in):
    at_pad.post(pygame.WINDOWLEAVE)
    pad = plug_in(at_pad)
    pad.press("RB", "A", "Down", "A", "Down", "Right", "A", "Up", "Up", "A", "B")
    at_pad.wait(3500)
    assert text_of(at_pad, "display") == "1482"
    at_pad.wait(500)
    assert at_pad.panels == ["hud"]


def test_an_overlay_takes_clicks_and_its_key_while_play_goes_on(ines):
    ines.click_on("count")
    ines.click_again(ines.place_of("count"))
    ines.press("l", "ctrl+e")
    assert text_of(ines, "count") == "3"
    before = ines.scene.frame.to_rect(ines.placed("count").box)
    ines.click(ines.on_screen(310, 140))
    ines.play_out()
    assert ines.scene.frame.shot.origin[0] == 150
    assert ines.scene.frame.to_rect(ines.placed("count").box) == before


def test_a_drag_follows_the_pointer_and_stays_only_if_the_game_agrees(at_pad):
    start, end = at_pad.on_screen(225, 85), at_pad.on_screen(255, 65)
    at_pad.post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    at_pad.point(end)
    assert at_pad.placed("peg").box.feet == (260, 80) and at_pad.commands == ["use door"]
    at_pad.post(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)
    at_pad.settle()
    at_pad.drag(end, at_pad.on_screen(255, 125))
    assert at_pad.placed("peg").box.feet == (260, 80)
    assert at_pad.commands[1:] == ["drag peg 260 80", "drag peg 260 140"]
    at_pad.click_on("peg")
    assert at_pad.lines == ["It rattles."]


def test_the_keyboard_drags_and_escape_puts_it_back(at_pad):
    at_pad.press("tab", "right", "right", "right", "return", "return", "up", "escape")
    assert at_pad.placed("peg").box.feet == (230, 100)
    at_pad.press("return", "return", "up", "up", "shift+right", "return")
    assert at_pad.placed("peg").figure.position == (231, 90)
