"""The verb bar, the verb coin and the inventory's places, by mouse, keyboard and gamepad."""

import random
from itertools import combinations

import pygame
import pytest

from moonkeep.kinds.kit.window import inventory
from moonkeep.ui.canvas import menu_button
from support import write

pytestmark = pytest.mark.slow

RIGHT = pygame.BUTTON_RIGHT
MAIN = """
Verb "push" {}
Verb "give" { preposition = "to" }
player = Player "ines" { room = "quay", x = 20, y = 100, inventory = {
  Thing "pie" { push = "Squelch." }, Thing "horn" { use = "Toot." },
} }
Player "tom" { room = "tower" }
"""
QUAY = """
Room "quay" { background = "wide.png" }
Thing "crate" { area = { 60, 60, 40, 40 }, look = "Wooden.", push = "It slides.", use = "I sit." }
Thing "gull" { area = { 280, 0, 40, 40 }, give = { pie = "Mine!" } }
Thing "door" { area = { 200, 60, 40, 40 }, exit = "tower" }
Thing "bell" { area = { 130, 60, 20, 20 }, default_verb = "use", use = "Ding.", push = "Swing." }
"""


@pytest.fixture
def with_theme(play, tmp_path):
    def with_theme(theme, main=MAIN, **options):
        write(tmp_path / "game", {"theme.toml": theme})
        return play(main, quay=QUAY, tower="", **options)

    return with_theme


@pytest.fixture
def bar(with_theme):
    return with_theme('[interface]\nstyle = "verb-bar"')


@pytest.fixture
def coin(with_theme):
    return with_theme('[interface]\nstyle = "verb-coin"')


def buttons(seat):
    return {verb.name: rect for verb, rect in seat.controls.buttons.places.items()}


def press_verb(seat, name):
    seat.click(buttons(seat)[name].center)


def announced(seat):
    return [each.text for each in seat.scene.frame.announced if each.text]


def test_the_bar_hides_none_of_the_scene_and_a_verb_lasts_one_command(bar):
    scene = bar.scene.frame.rect
    assert scene.width / scene.height == pytest.approx(320 / 180, abs=0.01)
    assert list(buttons(bar)) == ["look", "use", "take", "talk", "push", "give"]
    assert min(r.top for r in (*buttons(bar).values(), bar.controls.bar.rect)) >= scene.bottom
    press_verb(bar, "push")
    bar.point_at("crate")
    assert bar.controls.label[0] == "Push crate"
    bar.click_on("crate")
    assert bar.play_out() == ["It slides."]
    bar.point_at("crate")
    assert bar.controls.label[0] == "Walk to crate"


def test_a_plain_click_beside_the_bar_does_a_default_verb_and_takes_an_exit(bar):
    bar.click_on("bell")
    assert bar.play_out() == ["Ding."]
    bar.click_on("crate", RIGHT)
    assert bar.play_out() == ["Wooden."]
    bar.click_on("door")
    bar.play_out()
    assert bar.view.room.name == "tower"


def test_a_verb_of_two_things_takes_a_carried_one_first(bar):
    press_verb(bar, "give")
    bar.click_on("gull")
    assert (bar.commands, bar.controls.label[1]) == ([], "Choose something that you carry")
    bar.use("pie", "gull")
    assert (bar.play_out(), bar.commands) == (["Mine!"], ["give pie to gull"])


def test_an_item_can_be_used_alone_or_with_something(bar):
    press_verb(bar, "use")
    bar.click_on("horn")
    bar.pick(1)
    assert bar.play_out() == ["Toot."]
    bar.use("horn", "crate")
    assert bar.commands[-1] == "use horn with crate"


def test_the_bar_works_by_keys_and_says_each_step(bar):
    bar.press("tab", "return")
    assert announced(bar) == ["Look at crate"]
    bar.press("right")
    assert announced(bar) == ["Use crate"]
    bar.press("return")
    assert bar.play_out() == ["I sit."]
    bar.press("5")
    assert announced(bar) == ["Push crate"]
    bar.press("escape")
    assert (bar.controls.verb, bar.page) == (None, None)


def test_players_are_switched_in_the_bar_and_a_load_drops_the_verb(bar):
    bar.press("f5")
    bar.click(bar.controls.bar.slots["player:tom"].center)
    bar.play_out()
    assert bar.view.player == "player:tom"
    press_verb(bar, "push")
    bar.press("f9")
    assert (bar.view.player, bar.controls.verb) == ("player:ines", None)


@pytest.mark.parametrize("style", ["verb-bar", "verb-coin"])
def test_a_verb_that_the_theme_leaves_out_can_still_be_done(with_theme, style):
    seat = with_theme(f'[interface]\nstyle = "{style}"\nverbs = ["look", "talk"]')
    for thing, said in (("bell", "Swing."), ("pie", "Squelch.")):
        seat.click_on(thing, RIGHT)
        press_verb(seat, "push")
        assert seat.play_out() == [said]
    seat.use("pie", "gull")
    if seat.controls.choices:
        seat.pick(2)
    assert seat.play_out() == ["Mine!"]


