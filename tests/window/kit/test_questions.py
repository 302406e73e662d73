"""Typed answers, choices, barks and cutaways."""

import pygame
import pytest

from support import kit_game

MAIN = """
player = Player "ines" { room = "quay", x = 20, y = 150, image = "block.png" }
Overlay "keys" {}
Thing "help" { room = "keys", shortcut = "l", use = "Help!" }
show "keys"
Npc "lee" { room = "quay", x = 100, y = 150, image = "block.png", stand = false,
  talk = function(self)
  start(function() wait(1) bark(self, "Hurry up.") end)
  self:say(ask "Password?" .. "!")
  say("No. " .. choose { "Stay", "Go" })
end }
rat = Npc "rat" { room = "cellar", x = 600, y = 150, image = "block.png" }
"""
QUAY = """
Room "quay" { background = "wide.png" }
Thing "grate" { area = { 200, 40, 20, 20 }, stand = false, use = function()
  cutaway("cellar", function() rat:say "Eek." player:say "A rat!" end)
end }
"""
CELLAR = 'Room "cellar" { background = "wide.png" }'


@pytest.fixture
def ines(play):
    return play(MAIN, quay=QUAY, cellar=CELLAR)


def test_what_is_typed_outlasts_a_bark_and_the_menu_and_presses_no_shortcut(ines):
    ines.click_on("lee")
    ines.press("l", "space", ".")
    ines.type("l. é")
    ines.wait(1000)
    assert ines.shown == ["Hurry up."]
    assert not any(
        rect.colliderect(ines.controls.prompt.rect) for rect in ines.scene.spoken.values()
    )
    ines.press("escape")
    assert ines.page == "Home"
    ines.press("escape", "return")
    assert ines.shown == ["l. é!"]
    ines.press("return", "2")
    assert "No. 2" in ines.shown


def test_a_question_comes_back_after_a_load_and_takes_a_click_or_a_gamepad(ines, plug_in):
    ines.click_on("lee")
    ines.press("f5")
    ines.type("x")
    ines.click(ines.controls.prompt.button.rect.center)
    assert ines.lines == ["x!"]
    ines.press("f9")
    ines.post(pygame.WINDOWLEAVE)
    plug_in(ines).press("Up", "Up", "Right", "Down", "A")
    assert ines.lines == ["2z!"]


def test_a_cutaway_looks_at_whoever_is_there_and_captions_the_player(ines):
    ines.click_on("grate")
    assert (ines.shown, ines.scene.frame.shot.origin[0]) == (["Eek."], 320)
    assert not ines.controls.bar.rect
    ines.press("return")
    assert ines.shown == ["A rat!"]
    ines.press("escape")
    assert (ines.view.room.name, ines.scene.frame.shot.origin[0]) == ("quay", 0)


def test_the_picture_keeps_the_games_pace_during_a_fast_line(sit, tmp_path, clock):
    seat = sit(kit_game(tmp_path / "game", quay='Thing "sign" { use = ("Long. "):rep(99) }'))
    seat.shell.settings.text_speed = 2
    seat.choose("New Game")
    seat.press("tab", "return")
    before = seat.shell.runner.now()
    clock.skip(1000)
    assert seat.shell.runner.now() - before >= 2_000_000
