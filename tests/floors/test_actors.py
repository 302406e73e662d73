"""Actors whom something disturbs on the way, and actors who go after others."""

import math

import pytest

from floors.walkers import after, assert_unbroken, figure, scene, spot
from moonkeep.kinds.kit.requests import Act, Walk
from support import do, printed, rows_of, said

GUARD = """guard = Npc "guard" { room = "quay", x = 100, y = 20, talk = function(self)
  local x, y = self:current_position()
  say(math.floor(math.sqrt((x - player.x) ^ 2 + (y - player.y) ^ 2)))
end }"""
DOG = 'dog = Npc "dog" { room = "quay", x = 30, y = 80, speed = 100 }'
DOOR = """Thing "door" { x = 280, y = 80, exit = "yard", arrive = { x = 100, y = 50 } }
function quay:enter() dog:start_following(player) end
"""


@pytest.mark.parametrize(
    ("change", "row"),
    [
        ('guard.room, guard.x, guard.y = "yard", 5, 6', "yard 5 6"),
        ("guard.x, guard.y = 100, 20", "quay 100 20"),
        ("guard.y = 90", "quay 160 90"),
        ("guard:remove()", "quay 160 20"),
        ("guard:stop_walking()", "quay 160 20"),
    ],
)
def test_to_move_or_remove_an_actor_ends_its_walk_at_once(tmp_path, change, row):
    source = f"""function quay:disturb() {change} end
    Thing "bell" {{ use = function()
      after(1, quay, "disturb")
      say(tostring((guard:walk_to(280, 20))))
      say(guard.room .. " " .. guard.x .. " " .. guard.y)
    end }}"""
    with scene(tmp_path, source, GUARD, yard="") as play:
        ring = Act(verb="use", target="thing:quay/bell")
        assert assert_unbroken(play, ring, [500]) == ["false", row]
        play.undo()
        play.send(ring)
        assert after(play, 1000) == ["false"]


@pytest.mark.parametrize("change", ["coin.hidden = true", "coin:remove()", 'coin.room = "yard"'])
def test_a_coin_that_goes_while_the_player_walks_over_is_not_taken(tmp_path, change):
    source = f"""coin = Thing "coin" {{ x = 250, y = 80, take = "Mine." }}
    function quay:enter() after(1, self, "go") end
    function quay:go() {change} end"""
    with scene(tmp_path, source, yard="") as play:
        assert said(do(play, "take coin")) == []


def rounds(*stops):
    legs = " ".join(f"guard:walk_to({x}, {y})" for x, y in stops)
    return f"function quay:setup() ambient(function() while true do {legs} end end) end"


@pytest.mark.parametrize("start", [0, 1500, 2900, 4000])
def test_a_click_on_an_npc_who_is_walking_goes_to_him(tmp_path, start):
    with scene(tmp_path, rounds((280, 20), (100, 20)), GUARD) as play:
        after(play, start + 1)
        (distance,) = said(do(play, "talk guard"))
        assert int(distance) <= 30


def test_a_chase_goes_on_after_a_load(tmp_path):
    source = """Thing "bell" { use = function()
      start(function() guard:walk_to(160, 20) guard:walk_to(160, 160) end)
      player:walk_to(guard)
      guard:talk()
    end }"""
    with scene(tmp_path, source, GUARD, at=(0, 160)) as play:
        (distance,) = assert_unbroken(play, Act(verb="use", target="thing:quay/bell"), [500, 1100])
        assert int(distance) <= 30


def test_an_npc_who_cannot_be_caught_does_not_keep_the_player_walking(tmp_path):
    with scene(tmp_path, rounds((290, 20), (0, 160)), GUARD + " guard.speed = 900") as play:
        assert len(said(do(play, "talk guard"))) == 1


def test_an_npc_on_his_rounds_is_loaded_where_he_was_seen(tmp_path):
    with scene(tmp_path, rounds((280, 20), (100, 20)), GUARD) as play:
        after(play, 1500)
        play.load(play.save("here"))
        assert spot(play, "npc:guard") == (190, 20)
        after(play, 0)
        assert figure(play, "npc:guard")["walk"]["path"] == [[190, 20], [280, 20]]


def test_a_follower_keeps_a_step_behind(tmp_path):
    with scene(tmp_path, DOOR, DOG, yard="") as play:
        assert_unbroken(play, Walk(x=250, y=80), [1, 900])
        assert spot(play, "npc:dog") == (222, 80)
        play.send(Walk(x=10, y=80))
        after(play, 1000)
        play.send(Walk(x=150, y=10))
        after(play, 5000)
        assert 20 < math.dist(spot(play), spot(play, "npc:dog")) <= 36


def test_followers_come_through_an_exit_until_they_are_told_to_stay(tmp_path):
    yard = """Thing "gate" { exit = "quay" }
    Thing "bone" { use = function() dog:stop_following() cat:stop_following() end }"""
    quay = DOOR.replace("dog:", "cat:start_following(dog) dog:").replace(
        "enter()", "enter() if self.seen then return end self.seen = true"
    )
    with scene(tmp_path, quay, DOG + DOG.replace("dog", "cat"), yard=yard) as play:
        assert_unbroken(play, Act(verb="go", target="thing:quay/door"), [1000, 2400])
        assert [spot(play, f"npc:{name}") for name in ("dog", "cat")] == [(72, 50), (44, 50)]
        play.undo()
        assert "Here: dog, cat" in printed(do(play, "go door"))[0]
        assert "dog" not in printed(do(play, "use bone", "go gate"))[0]
        assert not rows_of(play).get("engine following")


def test_a_follower_who_is_cut_off_waits_until_the_way_is_open(tmp_path):
    gate = """Thing "gate" { footprint = { 40, -10, 5, 200 }, stand = false,
      use = function(self) self.hidden = true end }"""
    with scene(tmp_path, DOOR + gate, DOG, yard="") as play:
        do(play, "walk 250 80")
        assert spot(play, "npc:dog") == (40, 80)
        do(play, "use gate")
        assert spot(play, "npc:dog") == (222, 80)
