"""Values that a load once changed or lost in silence. Each case saves, may update, and loads."""

import pytest

from support import do, kit_game, printed, reload, rows_of, scripted, started, texts, write

STATE = 'state = Global "state" {} '


def after_an_update(folder, main, change, question, edit=("", ""), migration="", **rooms):
    """What `question` prints once `change` was played and saved, and `edit` made to every file."""

    def game(old, new, more):
        edited = {name: source.replace(old, new) for name, source in rooms.items()}
        scripts = (change, f"print({question})") if not more else ("", f"print({question})")
        scripts = [script.replace(old, new) for script in scripts]
        path = scripted(folder, *scripts, main=main.replace(old, new) + more, **edited)
        with (path / "game.toml").open("a") as toml:
            toml.write("save_version = 1" if more else "")
        return path

    with started(game("", "", "")) as old:
        do(old, "use 1", "/save old")
        more = migration and f" migrate(1, function(save) {migration} end)"
        with started(game(*edit, more), old.store) as new:
            first = printed(do(new, "/load old", "use 2"))[-1]
            reload(new)
            assert printed(do(new, "use 2"))[-1] == first
            return first.replace("\t", " ")


STATS = '{ might = 1, title = "nvoice", gear = { hat = 1, old = 1 } }'
NEW_STATS = '{ might = 1, title = "novice", luck = 5, gear = { hat = 1, old = 1, new = 1 } }'
CHANGE = "S.might, S.gear.hat, S.gear.old = 2, 3, nil"
QUESTION = "S.might, S.title, S.luck, S.gear.hat, S.gear.old, S.gear.new"


@pytest.mark.parametrize(
    ("main", "name"),
    [
        ('state = Global "state" { stats = %s }', "state.stats"),
        ('state = Global "state" { stats = %s } local stats = state.stats', "stats"),
        ('own = persistable({ stats = %s }, "global", "own")', "own.stats"),
        ('stats = %s persistable(_G, "global", "all")', "stats"),
        ('local both = %s a = Npc "a" { s = both } b = Npc "b" { s = both }', "b.s"),
        ("local stats = %s", "stats"),
        ("stats = %s", "stats"),
    ],
)
def test_saved_keys_lie_over_todays_declaration(tmp_path, main, name):
    change, question = CHANGE.replace("S", name), QUESTION.replace("S", name)
    answer = after_an_update(tmp_path, main % STATS, change, question, (STATS, NEW_STATS))
    assert answer == "2 novice 5 3 nil 1"


@pytest.mark.parametrize("marked_first", [True, False])
@pytest.mark.parametrize("lua", ["5.1", "5.4"])
def test_a_port_gets_new_keys_and_keeps_its_classes(tmp_path, lua, marked_first):
    mark = "persistable(_G, 'global', 'all')"
    source = f"""require "moonkeep" {mark if marked_first else ""}
    stats = {STATS}
    local Account = register_class("Account", {{ worth = function() return 7 end }})
    {"" if marked_first else mark}
    while true do
      checkpoint()
      if io.read() == "play" then
        {CHANGE.replace("S", "stats")} Account.__index = Account purse = setmetatable({{}}, Account)
      else print("is", stats.might, stats.luck, stats.gear.old, stats.gear.new, purse:worth()) end
    end"""
    with started(write(tmp_path, {"main.lua": source}), lua=lua) as old:
        do(old, "play", "/save old")
        write(tmp_path, {"main.lua": source.replace(STATS, NEW_STATS)})
        with started(tmp_path, old.store, lua=lua) as new:
            do(new, "/load old")
            assert "is 2 5 nil 1 7" in " ".join("".join(e.text for e in do(new, "ask")).split())


