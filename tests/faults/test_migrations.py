"""`migrate`: renames and reshaping, on a copy of the save."""

import re
from pathlib import Path

import pytest

from moonkeep.core.errors import MoonkeepError, SaveError
from moonkeep.core.restore import WENT_BACK
from moonkeep.kinds.registry import open_game
from support import do, rows_of, said, texts, write

# Each name that a migration may change is in a reference, a timer, a spawn or the journal.
MAIN = """
player = Player "ines" { room = "quay" }
state = Global "state" { coins = 3 }
Gull = Npc.template "gull" { look = function(self) say(self.target.label) end }
Npc "lee" { room = "attic", wave = function(self) say(#self.bag .. " in the bag") end }
"""
QUAY = """
local quay = Room "quay" { visits = 0 }
local notes = persistable({ count = 0 }, "global", "notes")
local chat = Dialogue "chat" { start = { { id = "hi", "Hi", once = true } } }
Thing "key" { take = true }
Thing "stairs" { exit = "attic" }
Thing "lamp" {
  dim = function() say "It dims." end,
  use = function(self)
    local lee = Npc.get "lee"
    quay.visits, notes.count = quay.visits + 1, notes.count + 1
    lee:go "quay"
    lee.bag = { self, player, chat, notes, quay }
    state.bag, state.seen, state.next = lee.bag, { [self] = lee }, self.dim
    self.spawned = Gull:spawn { room = "quay", target = self }
    after(100, self, "dim")
    after(200, lee, "wave")
    say "One." say "Two."
  end,
  talk = function() chat:run() end,
}
"""
ATTIC = 'Room "attic" {} Thing "down" { exit = "quay" }'
BEFORE = ["take key", "talk lamp", "1", "use lamp", "/step 1", "use lamp"]
AFTER = ["/wait 300", "look", "look gull", "inventory", "use lamp", "talk lamp", "go stairs"]
RENAMES = [
    ("room", "quay", "pier"),
    ("room", "attic", "loft"),
    ("thing", "lamp", "lantern"),
    ("thing", "quay/key", "quay/clef"),
    ("npc", "lee", "ray"),
    ("npc", "gull", "tern"),
    ("player", "ines", "nora"),
    ("global", "state", "world"),
    ("global", "notes", "diary"),
    ("dialogue", "chat", "gossip"),
]


def migration(body, version=1):
    return f"\nmigrate({version}, function(save) {body} end)\n"


def update(player, main, body, **rooms):
    player.install(main + migration(body), toml="save_version = 1", **rooms)


def comparable(play):
    """A shared table's row is named after its first holder, and that name is never read."""
    return re.sub(r"\w+ \w+#\d+(?=['\"])", "", repr(sorted(map(repr, rows_of(play).items()))))


@pytest.mark.parametrize(("kind", "old", "new"), RENAMES)
def test_a_renamed_save_plays_as_if_the_name_had_always_been_so(player, kind, old, new):
    def renamed(text):
        return re.sub(rf"\b{old.split('/')[-1]}\b", new.split("/")[-1], text)

    player.install(MAIN, quay=QUAY, attic=ATTIC)
    player.save_after(*BEFORE)
    rooms = {renamed("quay"): renamed(QUAY), renamed("attic"): renamed(ATTIC)}
    update(player, renamed(MAIN), f'save:rename("{kind}", "{old}", "{new}")', **rooms)
    migrated, events = player.load()
    assert (texts(events, "notice"), said(events)) == ([], ["Two."])
    fresh = player.start(*map(renamed, BEFORE), "/resume")
    assert comparable(migrated) == comparable(fresh)
    assert do(migrated, *map(renamed, AFTER)) == do(fresh, *map(renamed, AFTER))
    assert comparable(migrated) == comparable(fresh)


def test_a_thing_can_move_to_another_room_s_file(player):
    key = 'Thing "key" { take = true }'
    player.install(quay=key)
    player.save_after("take key")
    update(player, "", 'save:rename("thing", "quay/key", "attic/key")', quay="", attic=key)
    assert texts(do(player.load()[0], "inventory"), "description") == ["You carry: key."]


