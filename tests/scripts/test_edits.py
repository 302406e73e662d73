"""A load after an edit never changes what has happened, and scripts go on where they can."""

import pytest

from moonkeep.core.errors import SaveError, ScriptError
from support import do, kit_game, playing, reload, rows_of, said, same_rows, started, texts, write

STATE = 'state = Global "state" { coins = 10 }'
MARKET = """
Thing "lever" { use = function() start(function() wait(3600) say "Boom." end) end }
Thing "stall" { use = function()
  if state.coins >= 8 then state.coins, state.sword = state.coins - 8, true end
end }
Thing "sign" { use = function() say "Shop." end }
Thing "purse" { use = function() say(state.coins .. " " .. tostring(state.sword)) end }
"""


def after_edit(folder, room, commands, *edits, main=STATE):
    """Plays, saves, edits the game's files and loads. Returns the game, and what the load told."""
    with started(kit_game(folder, main, quay=room)) as play:
        do(play, *commands)
        slot, before = play.save("old"), rows_of(play)
        for file in (folder / "main.lua", folder / "rooms/quay.lua"):
            text = file.read_text()
            for old, new in zip(edits[::2], edits[1::2], strict=True):
                text = text.replace(old, new)
            file.write_text(text)
        edited = playing(folder, play.store)
        events = edited.load(slot)
        edited.store = type(play.store)(None, "test")
    edited.unchanged = rows_of(edited) == before
    return edited, events


def lever(body):
    return f'Thing "lever" {{ use = function() {body} end }}'


def test_a_new_price_takes_back_no_purchase(tmp_path):
    play, events = after_edit(tmp_path, MARKET, ["use lever", "use stall", "use purse"], "8", "12")
    assert play.unchanged and not texts(events, "notice")
    assert said(do(play, "use purse", "/wait 3600")) == ["2 true", "Boom."]


def test_a_script_sleeps_through_an_edit_of_another(tmp_path):
    edit = ('say "Shop."', 'say "Shop." say "Open."')
    play, events = after_edit(tmp_path, MARKET, ["use lever", "use sign", "use purse"], *edit)
    assert (texts(events, "notice"), said(do(play, "/wait 3600"))) == ([], ["Boom."])


def test_a_script_keeps_the_constants_that_it_read(tmp_path):
    room = "local PRICE = 8\n" + lever(
        'if state.coins >= PRICE then start(function() wait(600) say "Delivered." end) end'
    )
    play, _ = after_edit(tmp_path, room, ["use lever"], "PRICE = 8", "PRICE = 12")
    assert said(do(play, "/wait 600")) == ["Delivered."]


SPEECH = lever('say "One." state.coins = 1 say "Two." state.sword = true say "Three."')


@pytest.mark.parametrize(
    ("old", "new", "rest"),
    [
        ('"Two."', '"Deux."', ["Deux.", "Three."]),
        ('say "One."', 'say "Zero." wait(1) state.added = true say "One."', ["Two.", "Three."]),
        ('say "One."', "", ["Two.", "Three."]),
        ('say "Two."', 'state.added = true say "Deux."', ["Deux.", "Three."]),
        ('say "Two."', 'say "Extra words." say "Two!"', ["Two!", "Three."]),
        ('say "One."', 'if state.coins == 1 then return end say "One."', ["Two.", "Three."]),
        ('say "Three."', 'say "Three." say "Four."', ["Two.", "Three.", "Four."]),
    ],
)
def test_a_command_goes_on_at_the_action_under_way(tmp_path, old, new, rest):
    play, events = after_edit(tmp_path, SPEECH, ["/step 2", "use lever"], old, new)
    assert play.unchanged and not texts(events, "notice")
    assert texts(reload(play), "line") == rest
    assert rows_of(play)["global state"] == {"coins": 1, "sword": True}