def test_the_coin_opens_on_a_click_and_closes_on_one_elsewhere(coin):
    coin.click_on("crate")
    assert (list(buttons(coin)), coin.commands) == (["look", "use", "take", "talk", "push"], [])
    coin.click(coin.on_screen(300, 120))
    assert (buttons(coin), coin.commands) == ({}, [])
    coin.click_on("crate")
    press_verb(coin, "push")
    assert coin.play_out() == ["It slides."]


def test_the_coin_takes_a_button_that_is_held_and_let_go(coin):
    coin.point_at("crate")
    coin.post(pygame.MOUSEBUTTONDOWN, pos=coin.place_of("crate"), button=pygame.BUTTON_LEFT)
    coin.settle()
    coin.post(pygame.MOUSEBUTTONUP, pos=buttons(coin)["use"].center, button=pygame.BUTTON_LEFT)
    coin.settle()
    assert coin.play_out() == ["I sit."]


def test_the_coin_works_by_gamepad_for_two_things(coin, plug_in):
    pad = plug_in(coin)
    pad.press("LB", "LB", "LB", "LB", "X", "LB")
    assert announced(coin) == ["Give pie to…"]
    pad.press("A", "LB", "A")
    assert coin.play_out() == ["Mine!"]


@pytest.mark.parametrize("count", [0, 4, 20])
def test_a_coin_in_a_corner_keeps_long_verbs_apart_and_in_sight(with_theme, count):
    more = "".join(f'Verb "v{n}" {{ label = "Aufschließen und öffnen" }}' for n in range(count))
    seat = with_theme('[interface]\nstyle = "verb-coin"', MAIN + more)
    seat.click(seat.on_screen(282, 3))
    places = list(buttons(seat).values())
    assert len(places) == 5 + count
    assert all(seat.scene.frame.rect.contains(place) for place in places)
    assert not any(one.colliderect(other) for one, other in combinations(places, 2))


@pytest.mark.parametrize(
    "theme",
    [f'[inventory]\nplace = "{place}"' for place in ("top", "left", "right", "bottom")]
    + ['[interface]\nstyle = "verb-bar"'],
)
def test_every_item_of_a_full_inventory_is_reached_by_its_arrow(with_theme, theme):
    items = "".join(f'Thing "nut{n}" {{}}, ' for n in range(30))
    seat = with_theme(theme, MAIN.replace("inventory = {", "inventory = {" + items))
    seen, bar = set(), seat.controls.bar
    for _ in range(20):
        seen |= set(bar.slots)
        assert menu_button(seat.surface.size).collidelist(list(bar.slots.values())) < 0
        if 1 in bar.arrows:
            seat.click(bar.arrows[1].center)
    assert len(seen) == 34


def test_an_inventory_that_hides_opens_by_its_handle_and_by_tab(with_theme, clock):
    seat = with_theme('[inventory]\nplace = "top"\nhide = true')
    bar = seat.controls.bar
    clock.skip(inventory.GLIMPSE_SECONDS)
    seat.settle()
    assert bar.slots == {}
    seat.point(bar.handle.center)
    seat.point_at("pie")
    assert seat.controls.hovered.label == "pie"
    seat.point_at("crate")
    assert bar.slots == {}
    seat.press("shift+tab")
    assert len(bar.slots) == 4


@pytest.mark.parametrize("style", ["two-click", "verb-bar", "verb-coin"])
def test_an_overlays_figure_with_only_a_shortcut_is_a_key(with_theme, style):
    keys = (
        'Overlay "keys" {} Thing "one" { room = "keys", shortcut = "1", use = "One." } show "keys"'
    )
    seat = with_theme(f'[interface]\nstyle = "{style}"', MAIN + keys)
    assert seat.scene.frame.shot.in_panels == []
    seat.press("1")
    assert seat.play_out() == ["One."]


@pytest.mark.parametrize(
    "theme",
    [
        '[interface]\nstyle = "verb-bar"\nheight = 30\n[inventory]\nplace = "left"',
        '[interface]\nstyle = "verb-coin"\n[inventory]\nplace = "right"\nhide = true\nsize = 9',
    ],
    ids=["bar", "coin"],
)
def test_any_clicks_and_keys_at_any_size_leave_the_game_running(with_theme, theme):
    more = """
    Closeup "box" {} Thing "lid" { room = "box", push = function() ask "Word?" end }
    Thing "map" { room = "quay", area = { 0, 0, 50, 50 }, look = function() show "box" end }
    """
    seat, dice = with_theme(theme + '\n[speech]\nstyle = "box"', MAIN + more), random.Random(1)
    keys = ["tab", "tab", "return", "return", "l", "left", "down", "1", "6", "page down", "ctrl+z"]
    for _ in range(80):
        place = dice.randrange(seat.surface.width), dice.randrange(seat.surface.height)
        if (roll := dice.random()) < 0.04:
            seat.shell.settings.text_size = dice.choice([0.7, 1.6])
            seat.resize((dice.randint(640, 900), dice.randint(400, 700)))
        elif roll < 0.4:
            seat.click(place, dice.choice([pygame.BUTTON_LEFT, RIGHT]))
        else:
            seat.press(dice.choice(keys))
        if seat.page == "Home":
            seat.press("escape")
        assert seat.session.status
    assert seat.commands
