"""The second step of a port: marked tables, saved as rows at each checkpoint."""

import pytest

from moonkeep.core.errors import SaveError, ScriptError
from moonkeep.tools.check.requests import ChangedTables
from ports.playing import (
    BOTH_LUAS,
    assert_resumes_after_every_move,
    output,
    repeated,
    run,
    type_all,
)
from support import playing, texts, write

GAME = """
local moonkeep = require "moonkeep"
local Being = moonkeep.register_class("Being", {})
Being.__index = Being
function Being:hurt(amount) self.health = self.health - amount end

local hall, yard = { text = "A hal.", exits = {} }, { text = "A yard.", exits = {} }
hall.exits.out, yard.exits.back = yard, hall
moonkeep.persistable(hall, "room", "hall")
moonkeep.persistable(yard, "room", "yard")
local player = setmetatable({ health = 9, room = hall, bag = {} }, Being)
moonkeep.persistable(player, "Player", "you")
local bag = player.bag

io.write "Name? "
player.name, player.curse, bag[1] = io.read(), "newt", "map"
player:hurt(1)

while true do
  moonkeep.checkpoint()
  io.write(player.room.text, " > ")
  local line = io.read()
  if line == "go" then
    player.room = select(2, next(player.room.exits))
  elseif line == "heal" then
    player.health, player.curse, bag[1] = 9, nil, nil
  elseif line == "rat" then
    player.room.rat = setmetatable({ health = math.random(1000) }, Being)
    bag[#bag + 1] = player.room.rat
  elseif line == "hit" then
    io.write "How hard? "
    player.room.rat:hurt(io.read "*n")
  elseif line == "note" then
    io.open("notes", "a"):write(os.time(), " ")
  end
  local notes = io.open "notes"
  print(player.name, player.health, player.curse, #bag, bag[1] == player.room.rat,
    player.room.rat and player.room.rat.health, notes and notes:read "*a",
    getmetatable(player) == Being)
end
"""
MOVES = ["Ann", "heal", "go", "rat", "note", "hit", "3 unread", "note"]


def load_after_edit(folder, edited, moves=MOVES):
    """The events of the load, and the output of a look afterwards."""
    with playing(write(folder, {"main.lua": GAME})) as play:
        play.new_game()
        type_all(play, moves)
        slot = play.save("here")
        write(folder, {"main.lua": edited})
        return play.load(slot), output(play.type("look"))


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_a_load_goes_on_as_unbroken_play_does(tmp_path, lua):
    assert_resumes_after_every_move(write(tmp_path, {"main.lua": GAME}), MOVES, lua=lua)


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_rows_hold_only_what_play_changed(tmp_path, lua):
    with playing(write(tmp_path, {"main.lua": GAME}), lua=lua) as play:
        play.new_game()
        type_all(play, ["Ann", "go"])
        rows = {row.name: row.value() for row in play.rows() if row.kind != "port"}
    you = {"name": "Ann", "curse": "newt", "health": 8, "bag": ["map"], "room": {"$room": "yard"}}
    assert rows == {"you": you}


def test_a_save_survives_edits_that_would_derail_a_replay(tmp_path):
    edited = GAME.replace("A hal.", "A hall.").replace('"heal"', '"cure"')
    edited = edited.replace("while true do", "print 'Press Enter.' io.read() while true do")
    loaded, look = load_after_edit(tmp_path, edited, ["Ann", "heal"])
    assert texts(loaded, "notice") == []
    assert repeated(loaded)[-1] == ("output", "A hall. > ")
    assert ("input", "heal") in repeated(loaded)
    assert look.startswith("Ann\t9\tnil\t0\t")


def test_a_load_replays_only_the_opening(tmp_path):
    counting = "local reads, read = 0, io.read function io.read(...) reads = reads + 1 "
    counting += "if reads == 2 then print('second read') end return read(...) end"
    loaded, _ = load_after_edit(tmp_path, counting + GAME)
    assert repeated(loaded)[-1] == ("output", "A yard. > second read\n")


def test_undo_crosses_checkpoints_back_to_the_opening(tmp_path):
    with playing(write(tmp_path, {"main.lua": GAME})) as play:
        play.new_game()
        answers = [output(play.type(move)) for move in MOVES[:4]]
        play.undo(2)
        assert [output(play.type(move)) for move in MOVES[2:4]] == answers[2:]
        play.undo(4)
        assert output(type_all(play, ["Bo", "look"])).startswith("A hal. > Bo\t8\tnewt")