@pytest.mark.parametrize(
    ("declared", "change", "edit", "answer"),
    [
        ("{ 'a', 'b' }", "state.t[1] = 'x'", ("'b'", "'b', 'c'"), '["x","b"]'),
        ("{ a = 1 }", "state.t = { a = 2 }", ("a = 1", "a = 1, b = 1"), '{"a":2}'),
        ("{ a = { 1 } }", "state.t.a[2] = 2", ("{ 1 }", "{ 7 }, b = 1"), '{"a":[1,2],"b":1}'),
        ("{ a = 1, b = 1 }", "state.t.a = 2", ("t = { a = 1, b = 1 }", ""), '{"a":2,"b":1}'),
        ("{ 'a' }", "state.t[2] = 1 state:persist() state.t[2] = nil", ("'a'", "'b'"), '["b"]'),
    ],
    ids=["a list", "replaced", "a list inside", "no longer declared", "as declared again"],
)
def test_what_is_whole_stays_whole(tmp_path, declared, change, edit, answer):
    main = f'state = Global "state" {{ t = {declared} }}'
    assert after_an_update(tmp_path, main, change, "json.encode(state.t)", edit) == answer


@pytest.mark.parametrize(
    "change",
    [
        'state.t = { "a", nil, "c" }',
        "state.t = table.pack(1, nil, 3)",
        "state.t = { nil, nil, 3 }",
        "state.t = { 1, 2, 3 } state:persist() state.t[2] = nil",
        "state.t = { 1, nil, 3, 4 } state:persist() table.remove(state.t)",
        "state.t = HOLES",
        "state.t = Gull:spawn().holes",
    ],
)
def test_a_list_with_holes_keeps_its_length(tmp_path, change):
    main = STATE + 'HOLES = { 1, nil, 3 } Gull = Npc.template "gull" { holes = { 1, nil, 3 } }'
    ask = 'print(#state.t, rawlen(state.t), select("#", table.unpack(state.t)))'
    with started(scripted(tmp_path, f"{change} {ask}", ask, main=main)) as play:
        events = do(play, "use 1", "use 2") + reload(play) + do(play, "use 2")
        assert printed(events) == ["3\t3\t3"] * 3


PIL = """
function Account:new(o) o = o or {} self.__index = self return setmetatable(o, self) end
function Account:worth() return self.balance end
"""
# As class libraries do it, instances get a metatable that the library made for their class.
LIBRARY = """
local function class(name)
  local dict = { __tostring = function(self) return name end }
  dict.__index = dict
  local made = { dict = dict, static = { count = 0 }, heirs = setmetatable({}, { __mode = "k" }) }
  function made.static.new(self, o)
    o.class, self.static.count = self, self.static.count + 1
    return setmetatable(o, dict)
  end
  local function declare(_, key, value) dict[key] = value end
  return setmetatable(made, { __index = made.static, __newindex = declare })
end
Account = register_class("Account", class "Account")
function Account:worth() return self.class.count * self.balance end
"""


@pytest.mark.parametrize(
    "main",
    [
        'Account = register_class("Account", {})' + PIL,
        "Account = {}" + PIL,
        "local Account = {}" + PIL,
        "local Account = {}" + PIL + "Account = Account:new()",
        LIBRARY,
    ],
    ids=["registered", "a global", "a local", "a subclass", "a library's"],
)
def test_an_object_keeps_its_methods(tmp_path, main):
    change = "state.mine = Account:new { balance = 5 }"
    assert after_an_update(tmp_path, STATE + main, change, "state.mine:worth()") == "5"


COUNTER = "local function counter() local n = 0 return function(by) n = n + by return n end end "


@pytest.mark.parametrize(
    ("main", "change", "question", "answer"),
    [
        ("local pulls = 0", "pulls = pulls + 2", "pulls", "2"),
        ("local name = 'x'", "name = nil", "name", "nil"),
        ("local last", "last = player", "last == player", "true"),
        ("seen = {}", "seen.quay, seen[player] = 1, 2", "seen.quay, seen[player]", "1 2"),
        ("score = 0", "score = 5", "score, _G.score, rawget(_G, 'score')", "5 5 5"),
        ("after = 0", "after = 5", "after", "5"),
        ("local log = {}", "table.insert(log, { 1 })", "log[1][1]", "1"),
        (COUNTER + "local a, b = counter(), counter()", "a(1) b(2)", "a(0), b(0)", "1 2"),
        ("do local n = 0 function bump(by) n = n + by return n end end", "bump(3)", "bump(0)", "3"),
        ("local function a() return 1 end local f", "f = a", "f()", "1"),
        ("local job = 1", "job = coroutine.create(print)", "job", "1"),
    ],
)
def test_a_files_variables_are_as_they_were(tmp_path, main, change, question, answer):
    assert after_an_update(tmp_path, main, change, question) == answer


