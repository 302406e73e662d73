"""A game's own verbs, and several players."""

import pygame
import pytest

RIGHT = pygame.BUTTON_RIGHT
VERBS = """
Verb "push" {}
Verb "tie" { preposition = "to" }
player = Player "ines" { room = "quay", inventory = {
  Thing "rope" {}, Thing "bell" { default_verb = "push", push = "Ding." },
} }
Overlay "bar" {}
Thing "button" { room = "bar", text = "Push", area = { 0, 160, 60, 20 },
  use = function() Verb.select "push" end }
show "bar"
"""
QUAY = """
Thing "crate" { default_verb = "push", push = "It slides.", use = "I sit on it." }
Thing "post" { tie = { rope = "Tied." }, with = { rope = "Coiled.", bell = "Clang." } }
"""
PLAYERS = """
player = Player "ines" { room = "quay", x = 20, y = 150, inventory = { Thing "pie" {} } }
Player "tom" { room = "quay", x = 600, y = 150, image = "block.png" }
Player "una" { room = "tower" }
"""


@pytest.fixture
def ines(play):
    return play(VERBS, quay=QUAY)


def test_a_click_does_the_default_verb_and_a_right_click_offers_the_rest(ines):
    ines.point_at("crate")
    assert ines.controls.label == ("Push crate", "Right-click for more")
    ines.click_on("crate")
    assert ines.play_out() == ["It slides."]
    ines.click_on("crate", RIGHT)
    ines.pick(2)
    assert ines.play_out() == ["I sit on it."]


def test_an_item_with_a_default_verb_can_still_be_held(ines):
    ines.click_on("bell")
    assert ines.play_out() == ["Ding."]
    ines.click_on("bell", RIGHT)
    ines.pick(2)
    ines.click_on("post")
    assert ines.play_out() == ["Clang."]


def test_an_item_that_fits_two_verbs_asks_which(ines):
    ines.drag(ines.place_of("rope"), ines.place_of("post"))
    ines.pick(2)
    assert (ines.play_out(), ines.commands) == (["Tied."], ["tie rope to post"])


def test_a_verb_bar_selects_the_verb_and_the_inventory_makes_room_for_it(ines):
    assert ines.controls.bar.rect.left == ines.on_screen(60, 0)[0]
    ines.click_on("button")
    ines.point_at("post")
    assert ines.controls.label[0] == "Push post"
    ines.click_on("post")
    assert ines.commands[-1] == "push post"


def test_players_are_switched_by_mouse_keyboard_and_gamepad(play, plug_in):
    seat = play(PLAYERS, quay='Room "quay" { background = "wide.png" }', tower="")
    seat.click(seat.controls.bar.slots["player:tom"].center)
    seat.play_out()
    assert (seat.view.player, seat.carried, seat.scene.frame.shot.origin[0]) == (
        "player:tom",
        [],
        320,
    )
    seat.press("page down")
    seat.play_out()
    assert (seat.view.player, seat.view.room.name) == ("player:una", "tower")
    plug_in(seat).press("LB", "LB", "LB", "A")
    assert (seat.view.player, seat.carried) == ("player:ines", ["pie"])


def test_shift_with_an_arrow_walks(play):
    seat = play(PLAYERS, quay="", tower="")
    seat.press("shift+right")
    seat.play_out()
    assert seat.placed("ines").figure.position == (47, 150)