@pytest.mark.parametrize("step", [1, 2, 3])
def test_reworded_lines_are_not_taken_for_others_that_share_a_word(tmp_path, step):
    old = ["Here you are.", "Thank you.", "I see.", "Go on."]
    new = ["I say.", "Ta.", "Off you go.", "I am done."]
    body = " state.coins = state.coins - 1 ".join(f'say "{line}"' for line in old)
    edits = [line for pair in zip(old, new, strict=True) for line in pair]
    play, events = after_edit(tmp_path, lever(body), [f"/step {step}", "use lever"], *edits)
    assert play.unchanged and not texts(events, "notice")
    assert texts(reload(play), "line") == new[step - 1 :]
    assert rows_of(play)["global state"] == {"coins": 7}


def test_cut_lines_do_not_push_a_loop_into_its_next_lap(tmp_path):
    body = """start(function() for lap = 1, 9 do
      say "Cut." say "Cut."
      wait(600)
      state.coins = lap
      say "One." say "Two."
    end end)"""
    play, _ = after_edit(tmp_path, lever(body), ["use lever"], 'say "Cut." say "Cut."', "")
    assert said(do(play, "/wait 610")) == ["One.", "Two."]
    assert rows_of(play)["global state"] == {"coins": 1}


def test_a_cut_line_is_not_taken_for_the_next_with_what_lies_between_undone(tmp_path):
    play, events = after_edit(tmp_path, SPEECH, ["/step 2", "use lever"], 'say "Two."', "")
    assert "start of that turn" in texts(events, "notice")[0]
    assert "global state" not in rows_of(play)


def test_a_background_script_goes_on_after_its_last_action_that_is_left(tmp_path):
    body = """start(function()
      say "Tick."
      if not state.paid then state.paid, state.coins = true, state.coins - 3 end
      wait(600)
      state.coins = state.coins * 2
      say(state.coins)
    end)"""
    play, events = after_edit(tmp_path, lever(body), ["use lever"], "wait(600)", "")
    assert play.unchanged and not texts(events, "notice")
    assert said(reload(play) + do(play, "/wait 10")) == ["14"]


def test_each_started_function_is_found_again_among_new_ones(tmp_path):
    body = """local word = "kept"
      start(function() wait(600) say("First " .. word) end)
      start(function() wait(700) say("Second " .. word) end)"""
    added = 'start(function() wait(5) say "New." end)\nlocal word'
    play, _ = after_edit(tmp_path, lever(body), ["use lever"], "local word", added)
    assert said(do(play, "/wait 700")) == ["First kept", "Second kept"]


def test_a_loop_keeps_its_count_through_an_edit(tmp_path):
    body = """start(function()
      local laps = 0
      while true do
        wait(100)
        laps = laps + 1
        say("Lap " .. laps)
      end
    end)"""
    edit = ('say("Lap " .. laps)', 'say "Phew." say("Lap " .. laps)')
    play, _ = after_edit(tmp_path, lever(body), ["use lever", "/wait 5000"], *edit)
    assert said(reload(play) + do(play, "/wait 100")) == ["Phew.", "Lap 50"]


LOOPS = {
    "counter": "local n = 0 while true do wait(1) n = n + 1 state.n = n end",
    "same calls": "while true do wait(1) wait(1) state.n = math.random(9) end",
    "numeric for": "for n = 1, math.huge do wait(1) state.n = n end",
    "own table": "local t = { n = 0 } while true do t.n = t.n + 1 wait(1) state.n = t.n end",
    "pairs": "while true do for k in pairs { a = 1, b = 2 } do wait(1) state.n = k end end",
    "together": "local n = 0 while true do together(function() wait(1) n = n + 1 end) end",
    "cutscene": "while true do state.n = 1 pcall(function() wait(1) end) end",
    "tail call": "local function go(n) wait(1) state.n = n return go(n + 1) end\ngo(1)\n",
    "restart": "local function go(n) start(function() wait(1) state.n = n go(n + 1) end) end go(1)",
    "diary": "while true do wait(1) state.n = { at = math.random(99) } end",
}


