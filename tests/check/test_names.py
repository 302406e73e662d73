"""Faults that are found without playing. Each has a twin that differs only in the fault."""

import pytest

from check.checking import assert_named, checked, found, game, planted
from moonkeep.core.paths import DEMO
from support import write

ASSETS = {
    "assets/bell.wav": (DEMO / "assets/plop.wav").read_bytes(),
    "assets/art/Lamp.png": min((DEMO / "assets").rglob("*.png")).read_bytes(),
}
CHAT = """
local chat = Dialogue "lee" {{
  start = {{
    {{ id = "bye", "Bye.", to = "end" }},
    {{ id = "lamp", "The lamp?", to = "{}" }}, {}
  }},
  lamp = {{ {{ id = "back", "Oh.", to = "start" }} }},
}}
"""

# The kind, the unvisited room's file with a gap, what is wrong there, what is right, and words.
FAULTS = [
    ("missing-asset", 'Thing "a" {\n  image = "?", --!\n}', "art/Lump.png", "art/Lamp.png", "mean"),
    (
        "missing-asset",
        'Thing "a" { sprite = {\n width = 1, height = 1,\n image = "?", --!\n} }',
        "lost.png",
        "art/Lamp.png",
        '"lost.png"',
    ),
    (
        "missing-asset",
        'Thing "a" { use = function()\n sound "?" --!\nend }',
        "bel.wav",
        "bell.wav",
        "bell.wav",
    ),
    (
        "missing-asset",
        'Thing "a" { use = function()\n music("?", 1) --!\nend }',
        "x.ogg",
        "bell.wav",
        "x.ogg",
    ),
    (
        "missing-asset",
        'Thing "a" { use = function(self)\n self.icon = "?" --!\nend }',
        "x.png",
        "art/Lamp.png",
        "x.png",
    ),
    (
        "asset-case",
        'Thing "a" {\n  icon = "?", --!\n}',
        "art/lamp.png",
        "art/Lamp.png",
        "letter case",
    ),
    (
        "asset-case",
        'Thing "a" {\n  icon = "?", --!\n}',
        "Art/Lamp.png",
        "art/Lamp.png",
        "letter case",
    ),
    ("missing-room", 'Thing "a" {\n  exit = "?", --!\n}', "qay", "quay", 'mean "quay"'),
    (
        "missing-room",
        'Thing "a" { use = function()\n player:go("?") --!\nend }',
        "qay",
        "quay",
        '"qay"',
    ),
    ("missing-item", 'Thing "a" { with = {\n  ? = "No.", --!\n} }', "bel", "bell", 'mean "bell"'),
    (
        "missing-item",
        'Thing "a" { with = {\n  ["?"] = "No.", --!\n} }',
        "tower/bell",
        "quay/bell",
        "tower/bell",
    ),
    (
        "missing-item",
        'Thing "a" { use = function()\n say(player:has "?") --!\nend }',
        "bel",
        "bell",
        '"bel"',
    ),
    (
        "missing-item",
        'Thing "a" { use = function()\n Thing.get("?"):remove() --!\nend }',
        "quay/bel",
        "quay/bell",
        '"bel"',
    ),
    (
        "missing-name",
        'Thing "a" { use = function()\n Player.get "?" --!\nend }',
        "inez",
        "ines",
        '"inez"',
    ),
    ("missing-node", CHAT.format("?", "--!"), "lamb", "lamp", 'mean "lamp"'),
    (
        "missing-node",
        CHAT.format("lamp", "") + 'Thing "a" { talk = function()\n chat:run "?" --!\nend }',
        "lamb",
        "lamp",
        'mean "lamp"',
    ),
    ("misspelt-hook", 'Thing "a" {\n  ? = "A lamp.", --!\n}', "lok", "look", 'mean "look"'),
    ("misspelt-hook", 'Thing "a" {\n  ? = true, --!\n}', "Take", "take", 'mean "take"'),
    ("misspelt-hook", 'Thing "a" {\n  ? = "quay", --!\n}', "exti", "exit", 'mean "exit"'),
    ("misspelt-hook", 'local a = Thing "a" {}\nfunction a:?() end --!', "ues", "use", 'mean "use"'),
    (
        "misspelt-hook",
        'local r = Room "tower" {}\nfunction r:?() end --!',
        "entre",
        "enter",
        'mean "enter"',
    ),
    (
        "misspelt-hook",
        'local r = Room "tower" {}\nr.? = function() end --!',
        "onEnter",
        "enter",
        'mean "enter"',
    ),
    (
        "misspelt-hook",
        'local r = Room "tower" {}\nfunction r.?() end --!',
        "set_up",
        "setup",
        'mean "setup"',
    ),
    ("misspelt-hook", 'Room "tower" {\n  ? = "bell.wav", --!\n}', "music", "label", "setup"),
    ("script-error", 'Thing "a" {\n  look = ?, --!\n}', "3", '"Three."', "`look` must be"),
    ("script-error", 'Thing "a" {}\nlocal x = ? --!', "= 1", "1", "unexpected symbol"),
]


@pytest.mark.parametrize(
    ("kind", "source", "wrong", "right", "words"), FAULTS, ids=[f"{f[0]} {f[2]}" for f in FAULTS]
)
def test_a_fault_is_found_with_no_play(tmp_path, kind, source, wrong, right, words):
    def with_gap(filling):
        game(tmp_path, tower=source.replace("?", filling), files=ASSETS)
        (tmp_path / "walkthrough.txt").unlink()
        return tmp_path

    assert_named(with_gap(wrong), kind, words, random_turns=0)
    assert found(with_gap(right), random_turns=0) == []


