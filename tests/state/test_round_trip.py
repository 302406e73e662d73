"""Any state that play can reach comes back from a save exactly."""

import json
from pathlib import Path

import pytest

from support import do, kit_game, started, texts, write

MAIN = """
local churn = require "churn"
local function says(words) return function() return words end end
local twice = { a = 1 }
local ring = {}
ring.a = ring
state = Global "state" { a = 1, b = { 1, 2, { c = 3 } }, c = twice, handler = says "state" }
local lee = Npc "lee" { a = ring, bag = twice, b = { says "nested" }, handler = says "lee" }
local own = persistable({ name = "own", bag = { 1 }, handler = says "own" }, "global", "own")
local Gull = Npc.template "gull" { bag = { 1, { 2 } }, handler = says "gull" }
local aliases = { state.b, state.b[3], twice, ring, lee.b, own.bag }

local function roots()
  return { state, lee, own, Room.get "far", Thing.get "far/box" }
end
Npc "wheel" {
  room = "quay",
  use = function() churn.change(roots(), Gull) end,
  look = function() print(churn.describe(roots(), aliases)) end,
}
"""
FAR = """
Room "far" { a = { {}, {} }, b = Npc.get "lee", handler = function() return "far" end }
Thing "box" { bag = { a = { b = 1 } }, handler = function() return "box" end }
"""


def world(play):
    return texts(do(play, "look wheel"), "description")


@pytest.mark.parametrize("seed", [*range(13), 27, 53, 188])
def test_a_world_that_changes_at_random_is_the_same_after_every_load(tmp_path, seed):
    churn = Path(__file__).with_name("churn.lua").read_bytes()
    game = write(kit_game(tmp_path, MAIN, quay="", far=FAR), {"churn.lua": churn})
    with started(game, seed=seed) as unbroken, started(game, seed=seed) as reloaded:
        for turn in range(25):
            do(unbroken, "use wheel")
            do(reloaded, "use wheel")
            if (turn + seed) % 3:
                reloaded.load(reloaded.save("here"))
            assert world(reloaded) == world(unbroken)
        for row in reloaded.rows():
            json.loads(row.data, parse_constant=pytest.fail)
