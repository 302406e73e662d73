import json

import pytest

from moonkeep.core.errors import ScriptError
from support import do, kit_game, printed, reload, rows_of, said, scripted, started, texts

STATE = 'state = Global "state" { coins = 3, lamp = "dark", bag = { "rope" } }'


def after_a_load(folder, change, question, main=STATE, **rooms):
    with started(scripted(folder, change, f"print({question})", main=main, **rooms)) as play:
        do(play, "use 1")
        reload(play)
        return printed(do(play, "use 2"))[0].split("\t")


def row_after(folder, change, main=STATE):
    with started(scripted(folder, change, main=main)) as play:
        do(play, "use 1")
        return next((row.data for row in play.rows() if row.kind == "global"), None)


@pytest.mark.parametrize(
    ("change", "row"),
    [
        ("local _ = state.coins + #state.bag", None),
        ("state.coins = 3", None),
        ("state:persist()", "{}"),
        ("state.persist()", "{}"),
        ("state.z, state.coins = { b = 1, a = { true } }, 4", '{"coins":4,"z":{"a":[true],"b":1}}'),
        ("state.coins = 3.0", '{"coins":3.0}'),
        ("state.lamp = nil", '{"lamp":null}'),
        ('table.insert(state.bag, "é")', '{"bag":["rope","é"]}'),
        ("state.far = { [1000000] = true }", '{"far":{"$entries":[[1000000,true]]}}'),
        ("state.n = 0/0", '{"n":{"$float":"nan"}}'),
        ('state.b = "\\255"', '{"b":{"$bytes":"ff"}}'),
        ('state["$x"] = 1', '{"$$x":1}'),
        ("state.who = player", '{"who":{"$player":"ines"}}'),
        ("state.a = {} state.b = state.a", '{"$tables":[{}],"a":{"$ref":1},"b":{"$ref":1}}'),
        ("state.coins, state.f = 1, function() end", '{"coins":1}'),
    ],
)
def test_a_row_is_readable_json_of_what_differs_from_the_template(tmp_path, change, row):
    assert row_after(tmp_path, change) == row


def test_persist_comes_from_the_metatable(tmp_path):
    question = 'rawget(own, "persist"), type(own.persist), type(getmetatable(own)), own:hello()'
    main = """
    local Class = { hello = function(self) return "hello " .. self.n end }
    own = persistable(setmetatable({ n = 1 }, { __index = Class }), "npc", "own")
    """
    answer = after_a_load(tmp_path, "own.n = 2", question, main)
    assert answer == ["nil", "function", "table", "hello 2"]


def test_the_players_place_is_always_in_its_row(tmp_path):
    main = 'player = Player "ines" { room = "quay", x = 1, y = 2, facing = "east", coins = 3 }'
    with started(kit_game(tmp_path, main)) as play:
        assert rows_of(play)["player ines"] == {"room": "quay", "x": 1, "y": 2, "facing": "east"}


def test_a_raptor_still_knows_whom_it_is_eating(tmp_path):
    main = 'Raptor = Npc.template "raptor" { hunger = 9 } Goat = Npc.template "goat" {}'
    change = 'Raptor:spawn { room = "quay", eating = Goat:spawn { room = "quay", legs = 3 } }'
    question = """(function(goat, raptor) return raptor.eating == goat, goat.legs, raptor.hunger
    end)(table.unpack(Room.get("quay"):npcs()))"""
    assert after_a_load(tmp_path, change, question, main) == ["true", "3", "9"]


def test_a_felled_tree_stays_felled_and_its_logs_lie_where_they_fell(tmp_path):
    quay = """
    Thing "tree" { use = function(self)
      for n = 1, 2 do Log:spawn { room = "quay", x = n * 10, y = 5, from = self } end
      self:remove()
    end }
    """
    main = (
        'Log = Thing.template "log" { look = function(self) say(tostring(self.from.removed)) end }'
    )
    with started(kit_game(tmp_path, main, quay=quay)) as play:
        do(play, "use tree")
        reload(play)
        figures = play.view()["figures"][:-1]
        assert [(figure["label"], figure["x"]) for figure in figures] == [("log", 10), ("log", 20)]
        assert said(do(play, "look log")) == ["true"]


def test_a_reference_loads_its_room_only_when_touched(tmp_path):
    far = 'print "far runs" Thing "key" { teeth = 5 }'
    change = 'state.key = Thing.get "far/key" state.key.teeth = 6'
    game = scripted(tmp_path, change, "print(state.key.teeth)", main=STATE, quay="", far=far)
    with started(game) as play:
        assert printed(do(play, "use 1")) == ["far runs"]
        assert printed(reload(play)) == []
        assert printed(do(play, "use 2")) == ["far runs", "6"]