def test_a_save_from_before_the_second_step_becomes_rows(tmp_path):
    with playing(write(tmp_path, {"main.lua": GAME.replace("moonkeep.checkpoint()", "")})) as play:
        play.new_game()
        type_all(play, ["Ann", "go"])
        slot = play.save("here")
        write(tmp_path, {"main.lua": GAME})
        assert texts(play.load(slot), "notice") == []
        assert ("player", "you") in [row[:2] for row in play.rows()]


def test_a_game_that_lost_its_checkpoint_says_so(tmp_path):
    with pytest.raises(SaveError, match=r"untouched.*no longer reaches checkpoint"):
        load_after_edit(tmp_path, GAME.replace("moonkeep.checkpoint()", ""))


def test_a_reference_to_a_table_that_is_no_longer_marked_is_reported(tmp_path):
    edited = GAME.replace('"room", "yard"', '"room", "garden"').split("  io.write(player.room")[0]
    loaded, _ = load_after_edit(tmp_path, edited + "io.read() end", ["Ann", "go"])
    assert "refers to room yard" in texts(loaded, "notice")[0]


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_tables_marked_late_and_persisted_by_hand_come_back(tmp_path, lua):
    source = """require "moonkeep"
    local rooms, state = {}, persistable({ turns = 0 }, "global", "state")
    state:persist()
    while true do
      checkpoint()
      local name = io.read()
      rooms[name] = rooms[name] or persistable({ visits = 0 }, "room", name)
      rooms[name].visits, state.turns = rooms[name].visits + 1, state.turns + 1
      state.persist()
      print(rooms[name].visits, state.turns, io.read())
    end"""
    assert_resumes_after_every_move(write(tmp_path, {"main.lua": source}), "a.b.a.", lua=lua)


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_a_game_that_keeps_its_state_in_globals_can_mark_them_all(tmp_path, lua):
    source = """require "moonkeep"
    score, bag, debug = 0, {}, false
    persistable(_G, "global", "globals")
    function take(item) score, last, bag[#bag + 1] = score + 1, item, item end
    while true do
      checkpoint()
      local before = last
      take(io.read())
      print(score, before, table.concat(bag), debug, next == "a")
      debug, next = not debug, last
    end"""
    assert_resumes_after_every_move(write(tmp_path, {"main.lua": source}), "abc", lua=lua)


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_files_that_stay_open_go_on_from_where_they_were(tmp_path, lua):
    source = """require "moonkeep"
    local log, draw = io.open("log", "w"), io.lines "deck.txt"
    log:write(io.open "deck.txt":read())
    while true do
      checkpoint()
      log:write(io.read(), draw())
      log:flush()
      print(io.open "log":read "*a")
    end"""
    game = write(tmp_path, {"main.lua": source, "deck.txt": "1\n2\n3\n"})
    assert run(game, "abc", lua=lua).endswith("1a1b2c3\n")
    assert_resumes_after_every_move(game, "abc", lua=lua)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("persistable({}, 'hero', 'a')", 'where kind is "room"'),
        ("persistable(nil, 'npc', 'a')", "needs a table"),
        ("persistable({}, 'npc', 'a') persistable({}, 'npc', 'a')", "npc a is already declared"),
        ("persistable({}, 'npc', 'a').plan = { coroutine.create(print) }", r"npc a: plan\[1\] is"),
        (
            "a = persistable({}, 'npc', 'a') for _ = 1, 2 do checkpoint() "
            "a.pet = setmetatable({}, {}) end",
            "pet .* register_class",
        ),
    ],
)
def test_a_porters_mistake_is_named_with_its_line(tmp_path, mistake, message):
    write(tmp_path, {"main.lua": f"require 'moonkeep'\n{mistake} checkpoint()"})
    with pytest.raises(ScriptError, match=f"^main.lua:2: .*{message}"):
        run(tmp_path)


