from itertools import combinations

import pytest

from moonkeep.drawing.theme import Theme
from moonkeep.kinds.kit.requests import Walk
from moonkeep.kinds.kit.window import camera, screen
from window.kit.views import BLUE, GREEN, GREY, RED

INES = 'player = Player "ines" { room = "quay", x = 100, y = 120, image = "block.png" }'
QUAY = 'Room "quay" { background = "wide.png", %s }'


def colour_at(player, x, y):
    return player.surface.get_at(player.on_screen(x, y))[:3]


@pytest.mark.parametrize("size", [(640, 400), (1000, 700), (1920, 1080)])
def test_pixel_art_stays_crisp_and_square(play, size):
    ines = play(INES, quay=QUAY % "", size=size)
    zoom = size[0] // 320
    left, top, right, bottom = ines.box_of(GREEN)
    assert (right - left, bottom - top) == (20 * zoom, 20 * zoom)
    assert ines.surface.get_at((left - 1, top))[:3] == GREY


def test_a_walker_passes_behind_a_thing_and_shrinks(play):
    room = QUAY % "scale = { { 60, 0.5 }, { 120, 1 } }"
    ines = play(INES, quay=room + 'Thing "ring" { image = "ring.png", x = 100, y = 119 }')
    assert colour_at(ines, 100, 115) == GREEN
    ines.send(Walk(x=100, y=117))
    ines.play_out()
    assert colour_at(ines, 100, 115) == RED
    ines.send(Walk(x=50, y=60))
    ines.play_out()
    left, _, right, _ = ines.box_of(GREEN)
    assert right - left == 20


def test_a_wide_room_scrolls_and_clicks_follow_it(play):
    ines = play(INES, quay=QUAY % "")
    for _ in range(4):
        ines.click((630, 240))
        ines.play_out()
    assert ines.placed("ines").box.feet == (635, 120)
    assert ines.surface.get_at((5, 100))[:3] == BLUE


def test_a_fade_darkens_the_room_but_not_the_words(play):
    ines = play(INES, quay=QUAY % 'enter = function() fade("out", 1) say "Night falls." end')
    ines.wait(500)
    assert colour_at(ines, 10, 80) == pytest.approx([part / 2 for part in GREY], abs=1)
    ines.wait(600)
    assert colour_at(ines, 10, 80) == (0, 0, 0) and ines.box_of(Theme.text)


def test_an_ending_shows_the_room_that_was_entered_for_it(play, monkeypatch):
    door = 'Thing "door" { area = { 200, 40, 20, 20 }, exit = "sea", stand = false }'
    sea = 'Room "sea" { background = "wide.png", enter = function() win() end }'
    ines = play(INES, quay=QUAY % "" + door, sea=sea)
    monkeypatch.setattr(camera, "FADE_IN_SECONDS", 3600)
    ines.click_on("door")
    ines.play_out()
    assert (ines.page, colour_at(ines, 10, 80)) == ("Ending", GREY)


def test_a_hidden_player_has_no_inventory_bar_until_they_carry_something(play):
    ring = 'Thing "ring" { image = "ring.png", x = 100, y = 100, take = true }'
    ines = play(INES + " player.hidden = true", quay=QUAY % "" + ring)
    assert colour_at(ines, 100, 175) == GREY
    ines.click_on("ring")
    ines.play_out()
    assert colour_at(ines, 100, 175) != GREY and ines.place_of("ring")


def test_space_shows_the_hotspots(play, monkeypatch):
    monkeypatch.setattr(screen, "HOTSPOT_SECONDS", 3600)
    door = 'Thing "door" { area = { 200, 40, 20, 20 }, exit = "quay" }'
    ines = play(INES, quay=QUAY % "" + door)
    ines.press("space")
    assert colour_at(ines, 210, 50) == Theme.good


def test_a_still_scene_asks_for_no_frames_and_a_walk_for_all(play):
    ines = play(INES, quay=QUAY % "")
    assert ines.scene.redraw_in() is None
    ines.click((400, 240))
    assert ines.scene.redraw_in() == 0
    ines.play_out()
    assert ines.scene.redraw_in() is None


@pytest.mark.parametrize("size", [(640, 400), (1920, 1080)])
def test_speakers_side_by_side_cover_neither_each_other_nor_a_face(play, size):
    cast = INES + 'Npc "lee" { room = "quay", x = 125, y = 120, image = "ring.png" }'
    talk = """enter = function() together(
      function() player:say(("Long words. "):rep(8)) end,
      function() Npc.get("lee"):say(("Longer words. "):rep(8)) end) end"""
    ines = play(cast, quay=QUAY % talk, size=size)
    frame, bubbles = ines.scene.frame, list(ines.scene.spoken.values())
    lee = frame.to_rect(ines.placed("lee").box)
    assert len(bubbles) == 2 and all(map(frame.rect.contains, bubbles))
    assert not any(one.colliderect(other) for one, other in combinations([*bubbles, lee], 2))


def test_a_speaker_has_one_bubble_and_is_not_heard_in_the_next_room(play):
    quay = """Thing "stairs" { exit = "tower" }
    Room "quay" { enter = function()
      local lee = Npc.get "lee"
      start(function() lee:say "As I was saying," end)
      start(function() wait(0.1) lee:say "Oh, hello!" end)
    end }"""
    ines = play('Npc "lee" { room = "quay" }', quay=quay, tower="")
    ines.wait(200)
    assert ines.shown == ["Oh, hello!"]
    ines.click_on("stairs")
    ines.play_out()
    assert ines.lines and not ines.shown


def test_every_card_of_a_game_with_no_art_can_be_clicked(play):
    ines = play(quay='for n = 1, 40 do Thing("stone " .. n) {} end')
    assert all(ines.place_of(f"stone {number}") for number in range(1, 41))


def test_a_damaged_picture_is_named_and_play_goes_on(play, tmp_path):
    (tmp_path / "game/assets").mkdir(parents=True)
    (tmp_path / "game/assets/bad.png").write_text("no picture")
    ines = play(INES, quay='Thing "vase" { image = "bad.png", x = 200, y = 100, look = "Ming." }')
    assert '"bad.png" is damaged' in ines.notices[0]
    ines.click_on("vase")
    assert ines.play_out() == ["Ming."]