def test_a_thing_can_move_out_of_every_room(player):
    player.install(quay='Thing "key" { take = true }')
    player.save_after("take key")
    update(player, 'Thing "key" {}', 'save:rename("thing", "quay/key", "key")')
    assert texts(do(player.load()[0], "inventory"), "description") == ["You carry: key."]


def test_a_saved_reference_equals_the_entity_that_it_names(player):
    quay = 'Thing "key" { take = true } Thing "oar" {}'
    player.install(quay=quay)
    player.save_after("take key")
    body = """local held = save:get("player", "ines").inventory[1]
    print(held == Thing.get "quay/key", held == Thing.get "quay/oar", held == {})"""
    update(player, "", body, quay=quay)
    assert texts(player.load()[1], "description")[0] == "true\tfalse\tfalse"


def test_two_templates_that_become_one_never_give_a_number_twice(player):
    tern = 'Tern = Npc.template "tern" {} '
    quay = """Thing "nest" {
      use = function() Gull:spawn {} Tern:spawn {}:remove() Tern:spawn {} end,
      look = function() say(Tern:spawn {}.name) end,
    }"""
    player.install(tern + 'Gull = Npc.template "gull" {}', quay=quay)
    player.save_after("use nest")
    update(player, tern, 'save:rename("npc", "gull", "tern")', quay=quay)
    assert said(do(player.load()[0], "look nest")) == ["tern#3"]


def test_a_renamed_room_still_holds_the_changes_to_a_table_of_mains(player):
    attic = 'Thing "bell" { use = function() LIST[1] = "rung" player:go "quay" end, list = LIST }'
    quay = 'Thing "up" { exit = "%s", look = function() say(LIST[1]) end }'
    player.install("LIST = {}", quay=quay % "attic", attic=attic)
    player.save_after("go up", "use bell")
    update(
        player, "LIST = {}", 'save:rename("room", "attic", "loft")', quay=quay % "loft", loft=attic
    )
    player.load()[0].save("new")
    assert said(do(player.load("new")[0], "look up")) == ["rung"]


def test_a_room_is_renamed_where_an_ambient_script_left_an_actor(player):
    quay = """Room "quay" { setup = function()
      ambient(function() wait(1) Npc.get("lee"):go "attic" end)
    end }
    Thing "bell" { use = function() wait(5) say "A." say "B." end }"""
    main = 'Npc "lee" { room = "quay" }'
    player.install(main, quay=quay, attic="")
    player.save_after("/step 2", "use bell")
    update(player, main, 'save:rename("room", "attic", "loft")', quay=quay, loft="")
    play = player.sit_down()
    assert texts(play.load("old"), "notice") == []
    assert rows_of(play)["npc lee"] == {"room": "loft"}


STATE = 'state = Global "state" { coins = 3, torch = true }\n'


def saved_after(player, script, main=STATE):
    player.install(main, quay=f'Thing "bell" {{ use = function(self) {script} end }}')
    return player.save_after("use bell")


def migrated(player, body, main=STATE):
    update(player, main, body, quay='Thing "bell" {} Thing "key" {}')
    return rows_of(player.load()[0])


def test_get_gives_the_saved_fields_to_change_in_place(player):
    saved_after(player, "state.coins, state.torch, state.odd = 4, nil, { 0/0, '\\255', self }")
    rows = migrated(
        player,
        """local saved = save:get("Global", "state")
        assert(save:get("room", "quay") == nil and save:get("npc", "nobody") == nil)
        saved.purse, saved.coins = { coins = saved.coins, default = state.coins }, nil
        saved.was, saved.key = saved.odd[3].kind .. " " .. saved.odd[3].name, Thing.get "quay/key"
        """,
    )
    assert rows["global state"] == {
        "key": {"$thing": "quay/key"},
        "odd": [{"$float": "nan"}, {"$bytes": "ff"}, {"$thing": "quay/bell"}],
        "purse": {"coins": 4, "default": 3},
        "torch": None,
        "was": "thing quay/bell",
    }