def test_a_variable_that_play_left_alone_takes_an_update(tmp_path):
    main, edit = "local price, pulls = 8, 0", ("= 8", "= 12")
    assert after_an_update(tmp_path, main, "pulls = 1", "price, pulls", edit) == "12 1"


def test_variables_of_rooms_modules_and_dialogues_are_saved(tmp_path):
    write(tmp_path, {"tally.lua": "local n = 0 return function(by) n = n + by return n end"})
    far = """
    local tally, pulls, chats = require "tally", 0, 0
    visits = 0
    local chat = Dialogue "chat" { start = {
      { id = "a", "A", when = function() chats = chats + 1 return false end } } }
    Room "far" { change = function() pulls, visits = 1, 2 tally(3) chat:run() end,
      show = function() return pulls, visits, tally(0), chats end }
    """
    room = 'Room.get("far")'
    answer = after_an_update(tmp_path, "", f"{room}.change()", f"{room}.show()", quay="", far=far)
    assert answer == "1 2 3 1"


def test_a_rooms_top_level_may_add_to_the_tables_of_main(tmp_path):
    rooms = {"quay": "ALL.quay = { n = 0 } table.insert(NAMES, 1)", "far": "ALL.far = { n = 0 }"}
    change = 'Room.get "far" ALL.far.n, ALL.quay.n = 1, 2'
    question = 'Room.get "far" and ALL.far.n, ALL.quay.n, #NAMES'
    assert after_an_update(tmp_path, "ALL, NAMES = {}, {}", change, question, **rooms) == "1 2 1"


@pytest.mark.parametrize(
    "far",
    [
        'Room "far" { get = function(self) return self.q end, q = %s }',
        'local q = %s Room "far" { get = function() return q end }',
    ],
)
def test_a_room_keeps_the_table_that_it_took_from_main(tmp_path, far):
    main = 'state = Global "state" { quests = { { n = 0 }, { n = 5 } } }'
    change = 'Room.get "far" table.remove(state.quests, 1)'
    question = 'Room.get("far"):get() == state.quests[1]'
    far %= "state.quests[2]"
    assert after_an_update(tmp_path, main, change, question, quay="", far=far) == "true"


MOODS = 'local MOODS = { calm = { text = "calm" }, angry = { text = "agnry", list = { 1 } } } '


@pytest.mark.parametrize("dog", ["{}", "{ mood = MOODS.calm }", "{ mood = MOODS.angry, a = 1 }"])
def test_a_constant_keeps_its_identity_and_takes_corrections(tmp_path, dog):
    main = f'{MOODS} dog = Npc "dog" {dog}'
    change = "dog.mood, player.list = MOODS.angry, MOODS.angry.list"
    question = "dog.mood == MOODS.angry, dog.mood.text, MOODS.calm.text, player.list[1]"
    edit = ('"agnry", list = { 1 }', '"angry", list = { 2 }')
    assert after_an_update(tmp_path, main, change, question, edit) == "true angry calm 2"


@pytest.mark.parametrize(
    ("edit", "answer"),
    [
        (("local LEVELS = {", "local LEVELS = { { name = 'new' },"), "two true"),
        (("{ name = 'two' }", "{ name = 'other' }"), "two false"),
        (("LEVELS", "STAGES"), "two false"),
    ],
    ids=["shifted", "taken out", "renamed"],
)
def test_a_constant_that_an_update_moved_is_not_taken_for_another(tmp_path, edit, answer):
    main = STATE + "local LEVELS = { { name = 'one' }, { name = 'two' } }"
    question = "state.at.name, state.at == LEVELS[#LEVELS]"
    assert after_an_update(tmp_path, main, "state.at = LEVELS[2]", question, edit) == answer


def test_a_files_row_holds_only_its_changes(tmp_path):
    main = "local pulls, DATA = 0, { seen = 0, words = { 'a', 'b' } }"
    with started(scripted(tmp_path, "pulls, DATA.seen = 2, 1", main=main)) as play:
        do(play, "use 1")
        assert rows_of(play)["file main"] == {"pulls": 2, "DATA": {"$changed": ["seen"], "seen": 1}}


