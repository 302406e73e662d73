"""Loads that come while a scene is being set up, animated or renamed."""

import pytest

from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Act
from support import do, playing, printed, rows_of, scripted, started, texts, write

MAIN = 'state = Global "state" { n = 0 } ghost = Npc "ghost" { room = "quay", x = 0, y = 0 } '
RAIN = 'sound("rain.ogg", { loop = true }) '
USE_BELL = 'Thing.get "cell/bell":use()'


def set_up_by(body, kind="Room", name="cell"):
    return f'local bell = Thing "bell" {{}} {kind} "{name}" {{ setup = function() {body} end }}'


def game(folder, *scripts, main="", quay="", **more):
    write(folder, {"assets/rain.ogg": ""})
    return scripted(folder, *scripts, main=MAIN + main, quay=quay, **more)


# In each, something is under way 600 ms after the click.
STORIES = {
    "an eased tween": {"script": 'animate(ghost, { x = 10 }, 2, { ease = "in" }) print "there"'},
    "a read of what a tween set": {
        "script": """animate(ghost, { opacity = 0.5 }, 0.1) local was = ghost.visuals.opacity
        animate(ghost, { opacity = 0 }, 0.1) wait(1) print(was)"""
    },
    "a read of what scenery set": {
        "script": "wait(0.2) local was = ghost.visuals.zoom ghost.visuals = nil wait(1) print(was)",
        "quay": set_up_by(
            "if not ghost.seen then ambient(function() wait(0.1) ghost.visuals = { zoom = 3 }"
            ' start(ghost, "see") end) end',
            name="quay",
        ),
        "main": "function ghost:see() self.seen = true end",
    },
    "a table that fills itself in": {
        "script": "local entry = memo.a wait(1) entry.n = entry.n + 1 print(memo.a.n)",
        "main": "memo = setmetatable({}, { __index = function(t, key)"
        " t[key] = { n = 0 } return t[key] end })",
    },
    "a table that answers its first write": {
        "script": "guard.a = 1 wait(1) print(guard.a)",
        "main": "guard = setmetatable({}, { __newindex = function(t, key, value)"
        " rawset(t, key, value + 1) wait(0.1) end })",
    },
    "a metatable that has changed since": {
        "script": "local was, size = box.a, #box setmetatable(box, nil) wait(1) print(was, size)",
        "main": "box = setmetatable({}, { __index = function() return 1 end,"
        " __len = function() return 2 end })",
    },
    "a walk with next that was left off": {
        "script": "local key = next(list, 1) list[3] = 3 wait(1) print(next(list, key))",
        "main": "list = { 1, 2, x = 4 }",
    },
    "a declared table whose keys have changed": {
        "script": """for key in pairs(set) do key.n = 9 - key.n end wait(1)
        for _, n in pairs(set) do print(n) end""",
        "main": "a, b = { n = 1 }, { n = 2 } set = { [a] = 1, [b] = 2 }",
    },
    "a camera's point in a cutaway": {
        "script": 'camera(10, 20) cutaway("cell", function() wait(1) end)',
        "cell": "",
    },
    "two scripts' cutaways": {
        "script": """start(function() wait(0.2) cutaway("loft", function() wait(9) end) end)
        start(function() cutaway("cell", function() wait(1) wait(9) end) end)""",
        "cell": "",
        "loft": "",
    },
    "a local of a listener": {
        "script": 'player:go "cell" wait(1) player:go "quay"',
        "main": 'local rooms = 0 on("enter", function() rooms = rooms + 1 print(rooms) end)',
        "cell": "",
    },
    "a setup's later writes": {
        "script": 'player:go "cell"',
        "cell": set_up_by("bell.old = true wait(1) state.n = state.n + 1"),
    },
    "a setup's later scenery": {
        "script": 'player:go "cell"',
        "cell": set_up_by('wait(1) ambient(function() wait(2) print "Drip." end)'),
    },
    "a close-up's loop": {"script": 'show "cell"', "cell": set_up_by(RAIN + "wait(1)", "Closeup")},
    "a cutaway's loop": {
        "script": 'cutaway("cell", function() wait(9) end)',
        "cell": set_up_by(RAIN + "wait(1)"),
    },
    "a close-up's function": {
        "script": 'show "cell" state.n = 1 wait(1) ' + USE_BELL,
        "cell": set_up_by("local n = state.n bell.use = function() print(n) end", "Closeup"),
    },
    "a covered cutaway's function": {
        "script": f"""cutaway("cell", function()
          cutaway("loft", function() wait(1) end) {USE_BELL}
        end)""",
        "cell": set_up_by('bell.use = function() print "Ding." end'),
        "loft": "",
    },
}