def test_each_visits_the_rows_of_a_kind_in_order_and_delete_removes_one(player):
    main = STATE + 'Rat = Npc.template "rat" { room = "quay" }'
    saved_after(player, "for hp = 1, 3 do Rat:spawn { hp = hp } end self.rung = true", main)
    body = """for name, rat in save:each "npc" do
        if rat.hp == 2 then save:delete("npc", name) else rat.health, rat.hp = rat.hp * 10, nil end
      end
      save:delete("thing", "bell")"""
    rows = migrated(player, body, main)
    assert {name: row for name, row in rows.items() if name.startswith(("npc", "thing"))} == {
        "npc rat#1": {"health": 10, "room": "quay"},
        "npc rat#3": {"health": 30, "room": "quay"},
    }


def test_each_keeps_its_order_through_a_rename_and_every_row_is_handed_in(player):
    main = STATE + 'Rat = Npc.template "rat" { room = "quay" }'
    saved_after(player, "for hp = 1, 250 do Rat:spawn { hp = hp } end", main)
    body = """local function rank()
        local last = ""
        for name, rat in save:each "npc" do
          assert(last < name)
          last, rat.visits = name, (rat.visits or 0) + 1
        end
      end
      rank() save:rename("npc", "rat", "eel") rank()"""
    rows = migrated(player, body, main.replace('"rat"', '"eel"'))
    assert [row["visits"] for name, row in rows.items() if name.startswith("npc")] == [2] * 250


@pytest.mark.parametrize(
    ("change", "holds"),
    [
        ("saved.copy = saved.bag", "state.copy == state.bag"),
        ("saved.bag.me = saved.bag", "state.bag.me == state.bag"),
        ("saved.bag[{ 7 }] = true", "next(state.bag, 1)[1] == 7"),
        ("for _ = 1, 60 do saved.bag = { saved.bag } end", "state.bag[1][1][1][1] ~= nil"),
        ("setmetatable(saved.bag, Bag)", "getmetatable(state.bag) == Bag"),
    ],
)
def test_a_migration_can_make_more_of_a_row_than_json_holds(player, change, holds):
    main = STATE + 'Bag = register_class("Bag", {})'
    saved_after(player, "state.bag = { 'rope' }", main)
    quay = f'Thing "bell" {{ look = function() say(tostring({holds})) end }}'
    update(player, main, f'local saved = save:get("global", "state") {change}', quay=quay)
    assert said(do(player.load()[0], "look bell")) == ["true"]


@pytest.mark.parametrize(
    ("change", "stats"),
    [
        ("", {"$changed": ["bag"], "bag": {"$changed": ["gone", "n"], "n": 2}, "wit": 1}),
        ("s.stats.bag, s.stats.wit = nil, 5", {"$changed": ["bag", "wit"], "wit": 5}),
        ("s.stats = s.stats.bag", {"n": 2}),
    ],
)
def test_a_declared_table_lists_the_migration_s_changes_while_it_stays(player, change, stats):
    main = 'state = Global "state" { stats = { wit = 1, bag = { n = 1, gone = 1 } } }'
    saved_after(player, "state.stats.bag.n, state.stats.bag.gone = 2, nil", main)
    rows = migrated(player, f'local s = save:get("global", "state") {change}', main)
    assert rows["global state"]["stats"] == stats


def test_a_table_that_two_entities_hold_is_one_table_in_a_migration_and_after(player):
    saved_after(player, "state.bag = { 'rope' } self.bag = state.bag")
    body = """local saved, bell = save:get("global", "state"), save:get("thing", "quay/bell")
      table.insert(saved.bag, "net")
      save:get("player", "ines").bag, bell.bag = bell.bag, nil"""
    look = "table.insert(player.bag, 'oar') say(table.concat(state.bag, ' '))"
    update(player, STATE, body, quay=f'Thing "bell" {{ look = function() {look} end }}')
    do(player.load()[0], "look bell", "/save new")
    assert said(do(player.load("new")[0], "look bell")) == ["rope net oar oar"]


