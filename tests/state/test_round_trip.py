"""Any state that play can reach comes back from a save exactly."""

import json
import random
from pathlib import Path

import pytest

from support import do, kit_game, playing, reload, same_rows, seeds, started, texts, write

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
local MOODS = { a = { a = 1 }, b = { 1, { 2 } }, c = { bag = { c = { 3, nil, 4 } } } }
local held, count = { a = { b = 1 }, c = MOODS.a }, 0
seen = { bag = {}, b = { { a = 1 }, { a = 2 } } }
state.bag = { a = { b = {}, c = { 1 } }, c = MOODS.c }

local NAMES = {
  { Global, "state" }, { Npc, "lee" }, { Global, "own" }, { Room, "far" }, { Thing, "far/box" },
}
local function root(number)
  if number > #NAMES then return ({ MOODS, held, seen })[number - #NAMES] end
  return NAMES[number][1].get(NAMES[number][2])
end
local function roots()
  local all = { root(1), root(2), root(3), root(4), root(5), MOODS, held, seen }
  for index, t in ipairs(Room.get("far").tables()) do all[8 + index] = t end
  return all
end
Npc "wheel" {
  room = "quay",
  use = function()
    churn.change(roots(), Gull)
    count = count + 1
    if math.random(12) == 1 then held, seen = seen, math.random(2) == 1 and held or {} end
  end,
  talk = function()
    for _ = 1, 2 do
      local first = math.random(8)
      churn.change({ root(first), root((first + math.random(7) - 1) % 8 + 1) }, Gull, true)
      wait(1)
    end
  end,
  look = function() print(count, churn.describe(roots(), aliases)) end,
}
"""
FAR = """
local lent, mine = require "lent", { a = { 1 }, b = { c = {} } }
Room "far" { a = { {}, {} }, b = Npc.get "lee", c = lent.a, handler = function() return "far" end,
  tables = function() return { lent, mine } end }
Thing "box" { bag = { a = { b = 1 } }, c = mine.b, handler = function() return "box" end }
"""
THERE_AND_BACK = """
migrate(1, function(save)
  for kind, name in pairs { global = "state", npc = "lee", room = "far", thing = "box" } do
    for _ in save:each(kind) do end
    save:rename(kind, name, "other")
    save:rename(kind, "other", name)
  end
end)
"""


def churning_game(folder, migration=""):
    toml = "save_version = 1" if migration else ""
    game = kit_game(folder, MAIN + migration, toml=toml, quay="", far=FAR)
    write(game, {"lent.lua": "return { a = { b = 1 }, b = { { 1 }, 2 } }"})
    return write(game, {"churn.lua": Path(__file__).with_name("churn.lua").read_bytes()})


def take_back_another_turn(play):
    do(play, "/resume", "talk wheel", "/undo")


def world(play):
    return texts(do(play, "look wheel"), "description")


@pytest.mark.parametrize("seed", seeds(range(8), quick=2))
def test_a_world_that_changes_at_random_is_the_same_after_every_load(tmp_path, seed):
    game = churning_game(tmp_path)
    with started(game, seed=seed) as unbroken, started(game, seed=seed) as reloaded:
        for turn in range(25):
            do(unbroken, "use wheel")
            do(reloaded, "use wheel")
            if (turn + seed) % 3:
                reloaded.load(reloaded.save("here"))
            assert world(reloaded) == world(unbroken)
            assert same_rows(reloaded, unbroken)
        for row in reloaded.rows():
            json.loads(row.data, parse_constant=pytest.fail)


@pytest.mark.parametrize("seed", seeds(range(4), quick=1))
def test_a_partly_loaded_world_outlasts_held_scripts_undo_and_a_migration(tmp_path, seed):
    game, choose = churning_game(tmp_path / "old"), random.Random(seed).choice
    with started(game, seed=seed) as unbroken, started(game, seed=seed) as broken:
        for _ in range(20):
            do(unbroken, "talk wheel")
            broken.type("talk wheel", hold=choose([1, None]))
            choose([reload, reload, take_back_another_turn])(broken)
        slot = broken.save("old")
        with playing(churning_game(tmp_path / "new", THERE_AND_BACK), broken.store) as migrated:
            migrated.load(slot)
            assert world(broken) == world(migrated) == world(unbroken)