def after_600_ms(folder, script, **more):
    play = started(game(folder, script, **more), screenshots=False)
    play.send(Act("use", "thing:1"))
    play.send(Advance(ms=600))
    return play


@pytest.mark.parametrize("story", STORIES)
def test_play_after_a_load_equals_unbroken_play(tmp_path, story):
    with after_600_ms(tmp_path, **STORIES[story]) as play:

        def future():
            return play.view(), printed(play.send(Advance(ms=4000))), play.view(), rows_of(play)

        slot, unbroken = play.save("here"), future()
        play.load(slot)
        assert future() == unbroken


def load_edited(play, folder, *edits, renames=""):
    """Saves, replaces each old text with the new, and loads. Returns the new game."""
    slot = play.save("old")
    for file in list(folder.rglob("*.lua")):
        text, name = file.read_text(), file.name
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            text, name = text.replace(old, new), name.replace(old, new)
        file.unlink()
        file.with_name(name).write_text(text)
    if renames:
        with (folder / "main.lua").open("a") as main, (folder / "game.toml").open("a") as manifest:
            main.write(f"\nmigrate(1, function(save) {renames} end)")
            manifest.write("save_version = 1\n")
    edited = playing(folder, play.store, screenshots=False)
    assert not texts(edited.load(slot), "notice")
    edited.store = type(play.store)(None, "test")
    return edited


def test_an_edit_does_not_make_a_waiting_setup_count_twice(tmp_path):
    cell = set_up_by("wait(1) state.n = state.n + 1")
    with (
        after_600_ms(tmp_path, 'player:go "cell"', cell=cell) as old,
        load_edited(old, tmp_path, "state =", "-- Edited.\nstate =") as play,
    ):
        play.resume()
        assert rows_of(play)["global state"] == {"n": 1}


@pytest.mark.parametrize("kind", ["Room", "Closeup", "Overlay", "cutaway"])
def test_an_edited_setup_reaches_a_save_but_takes_back_no_play(tmp_path, kind):
    opening = {"Room": 'player:go "cell"', "cutaway": 'cutaway("cell", function() %s wait(9) end)'}
    change = 'Thing.get "cell/bell".note = "Rung."'
    script = opening.get(kind, 'show "cell"')
    script = script % change if "%" in script else f"{script} {change}"
    cell = set_up_by('bell.look, bell.note = "Old.", "Old."', kind.replace("cutaway", "Room"))
    with (
        after_600_ms(tmp_path, script, cell=cell) as old,
        load_edited(old, tmp_path, "Old.", "New.") as play,
    ):
        assert rows_of(play)["thing cell/bell"] == {"look": "New.", "note": "Rung."}


def test_an_overlay_that_has_become_a_room_takes_its_scenery_along(tmp_path):
    cell = set_up_by('ambient(function() wait(1) print "Drip." end)', "Overlay")
    with (
        after_600_ms(tmp_path, 'show "cell"', cell=cell) as old,
        load_edited(old, tmp_path, "Overlay", "Room") as play,
    ):
        assert printed(play.send(Advance(ms=3000))) == []