@pytest.mark.parametrize("loop", LOOPS.values(), ids=LOOPS)
def test_the_record_of_a_loop_stops_growing(tmp_path, loop):
    game = kit_game(tmp_path, STATE, quay=lever(f"start(function() {loop} end)"))
    with started(game) as unbroken, started(game) as play:
        sizes = []
        for line in ("use lever", "/wait 40", "/wait 401", "/wait 7"):
            do(unbroken, line), do(play, line), reload(play)
            assert same_rows(play, unbroken)
            sizes.append(sum(len(row.data) for row in play.rows()))
        assert sizes[2] < 1.3 * sizes[1]


CHEST = """
local chest = Thing "chest" { open = true, use = function(self) self.open = true end }
Room "quay" { visits = 0, setup = function(self)
  chest.open, self.visits = false, self.visits + 1
  chest.look = state.coins == 10 and "Rich." or "Poor."
  music "night.wav"
end }
Thing "stall" { use = function() state.coins = 0 end }
"""


def test_an_edit_lets_setup_write_only_what_it_now_writes_otherwise(tmp_path):
    write(tmp_path, {"assets/night.wav": b"", "assets/nacht.wav": b""})
    commands = ["use chest", "use stall"]
    play, _ = after_edit(tmp_path, CHEST, commands, "state =", "-- A comment\nstate =")
    assert play.unchanged
    play, _ = after_edit(tmp_path, CHEST, commands, "night", "nacht", "Rich.", "Wealthy.")
    rows = rows_of(play)
    assert rows["engine stage"]["music"] == "nacht.wav"
    assert (rows["thing quay/chest"], rows["room quay"]) == ({"look": "Wealthy."}, {"visits": 1})


def test_a_flag_of_setup_does_not_keep_a_load_from_starting_the_scenery(tmp_path):
    room = """local begun = false
    Room "quay" { setup = function()
      if not begun then begun = true ambient(function() wait(5) say "Caw." end) end
    end }"""
    with started(kit_game(tmp_path, quay=room)) as play:
        assert said(reload(play) + do(play, "/wait 6")) == ["Caw."]


def test_a_script_outlives_the_function_of_setup_that_began_it(tmp_path):
    room = """local lever = Thing "lever" {} Thing "door" { exit = "attic" }
    Room "quay" { setup = function()
      if state.pulled then return end
      lever.use = function() state.pulled = true start(function() wait(900) say "Boom." end) end
    end }"""
    with started(kit_game(tmp_path, STATE, quay=room, attic="")) as play:
        reload(play), do(play, "use lever", "go door"), reload(play)
        assert said(do(play, "/wait 900")) == ["Boom."]


def test_a_function_that_a_script_left_in_a_field_still_reaches_its_locals(tmp_path):
    room = 'local bell = Thing "bell" {}' + lever("""local rung = false
      bell.use = function() rung = true end
      start(function() repeat wait(1000) until rung say "Heard." end)""")
    with started(kit_game(tmp_path, quay=room)) as play:
        do(play, "use lever"), reload(play), do(play, "use bell"), reload(play)
        assert said(do(play, "/wait 1000")) == ["Heard."]


@pytest.mark.parametrize("begin", ['after(100, self, "ring")', "start(function() %s end)"])
def test_the_player_can_go_on_without_a_script_that_fails(tmp_path, begin):
    begin = begin.replace("%s", "wait(100) self:ring()")
    room = f'Thing "bell" {{ use = function(self) {begin} end, ring = function() error "x" end }}'
    with started(kit_game(tmp_path, quay=room)) as play:
        with pytest.raises(ScriptError):
            do(play, "use bell", "/wait 200")
        events = do(play, "/undo", "/wait 200", "look bell")
        assert "goes on without a script: rooms/quay.lua:1: x" in texts(events, "notice")[-1]
        assert said(events) == ["Nothing special about it."]


def test_undo_cannot_enter_a_stretch_with_no_saving(tmp_path):
    room = lever("allow_saving(false) state.roll = math.random(6)") + (
        'Thing "bell" { use = function() allow_saving(true) end }'
    )
    with started(kit_game(tmp_path, STATE, quay=room)) as play:
        for line in ("use lever", "use bell"):
            do(play, line)
            with pytest.raises(SaveError):
                play.undo()
        do(play, "look bell"), play.undo()
        assert "roll" in rows_of(play)["global state"]