def test_a_global_that_one_room_makes_is_not_there_for_another(tmp_path):
    user = 'Thing "a" { use = function()\n  greet() --!\nend }'
    maker = 'function greet() say "Hello." end\n'
    assert_named(game(tmp_path, user, tower=maker), "room-global", "rooms/tower.lua:1")
    assert found(game(tmp_path, user, main=maker, tower="")) == []
    assert found(game(tmp_path, maker + user, tower=maker)) == []


def test_two_assets_that_only_letter_case_tells_apart(tmp_path):
    game(tmp_path, files={"assets/Bell.wav": b"", "assets/bell.wav": b""})
    twins = len(list((tmp_path / "assets").iterdir())) - 1
    assert found(tmp_path) == [("asset-case", "assets/bell.wav")] * twins


def test_one_run_names_every_fault_and_still_plays(tmp_path):
    quay = """
    local rings = 0 --!
    Room "quay" {
      background = "quay.png", --!
    }
    Thing "door" {
      image = "door.png", --!
      exit = "cellar", --!
      use = function() rings = coroutine.create(print) end,
    }
    Dialogue "lee" { start = {
      { id = "a", "A", to = "here" }, --!
      { id = "b", "B", to = "there" }, --!
    } }"""
    game(tmp_path, quay, steps="use door; go door", tower="oops( --!\n)", roof="x = = 1 --!")
    write(tmp_path, {"rooms/tower.lua": 'Room "tower" {}\noops() --!'})
    assert sorted(place for _, place in found(tmp_path)) == sorted(planted(tmp_path))


def test_what_a_broken_file_would_declare_is_not_called_missing(tmp_path):
    quay = 'Thing "door" { with = { key = "It fits." } }'
    game(tmp_path, quay, tower='x = = 1 --!\nThing "key" {}')
    assert_named(tmp_path, "script-error", "unexpected symbol")


@pytest.mark.parametrize("main", ["\nx = = 1 --!", "\nerror 'no' --!"])
def test_a_broken_main_file_is_one_finding(tmp_path, main):
    assert found(game(tmp_path, main=main)) == [("script-error", "main.lua:2")]


def test_a_first_room_that_is_missing(tmp_path):
    game(tmp_path, main='Player "ines" {\n  room = "qay", --!\n}')
    assert_named(tmp_path, "missing-room", 'mean "quay"')


def test_a_module_that_only_a_handler_requires_is_searched(tmp_path):
    quay = 'Thing "a" { use = function() require("late")() end }'
    game(tmp_path, quay, files={"late.lua": 'return function()\n  sound "x.wav" --!\nend'})
    assert_named(tmp_path, "missing-asset", "x.wav")


def test_lines_are_counted_alike_with_a_byte_order_mark_and_crlf(tmp_path):
    source = (
        '\ufeffRoom "tower" {}\r\n--[[ a\r\nb ]]\r\nThing "a" {\r\n  lok = "A b.", --!\r\n}\r\n'
    )
    assert_named(game(tmp_path, tower=source), "misspelt-hook", "lok")


def test_names_that_only_look_wrong(tmp_path):
    tower = r"""
    -- sound "commented.wav"
    --[==[ player:go "nowhere" ]==]
    local Cart = {}
    function Cart:go(speed) self.speed = speed end
    function Cart:has(part) return self[part] end
    local tower = Room "tower" { entered = false, center = function() end, looks = 0 }
    Thing "sign" {
      label = 'Thing.get "x/y" isn\'t code', text = "Keep out.", book = "Ulysses", taken = false,
      used = function(self) self.taken = true end, fuse = 3, level = 2,
      with = { ["*"] = "No.", coin = "No.", lee = "No." },
      use = function(self)
        Cart:go "fast"
        Cart:has "wheel"
        sound("bell" .. ".wav")
        sound(("%s.wav"):format "bell")
        self.image = "art/" .. "Lamp.png"
        tower.center()
        after(1, self, "lock")
        say [[music "none.ogg"]]
      end,
      lock = function() end,
    }
    Thing "post" { used = function() end, talk = function(self) self:used() end }"""
    main = 'Thing.template "coin" {} Npc "lee" {}'
    assert checked(game(tmp_path, main=main, tower=tower, files=ASSETS)).findings == []


def test_a_bad_field_that_play_meets_again_is_one_finding(tmp_path):
    quay = 'Room "quay" { walk = { 1, 2, 3 } }'
    main = 'player = Player "ines" { room = "quay", x = 1, y = 1 }'
    assert found(game(tmp_path, quay, main)) == [("script-error", "rooms/quay.lua:1")]


STATE = 'state = Global "state" { oven_lit = false, lever_pulled_1 = false, door_locked = true }'


@pytest.mark.parametrize("code", ["if state.ovenlit then end", "state.oven_ilt = true"])
def test_a_misspelt_field_of_a_global(tmp_path, code):
    quay = f'Thing "a" {{ use = function()\n {code} --!\nend }}'
    assert_named(game(tmp_path, quay, STATE), "misspelt-field", 'Did you mean "oven_lit"?')


def test_a_global_may_gain_fields_that_are_like_its_own(tmp_path):
    code = "state.lever_pulled_2, state.door_unlocked, state.ovens_lit = 1, 2, state.ovens_lit"
    assert found(game(tmp_path, f'Thing "a" {{ use = function() {code} end }}', STATE)) == []