def test_a_table_that_a_migration_gives_to_a_second_entity_is_one_table(player):
    main = 'state = Global "state" {}'
    quay = """Thing "bag" {
      use = function() state.bag = { pocket = {} } state.pocket = state.bag.pocket end,
      look = function()
        say(tostring(player.bag == state.bag and player.bag.pocket == state.pocket))
      end,
    }"""
    player.install(main, quay=quay)
    player.save_after("use bag")
    body = 'save:get("player", "ines").bag = save:get("global", "state").bag'
    update(player, main, body, quay=quay)
    assert said(do(player.load()[0], "look bag")) == ["true"]


def test_a_table_keeps_its_address_through_a_migration(player):
    saved_after(player, "state.bag = { 'rope' } state.shown = tostring(state.bag)")
    quay = (
        'Thing "bell" { look = function() say(tostring(tostring(state.bag) == state.shown)) end }'
    )
    update(player, STATE, 'save:get("global", "state").coins = 1', quay=quay)
    assert said(do(player.load()[0], "look bell")) == ["true"]


def test_a_table_keeps_a_class_that_was_never_registered(player):
    main = STATE + 'Bag = { __index = { sound = "Rustle." } }'
    saved_after(player, "state.bag = setmetatable({ n = 1 }, Bag)", main)
    quay = 'Thing "bell" { look = function() say(state.bag.sound .. state.bag.n) end }'
    update(player, main, 'save:get("global", "state").bag.n = 2', quay=quay)
    assert said(do(player.load()[0], "look bell")) == ["Rustle.2"]


def test_a_class_can_be_replaced(player):
    old = 'Bag = register_class("Bag", {})'
    saved_after(player, "state.bag = setmetatable({ n = 1 }, Bag)", STATE + old)
    body = 'setmetatable(save:get("global", "state").bag, Sack)'
    rows = migrated(player, body, STATE + 'Sack = register_class("Sack", {})')
    assert rows["global state"] == {"bag": {"$class": "Sack", "n": 1}}


def test_a_raw_row_that_a_migration_only_reads_stays_as_it_was_given(player):
    saved_after(player, """luaController.persist_room("cave", '{ "cave": [], "$x": 1 }')""")
    update(player, STATE, 'save:get("room", "cave") save:rename("room", "cave", "den")')
    play, events = player.load()
    assert ("room", "den", '{ "cave": [], "$x": 1 }') in play.rows()
    assert texts(events, "notice") == []


def test_migrations_run_once_each_from_the_save_s_version_up(player):
    player.install(STATE, toml="save_version = 1")
    player.save_after()
    note = 'local p = save:get("player", "ines") p.log = (p.log or "") .. %d'
    main = STATE + "".join(migration(note % n, n) for n in (4, 1, 2))
    player.install(main, toml="save_version = 5")
    do(player.load()[0], "/save new")
    assert rows_of(player.load("new")[0])["player ines"]["log"] == "24"


def test_a_migrated_save_whose_script_changed_goes_back_to_the_migrated_turn(player):
    bell = 'Thing "bell" { use = function() state.coins = state.coins + 1 say "A." say "B." end }'
    player.install(STATE, quay=bell)
    player.save_after("use bell", "/step 1", "use bell")
    body = 'local saved = save:get("global", "state") saved.coins = saved.coins * 10'
    update(player, STATE, body, quay=bell.replace('say "A."', "wait(1)"))
    play, events = player.load()
    assert (texts(events, "notice"), rows_of(play)["global state"]) == ([WENT_BACK], {"coins": 40})
    with pytest.raises(SaveError, match="nothing to undo"):
        play.undo()


def test_the_slot_is_never_altered_even_if_it_is_the_autosave(player):
    player.install(STATE, quay='Thing "bell" { use = function() state.coins = 4 end }')
    slot = player.start("use bell", autosave=True).store.find("latest")
    rows = player.store().load(slot).rows.all()
    update(player, STATE, 'print "Migrating." save:get("global", "state").coins = 9')
    play, events = player.load("latest", autosave=True)
    assert "Migrating." in texts(events, "description")
    do(play, "look")
    assert [each.details.save_version for each in play.store.slots()] == [1, 0]
    assert play.store.load(slot).rows.all() == rows