def test_an_npc_is_found_in_the_room_that_its_field_names(tmp_path):
    main, change = 'lee = Npc "lee" { room = "quay" }', 'lee.room = "far"'
    question = '#Room.get("quay"):npcs(), Room.get("far"):npcs()[1] == lee'
    assert after_a_load(tmp_path, change, question, main, quay="", far="") == ["0", "true"]


def test_a_write_through_a_local_into_a_room_that_was_left_is_saved(tmp_path):
    quay = """
    local chest = Thing "chest" { inside = { gold = { 1 } } }
    local gold = chest.inside.gold
    function chest.add() gold[1] = gold[1] + 1 end
    """
    add = 'Thing.get("quay/chest").add()'
    scripts = ('player:go "far"', add, 'print(Thing.get("quay/chest").inside.gold[1])')
    with started(scripted(tmp_path, *scripts, quay=quay, far="")) as play:
        do(play, "use 1", "look", "use 2")
        reload(play)
        do(play, "use 2")
        reload(play)
        assert printed(do(play, "use 3")) == ["3"]


def test_a_template_function_is_saved_as_its_place(tmp_path):
    main = """state = Global "state" { moods = { calm = function() return "zzz" end } }"""
    change = "player.mood = state.moods.calm"
    assert after_a_load(tmp_path, change, "player.mood()", main) == ["zzz"]


def test_transient_fields_are_left_out(tmp_path):
    main = 'state = Global "state" { transient = { "cache" }, n = 1 }'
    change = "state.cache, state.n = coroutine.create(print), 2"
    assert after_a_load(tmp_path, change, "state.cache, state.n", main) == ["nil", "2"]


@pytest.mark.parametrize(
    ("value", "complaint"),
    [("coroutine.create(print)", "is a coroutine"), ("setmetatable({}, {})", "register_class")],
)
def test_what_cannot_be_saved_is_named_by_its_path(tmp_path, value, complaint):
    change = f'Npc.get("lee").plan = {{ steps = {{ 1, {value} }} }}'
    with started(scripted(tmp_path, change, main='Npc "lee" {}')) as play:
        before = play.rows()
        with pytest.raises(
            ScriptError, match=rf"^main.lua:1: npc lee: plan\.steps\[2\] .*{complaint}"
        ):
            do(play, "use 1")
        play.undo()
        assert play.rows() == before


def test_the_raw_bridge_keeps_the_json_as_given(tmp_path):
    text = '{ "b": 1,  "a": [1, 2] }'
    scripts = (
        f"luaController.persist_room('cave', '{text}')",
        "print(json.decode(luaController.fetch_room 'cave').a[2], luaController.fetch_npc 'no')",
        "luaController.persist_player('ines', '{}')",
    )
    with started(scripted(tmp_path, *scripts)) as play:
        do(play, "use 1")
        reload(play)
        assert ("room", "cave", text) in play.rows()
        assert printed(do(play, "use 2")) == ["2\tnil"]
        with pytest.raises(ScriptError, match="player ines is an entity"):
            do(play, "use 3")


def test_json_encode_gives_plain_json_for_plain_data(tmp_path):
    script = 'print(json.encode { list = { 1, 2.5, "x" }, yes = true })'
    with started(scripted(tmp_path, script)) as play:
        assert json.loads(printed(do(play, "use 1"))[0]) == {"list": [1, 2.5, "x"], "yes": True}


def test_setup_runs_after_a_load_but_does_not_count_twice(tmp_path):
    quay = """
    local quay = Room "quay" { setups = 0, enters = 0 }
    local bell = Thing "bell" {}
    function quay:setup()
      self.setups = self.setups + 1
      Gull:spawn { room = "quay" }
      start(function() self.started = (self.started or 0) + 1 end)
      bell.use = function() say(("%d %d %d"):format(self.setups, self.enters, #self:npcs())) end
    end
    function quay:enter() self.enters = self.enters + 1 end
    """
    with started(kit_game(tmp_path, 'Gull = Npc.template "gull" {}', quay=quay)) as play:
        before = play.rows()
        reload(play)
        assert play.rows() == before
        assert said(do(play, "use bell")) == ["1 1 1"]


def test_what_another_rooms_file_declares_is_found_after_a_load(tmp_path):
    far = 'persistable({ n = 1 }, "global", "tally")'
    change, question = 'Global.get("tally").n = 2', 'Global.get("tally").n'
    assert after_a_load(tmp_path, change, question, quay="", far=far) == ["2"]


def test_a_function_of_a_plain_table_in_another_rooms_file_is_found_after_a_load(tmp_path):
    far = 'persistable({ add = function() return 2 end }, "global", "tally")'
    change = 'state.add = Global.get("tally").add'
    assert after_a_load(tmp_path, change, "state.add()", quay="", far=far) == ["2"]