# What `setup` asks, and a script that then changes the answer.
QUESTIONS = {
    "#self:things()": 'player:pick_up "bell"',
    "#self:npcs()": 'ghost:go "cell"',
    "Player.current().name": "lee:take_control()",
    'profile.get "won" or 0': 'profile.set("won", 1)',
    "os.time()": "",
    "os.clock()": "",
    "#bag": "table.insert(bag, 1)",
    "sum(bag)": "bag.old, bag.new = nil, 5",
    "tostring(next(bag))": "bag.old = nil",
    "#crew": "table.insert(crew, {})",
    "crew[1].age": "table.remove(crew, 1)",
    "crew and crew[1].age or 0": "crew = nil",
    "crew[1].age + 2": "crew = { { age = 9 } }",
    "ghost.mood == CALM and 1 or 2": "ghost.mood = CROSS",
    "bag.old + sum(many)": "many[300] = 7",
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_load_gives_setup_the_answers_that_it_had(tmp_path, question):
    main = """player = Player "ines" { room = "quay" } lee = Player "lee" { room = "quay" }
    bag, crew, many = { old = 2 }, { { age = 1 }, { age = 5 } }, {}
    CALM, CROSS = {}, {} ghost.mood = CALM
    for n = 1, 300 do many[n] = n end
    function sum(t) local n = 0 for _, v in pairs(t) do n = n + v end return n end"""
    quay = f"""Thing "bell" {{}} Room "quay" {{ setup = function(self)
      local answer = {question}
      state.answer, state.tell = answer, function() print(answer) end
    end }}"""
    script = QUESTIONS[question] + " wait(2) state.tell()"
    with after_600_ms(tmp_path, script, main=main, quay=quay, cell="") as old:
        old.send(Advance(ms=1000))
        answer = rows_of(old)["global state"]["answer"]
        with load_edited(old, tmp_path, "state =", "-- Edited.\nstate =") as play:
            assert rows_of(play)["global state"]["answer"] == answer
            assert printed(play.resume()) == [str(answer)]


@pytest.mark.parametrize(
    "main",
    [
        "ghost.visuals = { zoom = 2, parallax = { 1, 2 }, opacity = 0.9 }",
        "GLOW = { zoom = 2, parallax = { 1, 2 }, opacity = 0.9 } ghost.visuals = GLOW",
        'local T = Npc.template "t" { visuals = { zoom = 2, parallax = { 1, 2 }, opacity = 0.9 } }'
        ' function arrive() ghost = T:spawn { room = "quay" } end',
    ],
    ids=["own", "constant", "spawn"],
)
def test_an_update_reaches_the_visuals_that_no_tween_changed(tmp_path, main):
    script = """if arrive then arrive() end animate(ghost, { opacity = 0.5 }, 0.1) wait(2)
    local v = ghost.visuals print(v.opacity, v.zoom, v.parallax[2], v.rotation)"""
    edits = "zoom = 2", "rotation = 4", "{ 1, 2 }", "{ 1, 3 }", "0.9", "0.8"
    with (
        after_600_ms(tmp_path, script, main=main + " arrive = arrive or false") as old,
        load_edited(old, tmp_path, *edits) as play,
    ):
        assert printed(play.resume())[0].split() == ["0.5", "nil", "3", "4"]


KEYS = """local a, b, c = { n = 1 }, { n = 2 }, { n = 3 } state.keys = { a, b, c }
state.one, state.two = { [c] = 1 }, { [b] = 1 } wait(0.1)
state.one[a], state.two[c], state[c] = 1, 1, 1 wait(0.1)
state.one[b], state.two[a], state[a] = 1, 1, 1"""
SHOW = """function first() end
function show_keys(t) local text = ""
for key in pairs(t) do text = text .. (type(key) == "table" and key.n or "") end print(text) end"""


@pytest.mark.parametrize(
    "then",
    [
        "wait(1) show_keys(state.one) show_keys(state.two) show_keys(state)",
        "wait(1) show_keys { [a] = 1, [b] = 1, [c] = 1 }",
        "state.one[c] = nil wait(1) state.one[c] = 1 show_keys(state.one)",
        "for key in pairs { [a] = 1, [b] = 1 } do print(key.n) key.n = 9 wait(1) end",
        """wait(1) state.set, state.list = {}, {} wait(0.1)
        for n = 1, 8 do state.list[n] = {} state.set[state.list[n]] = true end wait(0.1)
        for n, key in ipairs(state.list) do key.n = n end show_keys(state.set)""",
        """state.set = { [show_keys] = 1 } wait(0.1) state.set[first] = 2 wait(1)
        for _, n in pairs(state.set) do print(n) end""",
    ],
)
def test_a_load_keeps_the_order_of_keys_that_are_objects(tmp_path, then):
    with after_600_ms(tmp_path, f"{KEYS} {then}", main=SHOW) as play:
        slot, unbroken = play.save("here"), printed(play.resume())
        play.load(slot)
        assert printed(play.resume()) == unbroken != []


RENAME_QUAY = {"renames": 'save:rename("room", "quay", "pier")'}


def test_a_renamed_room_keeps_its_loops_and_what_play_did_there(tmp_path):
    quay = set_up_by('ghost.room = "quay" sound("rain.ogg", { loop = true })', name="quay")
    write(tmp_path, {"assets/fire.ogg": ""})
    script = """stop_sound "rain.ogg" sound("fire.ogg", { loop = true })
    ghost:start_following(player) wait(0.1) ghost:go "cell" """
    with (
        after_600_ms(tmp_path, script, quay=quay, cell="") as old,
        load_edited(old, tmp_path, "quay", "pier", **RENAME_QUAY) as play,
    ):
        do(play, "look")
        assert [track["file"] for track in play.view()["tracks"]] == ["fire.ogg"]
        assert rows_of(play)["npc ghost"]["room"] == "cell"
        assert "quay" not in str(rows_of(play))


def test_a_rename_does_not_refill_a_list_that_setup_made(tmp_path):
    quay = set_up_by("state.stock = { bell }", name="quay")
    renames = 'save:rename("thing", "bell", "gong")'
    with (
        after_600_ms(tmp_path, "table.remove(state.stock)", quay=quay) as old,
        load_edited(old, tmp_path, "bell", "gong", renames=renames) as play,
    ):
        assert not rows_of(play)["global state"]["stock"]


def test_a_renamed_room_still_declares_its_globals(tmp_path):
    folder = game(
        tmp_path, 'player:go "cell"', "print(tide())", quay="function tide() return 3 end", cell=""
    )
    with started(folder) as old:
        do(old, "use 1")
        with load_edited(old, tmp_path, "quay", "pier", **RENAME_QUAY) as play:
            assert printed(do(play, "use 2")) == ["3"]


@pytest.mark.parametrize("move", ["ghost:walk_to(60, 0)", "animate(ghost, { x = 60 }, 1)"])
def test_a_renamed_actor_goes_on_from_where_scenery_had_moved_it(tmp_path, move):
    quay = set_up_by(f"ambient(function() {move} end)", name="quay")
    renames = 'save:rename("npc", "ghost", "wraith")'
    with (
        after_600_ms(tmp_path, "", quay=quay) as old,
        load_edited(old, tmp_path, "ghost", "wraith", renames=renames) as play,
    ):
        assert rows_of(play)["npc wraith"]["x"] == 36


def test_a_script_remembers_not_having_had_a_renamed_thing(tmp_path):
    script = """if player:has "lamp" then wait(1) print "Had it." else
      player:pick_up "lamp" wait(1) print "Got it." end"""
    renames = 'save:rename("thing", "lamp", "lantern")'
    with (
        after_600_ms(tmp_path, script, quay='Thing "lamp" {}') as old,
        load_edited(old, tmp_path, "lamp", "lantern", renames=renames) as play,
    ):
        assert printed(play.resume()) == ["Got it."]