@pytest.mark.parametrize("seconds", [5000, 5030, 5060])
@pytest.mark.parametrize("cut", ['fade("out", 30)', 'player:play "nod" wait(29.5)'])
def test_a_loop_keeps_its_count_when_an_action_is_cut(tmp_path, cut, seconds):
    body = f"""start(function()
      local laps = 0
      for lap = 1, 60 do
        say "Off."
        laps = laps + 1
        {cut}
        lee:walk_to(lap % 2 * 4000, 0)
      end
      state.laps = laps
    end)"""
    main = STATE + ' lee = Npc "lee" { x = 0, y = 0 }'
    commands = ["use lever", f"/wait {seconds}"]
    play, events = after_edit(tmp_path, lever(body), commands, cut, "", main=main)
    assert not texts(events, "notice")
    reload(play), do(play, "/wait 100"), reload(play), do(play, "/wait 9000")
    assert rows_of(play)["global state"] == {"laps": 60}


def test_a_script_goes_on_though_the_one_that_started_it_no_longer_would(tmp_path):
    body = """local parcel, left = { "hat", 2.5 }, 2
      if state.coins >= 8 then
        start(function() wait(600) left = left - 1 say(parcel[1] .. " " .. left) end)
      else
        start(function() wait(600) say "Refused." end)
      end"""
    play, events = after_edit(tmp_path, lever(body), ["use lever"], ">= 8", ">= 12")
    assert play.unchanged and not texts(events, "notice")
    assert said(reload(play) + do(play, "/wait 600")) == ["hat 1"]


def test_a_script_that_computes_much_keeps_a_short_record(tmp_path):
    body = "for _ = 1, 150000 do state.coins = state.coins + 1 end local n = state.coins"
    room = lever(body + ' say "Done." say(n)')
    with started(kit_game(tmp_path, STATE, quay=room)) as play:
        do(play, "/step 1", "use lever")
        assert max(len(row.data) for row in play.rows()) < 10_000
        assert said(reload(play)) == ["150010"]


def test_a_command_that_reads_too_much_for_a_record_goes_back_a_turn(tmp_path):
    room = lever('for _ = 1, 110000 do math.random() end state.coins = 0 say "A." say "B."')
    with started(kit_game(tmp_path, STATE, quay=room)) as play:
        do(play, "/step 1", "use lever")
        assert texts(reload(play), "notice")
        assert "global state" not in rows_of(play)


def test_a_script_stays_in_the_closure_that_it_called(tmp_path):
    room = """Thing "door" { exit = "%s" } Room "%s" { setup = function(self)
      local name = self.name
      state.greet = function() wait(600) say(name) end
    end }"""
    quay = room % ("attic", "quay") + lever("start(function() state.greet() end)")
    with started(kit_game(tmp_path, STATE, quay=quay, attic=room % ("quay", "attic"))) as play:
        do(play, "use lever", "go door"), reload(play)
        assert said(do(play, "/wait 600")) == ["quay"]


def test_a_reworded_prompt_is_asked_in_its_new_words(tmp_path):
    room = 'Thing "sphinx" { use = function() say(ask "Nmae?") end }'
    play, _ = after_edit(tmp_path, room, ["use sphinx"], "Nmae?", "Name?")
    with play:
        assert play.view()["prompt"] == "Name?"
        assert said(do(play, "Ada")) == ["Ada"]


def test_a_cutaway_goes_with_the_script_that_an_edit_drops(tmp_path):
    main = STATE + ' Room "cellar" {} function state:meanwhile() cutaway("cellar", ask) end'
    room = 'Thing "bell" { use = function() after(1, state, "meanwhile") end }'
    edit = 'cutaway("cellar", ask)', ""
    play, _ = after_edit(tmp_path, room, ["use bell", "/wait 1"], *edit, main=main)
    with play:
        assert play.view()["room"]["name"] == "quay"