TWO_LOOPS = """require "moonkeep"
local state = persistable({ turns = 0 }, "global", "state")
local function read() checkpoint() return io.read() end
local function loop(name, depth)
  while true do
    local line = READ
    state.turns = state.turns + 1
    print(name, depth, state.turns)
    if line == "in" then loop("fight", depth + 1) elseif line == "out" then return end
  end
end
loop("town", 0)
while true do
  checkpoint()
  print("epilogue", io.read(), state.turns)
end"""


@pytest.mark.parametrize("lua", BOTH_LUAS)
@pytest.mark.parametrize("read", ["read()", "checkpoint() or io.read()"])
def test_a_game_with_checkpoints_in_several_loops_resumes_in_the_right_one(tmp_path, read, lua):
    game = write(tmp_path, {"main.lua": TWO_LOOPS.replace("READ", read)})
    assert_resumes_after_every_move(game, ["in", "a", "out", "out", "b", "c"], lua=lua)
    with playing(game, lua=lua) as play:
        play.new_game()
        type_all(play, ["out", "a", "b"])
        play.undo()
        assert output(play.type("c")) == "epilogue\tc\t1\n"


SHAPESHIFTER = """
require "moonkeep"
local Frog, Prince = { says = "Croak." }, { says = "Hello." }
Frog.__index, Prince.__index = Frog, Prince
local hero = persistable(setmetatable({}, register_class("Frog", Frog)), "player", "hero")
function Frog.__tostring() return "a frog" end
local forms = { frog = Frog, prince = register_class("Prince", Prince), newt = {} }
while true do
  checkpoint()
  local line = io.read()
  print(hero.says, getmetatable(hero) == Frog and tostring(hero))
  setmetatable(hero, forms[line])
end
"""


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_a_marked_table_keeps_the_metatable_that_play_gave_it(tmp_path, lua):
    game, moves = write(tmp_path, {"main.lua": SHAPESHIFTER}), ["prince", "none", "frog", "frog"]
    assert run(game, moves, lua=lua).splitlines() == [
        *("Croak.\ta frog", "Hello.\tfalse", "nil\tfalse", "Croak.\ta frog"),
    ]
    assert_resumes_after_every_move(game, moves, lua=lua)
    with pytest.raises(ScriptError, match="player hero has a metatable that no marked table had"):
        run(game, ["newt"], lua=lua)


PACK = """
require "moonkeep"
local function class(cry)
  local new = { cry = function(self) return cry .. self.health end }
  new.__index = new
  return new
end
local Hero, Wolf, Rat = class "ha", class "howl", class "squeak"
local function make(kind) return setmetatable({ health = 9 }, kind) end
local hero = persistable(make(Hero), "player", "hero")
local foes = persistable({ wolf = make(Wolf) }, "global", "foes")
foes.rat = make(Rat)
local kinds = { twin = Hero, cub = Wolf, pup = Rat }
while true do
  checkpoint()
  local name = io.read()
  foes[name] = foes[name] or make(kinds[name])
  foes[name].health = foes[name].health - 1
  print(foes[name]:cry(), getmetatable(foes[name]) == kinds[name])
end
"""


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_a_metatable_that_the_opening_used_needs_no_name(tmp_path, lua):
    moves = ["wolf", "rat", "cub", "twin", "pup"] * 2
    assert_resumes_after_every_move(write(tmp_path, {"main.lua": PACK}), moves, lua=lua)


@pytest.mark.parametrize("lua", BOTH_LUAS)
def test_such_a_metatable_is_found_when_an_update_gives_it_to_more_tables(tmp_path, lua):
    with playing(write(tmp_path, {"main.lua": PACK}), lua=lua) as play:
        play.new_game()
        play.type("cub")
        slot = play.save("here")
        write(tmp_path, {"main.lua": PACK.replace("{ wolf =", "{ alpha = make(Wolf), wolf =")})
        assert texts(play.load(slot), "notice") == []
        assert output(play.type("cub")) == "howl7\ttrue\n"


def test_a_registered_class_counts_as_marked(tmp_path):
    source = """require "moonkeep"
    local Wolf, Rat = register_class("Wolf", {}), {}
    while true do checkpoint() Wolf.cry = io.read() Rat.cry = Wolf.cry end"""
    with playing(write(tmp_path, {"main.lua": source}), dev=True) as play:
        play.new_game()
        play.type("howl")
        changed = {table["path"]: table["marked"] for table in play.ask(ChangedTables())}
    assert changed == {"Wolf": True, "Rat": False}