@pytest.mark.parametrize(
    ("migration", "answer"),
    [
        ("s.stats.might = s.stats.might * 10", "20 novice 3"),
        ("s.stats.title = s.stats.title .. '!'", "2 nvoice! 3"),
        ("s.stats.title = nil", "2 nil 3"),
        ("s.stats.gear.hat = s.stats.gear.hat + 1", "2 novice 4"),
    ],
)
def test_a_migration_sees_a_whole_table_and_its_changes_count(tmp_path, migration, answer):
    main, name = f'state = Global "state" {{ stats = {STATS} }}', "state.stats"
    question = "S.might, S.title, S.gear.hat".replace("S", name)
    migration = 'local s = save:get("global", "state") ' + migration
    edit = (STATS, NEW_STATS)
    change = CHANGE.replace("S", name)
    assert after_an_update(tmp_path, main, change, question, edit, migration) == answer


@pytest.mark.parametrize(
    "migration",
    ['local s = save:get("global", "own") s.n, s.t.n = 2, 2', "own.n = 2 own.t.n = 2"],
)
def test_a_migration_can_write_to_a_persistable_table(tmp_path, migration):
    main = 'own = persistable({ n = 0, t = { n = 0, m = 0 } }, "global", "own")'
    change, question = "own.n, own.t.m = 1, 1", "own.n, own.t.n, own.t.m"
    assert after_an_update(tmp_path, main, change, question, migration=migration) == "2 2 1"


def test_a_raw_rows_keys_are_no_tags_to_a_migration(tmp_path):
    text = '{ "a": {"$ref": "#/b"}, "$class": 1, "b": {"$shared": 2}, "of": "old" }'
    change = f"luaController.persist_global('raw', '{text}')"
    migration = 'for _ in save:each "global" do end save:rename("npc", "old", "new")'
    question = "luaController.fetch_global 'raw'"
    assert after_an_update(tmp_path, "", change, question, migration=migration) == text


def test_renaming_a_room_takes_its_variables_and_constants_along(tmp_path):
    far = """local pulls, OPEN = 0, { 1 }
    Thing "rope" { pull = function() pulls, state.at = 2, OPEN end,
      show = function() return pulls, state.at == OPEN end }"""
    game = scripted(tmp_path, 'Thing.get("far/rope").pull()', main=STATE, quay="", far=far)
    with started(game) as old:
        do(old, "use 1", "/save old")
        main = STATE + 'migrate(1, function(save) save:rename("room", "far", "near") end)'
        scripted(tmp_path, 'print(Thing.get("near/rope").show())', main=main, quay="", near=far)
        with (game / "game.toml").open("a") as toml:
            toml.write("save_version = 1")
        with started(game, old.store) as new:
            assert printed(do(new, "/load old", "use 1"))[-1] == "2\ttrue"


@pytest.mark.parametrize("dev", [True, False])
@pytest.mark.parametrize(
    ("main", "named"),
    [
        ('Npc "lee" { plan = { coroutine.create(print) } }', "npc lee: plan[1] is a coroutine"),
        ('Npc "lee" { plan = coroutine.wrap(print) }', "npc lee: plan is a coroutine"),
        ("local co = coroutine.create(print) function f() return co end", "main: co is a corou"),
        (
            'local job Room "quay" { enter = function() job = coroutine.create(print) end }',
            "main: job is a coroutine",
        ),
    ],
)
def test_what_a_load_would_start_again_is_named_to_the_author_alone(tmp_path, main, named, dev):
    game = kit_game(tmp_path, main, **{"far" if "Room" in main else "quay": ""})
    with started(game, dev=dev) as play:
        findings = texts(play.new_game() + play.resume(), "finding")
        assert [named in finding for finding in findings] == [True] * dev


def test_a_metamethod_that_play_overwrites_is_saved(tmp_path):
    main = """local CALM, CROSS = { word = "calm" }, { word = "cross" }
    Mood = { __index = CALM }
    function sour() Mood.__index = CROSS end"""
    game = scripted(tmp_path, "sour()", "print(setmetatable({}, Mood).word)", main=main)
    with started(game) as play:
        do(play, "use 1"), reload(play)
        assert printed(do(play, "use 2")) == ["cross"]