def test_a_raw_row_that_main_stores_is_only_a_first_value(tmp_path):
    store = "luaController.persist_global('n', '%d')"
    assert after_a_load(tmp_path, store % 2, "luaController.fetch_global 'n'", store % 1) == ["2"]


def test_a_spawn_is_found_in_the_room_that_its_template_names(tmp_path):
    main = 'Gull = Npc.template "gull" { room = "quay" }'
    assert after_a_load(tmp_path, "Gull:spawn {}", '#Room.get("quay"):npcs()', main) == ["1"]


SWORD = "Sword = {} Sword.__index = Sword function Sword.hit() return 3 end "
REGISTERED = SWORD + 'register_class("Sword", Sword) '
STRICT = """
local strict = { __index = function(_, key) error(key) end, __newindex = function() error() end }
own = persistable(setmetatable({}, strict), "npc", "own")
"""


@pytest.mark.parametrize(
    ("main", "far", "change", "question", "answer"),
    [
        (
            REGISTERED + 'smith = Npc "smith" { makes = Sword }',
            "",
            "player.blade = setmetatable({ class = Sword }, smith.makes)",
            "player.blade:hit(), player.blade.class == Sword",
            ["3", "true"],
        ),
        (
            SWORD + 'Npc "smith" { makes = Sword }',
            "",
            "",
            "setmetatable({}, Sword):hit()",
            ["3"],
        ),
        (
            "",
            REGISTERED,
            'Room.get("far") player.blade = setmetatable({}, Sword)',
            "player.blade:hit()",
            ["3"],
        ),
        (STRICT, "", 'rawset(own, "n", 1)', "own.n", ["1"]),
        (
            'early = Global.get "own" own = persistable({ n = 1 }, "global", "own")',
            "",
            "early.n = 2",
            "own.n, early.n",
            ["2", "2"],
        ),
        (
            'state = Global "state" {}',
            "",
            'state.a = { 1 } player.a = state.a state:persist() profile.set("a", state.a)',
            'json.encode(player.a), profile.get("a") == state.a',
            ["[1]", "false"],
        ),
        (
            "",
            "",
            'local a, b = { n = 1 }, { n = 2 } player.set = { [a] = "a", [b] = "b" }'
            " player:persist() a.n = 3",
            "select(2, next(player.set))",
            ["a"],
        ),
    ],
    ids=[
        "a class in a field",
        "an unregistered one",
        "a class from a room's file",
        "metamethods are not run",
        "found before it is marked",
        "a shared table outside the save",
        "the order of table keys",
    ],
)
def test_tables_of_the_games_own_making(tmp_path, main, far, change, question, answer):
    assert after_a_load(tmp_path, change, question, main, quay="", far=far) == answer


@pytest.mark.parametrize(
    ("setup", "notices"),
    [
        ('while #self:npcs() < 2 do Gull:spawn { room = "quay" } end self:npcs()[2].x = 1', 0),
        ('Gull:spawn { room = "quay" } Gull:spawn { room = "quay" } self.x = self.x.y', 1),
    ],
)
def test_a_setup_that_cannot_run_twice_does_not_keep_a_save_from_loading(tmp_path, setup, notices):
    main = 'Gull = Npc.template "gull" {}'
    quay = f'local quay = Room "quay" {{ x = {{}} }} function quay:setup() {setup} end'
    scripts = ('Room.get("quay"):npcs()[1]:remove()', 'print(#Room.get("quay"):npcs())')
    with started(scripted(tmp_path, *scripts, main=main, quay=quay)) as play:
        do(play, "use 1")
        before = play.rows()
        assert len(texts(reload(play), "notice")) == notices
        assert (play.rows(), printed(do(play, "use 2"))) == (before, ["1"])


CLASSY = """
Big = register_class("Big", { __index = { size = 9 } })
own = persistable({}, "global", "own")
state = Global "state" { bag = {}, pay = "Stuck." }
"""


@pytest.mark.parametrize(
    ("setup", "change", "question", "answer"),
    [
        ('local t = Global.get "tally" t.n = t.n + 1', "", 'Global.get("tally").n', "1"),
        ("state.pay = function() end", "state.pay = nil", "state.pay", "nil"),
        ("setmetatable(state.bag, Big)", "setmetatable(state.bag, nil)", "state.bag.size", "nil"),
        ("setmetatable(own, Big)", "setmetatable(own, nil)", "own.size", "nil"),
    ],
    ids=["another room's plain table", "a field set to nil", "a metatable", "a plain table's"],
)
def test_the_save_wins_over_setup(tmp_path, setup, change, question, answer):
    rooms = {
        "quay": f'Room "quay" {{ setup = function() {setup} end }}',
        "far": 'persistable({ n = 0 }, "global", "tally")',
    }
    assert after_a_load(tmp_path, change, question, CLASSY, **rooms) == [answer]
