import pytest

from floors.walkers import after, assert_unbroken, scene, spot
from moonkeep.core.errors import ScriptError
from moonkeep.kinds.kit.requests import Act, Walk
from support import do, moonkeep, reload, said

PUDDLE = """
puddle = Region "puddle" {
  area = { 100, 60, 50, 40 }, steps = 0,
  enter = function(self, actor)
    self.steps = self.steps + 1
    say(("%s in at %d, %d"):format(actor.name, actor:current_position()))
  end,
  leave = function(self, actor) say("out after " .. self.steps) end,
}
"""
WADE = ["ines in at 100, 80", "out after 1"]


def test_a_region_fires_at_the_moment_that_feet_cross(tmp_path):
    with scene(tmp_path, PUDDLE) as play:
        play.send(Walk(x=250, y=80))
        assert [after(play, ms) for ms in (499, 1, 500, 1)] == [[], WADE[:1], [], WADE[1:]]


def test_it_fires_once_whenever_the_game_is_saved(tmp_path):
    with scene(tmp_path, PUDDLE) as play:
        assert assert_unbroken(play, Walk(x=250, y=80), [499, 500, 700, 1001]) == WADE


def test_in_the_text_front_from_one_process_to_the_next(tmp_path):
    scene(tmp_path, PUDDLE).close()
    assert WADE[0] in moonkeep("play", tmp_path, "--text", typed="walk 120 80\n/save wet\n").stdout
    heard = moonkeep("play", tmp_path, "--text", typed="/load wet\nwalk 250 80\n").stdout
    assert heard.count(WADE[1]) == 1


def test_a_walk_that_stops_on_a_slanted_edge_stands_inside_and_drops_its_verb(tmp_path):
    source = """Thing "gem" { x = 251, y = 33, take = "Mine." }
    Region "wire" {
      area = { 100, 0, 300, 0, 300, 170, 137, 170 }, leave = "Out.",
      enter = function(_, actor) actor:stop_walking() say "In." end,
    }"""
    with scene(tmp_path, source) as play:
        assert assert_unbroken(play, Act(verb="take", target="thing:quay/gem"), [300]) == ["In."]
        assert said(do(play, "take gem", "walk 10 10")) == ["Mine.", "Out."]


def test_a_region_that_is_hidden_or_shown_on_the_way(tmp_path):
    timer = """function quay:enter() after(0.2, self, "swap") end
    local mat = Region "mat" { area = { 200, 0, 1, 170 }, hidden = true, enter = "Mat." }
    function quay:swap() Region.get("quay/puddle").hidden, mat.hidden = true, false end"""
    with scene(tmp_path, PUDDLE + timer) as play:
        assert assert_unbroken(play, Walk(x=250, y=80), [100, 300]) == ["Mat."]
        reload(play)
        assert said(do(play, "walk 50 80")) == ["Mat."]


def test_an_npc_on_his_rounds_sets_one_off(tmp_path):
    rounds = "function quay:setup() ambient(function() guard:walk_to(120, 80) end) end"
    with scene(
        tmp_path, PUDDLE + rounds, 'guard = Npc "guard" { room = "quay", x = 40, y = 80 }'
    ) as play:
        assert after(play, 1100) == ["guard in at 100, 80"]
        play.load(play.save("wet"))
        assert after(play, 5000) == []


def test_a_region_can_be_an_exit(tmp_path):
    stairs = """Region "stairs" {
      area = { 100, 0, 20, 170 }, enter = function(_, actor) actor:go("loft", { x = 5, y = 6 }) end,
    }"""
    with scene(tmp_path, stairs, loft="") as play:
        assert_unbroken(play, Walk(x=250, y=80), [600])
        assert (play.view()["room"]["name"], spot(play)) == ("loft", (5, 6))


def test_a_misspelt_region_is_named(tmp_path):
    with pytest.raises(
        ScriptError, match=r'no region "pudle" in room "quay". Did you mean "puddle"'
    ):
        scene(tmp_path, PUDDLE + 'Region.get "quay/pudle"')