FAILURES = {
    'error "boom"': "main.lua:3: boom",
    "state.coins = 5": "main.lua:3: a migration changes the save, not the game",
    "state:persist()": "main.lua:3: a migration changes the save, not the game",
    'save.get("room", "quay")': "main.lua:3: write save:get(...), with a colon",
    'save:get("rooom", "quay")': 'no kind "rooom". Did you mean "room"?',
    'save:get("global", "state").it.hp = 1': "Change save:get(kind, name) instead",
    'save:get("global", "state").it = coroutine.create(print)': "global state: it is a coroutine",
    'save:rename("global", "state", "other")': 'has a global "other" already',
}


@pytest.mark.parametrize("body", FAILURES)
def test_a_failing_migration_says_why_and_loses_nothing(player, body):
    main = STATE.rstrip() + ' other = Global "other" {}\n'
    saved_after(player, "state.it, other.n = self, 1", main)
    update(player, main, 'save:delete("player", "ines") ' + body)
    play, before = player.start(), player.saves.read_bytes()
    with pytest.raises(SaveError, match='Could not load "old", which is untouched') as refusal:
        play.load("old")
    assert FAILURES[body] in str(refusal.value)
    assert texts(do(play, "look"), "description") == ["== quay =="]
    assert player.saves.read_bytes() == before


def test_a_migration_that_would_run_on_new_saves_or_never_is_refused(player):
    player.install(migration("", 2), toml="save_version = 1")
    with pytest.raises(MoonkeepError, match=r"migrate\(2\) needs save_version = 2"):
        player.start()
    player.install(toml="save_version = 1", quay=migration(""))
    with pytest.raises(MoonkeepError, match=r"quay\.lua:2: migrate belongs .* main\.lua"):
        player.start()


def test_the_example_in_the_manual(player):
    manual = (Path(__file__).parents[2] / "docs" / "updates.md").read_text(encoding="utf-8")
    files = re.findall(r"```\w+\n(?:--|#) (\S+), version (\d)\n(.*?)```", manual, re.DOTALL)
    write(player.game, {name: source for name, version, source in files if version == "1"})
    player.edit("game.toml", "harbour", "test")
    player.save_after("take lamp", "use well")
    (player.game / "rooms" / "quay.lua").unlink()
    write(player.game, {name: source for name, version, source in files if version == "2"})
    player.edit("game.toml", "harbour", "test")
    play, events = player.load()
    (transcript,) = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)
    lines = [event.text for event in events]
    for command in re.findall(r"^> (.*)", transcript, re.MULTILINE):
        lines += [f"> {command}", *(event.text for event in do(play, command))]
    assert "\n".join(lines) == transcript.strip()


def test_a_reload_runs_the_migration_that_was_just_written(player):
    player.install(STATE)
    play = player.start()
    update(player, STATE, 'save:get("player", "ines").migrated = true')
    play.reload(open_game(player.game))
    assert rows_of(play)["player ines"]["migrated"]


def test_a_persistable_table_keeps_its_new_class_through_a_migration(player):
    main = """
    local Prince = register_class("Prince", { __index = { says = "Hello." } })
    hero = persistable({ kisses = 0 }, "npc", "hero")
    Thing "frog" {
      room = "quay",
      use = function() setmetatable(hero, Prince) end,
      look = function() say(hero.says .. hero.kisses) end,
    }
    """
    player.install(main)
    player.save_after("use frog")
    migration = 'migrate(1, function(save) save:get("npc", "hero").kisses = 1 end)'
    player.install(main + migration, toml="save_version = 1")
    assert said(do(player.load()[0], "look frog")) == ["Hello.1"]


def test_a_renamed_room_takes_its_regions_along(player):
    room = """local mat = Region "mat" { area = { 0, 0, 9, 9 } }
    Thing "bell" { use = function() mat.wet = true end }"""
    player.install(quay=room)
    player.save_after("use bell")
    update(
        player, 'Player "ines" { room = "pier" }', 'save:rename("room", "quay", "pier")', pier=room
    )
    assert rows_of(player.load()[0])["region pier/mat"] == {"wet": True}
