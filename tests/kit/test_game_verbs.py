"""A game's own verbs, and which thing a command means."""

import pytest

from kit.interface import unbroken_and_reloaded
from moonkeep.core.errors import ScriptError
from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Act, Verbs
from support import do, kit_game, reload, said, started, texts

MAIN = """
player = Player "ines" { room = "quay", x = 0, y = 9, inventory = { Thing "rope" {} } }
Verb "push" { words = { "lean on" }, refusal = function(it) say(it.label .. " stays.") end }
Verb "turn_on" { walk = false }
Verb "tie" { preposition = "around", refusal = "No knot." }
Verb "drop" {}
Verb "take" { label = "Grab", words = { "nab" } }
Verb.drop "talk"
"""
QUAY = """
Thing "post" { x = 120, y = 9, aliases = { "Old Bollard" }, default_verb = "push",
  push = function(self) say "Heave." self.leans = true say "Ho." end,
  turn_on = function() say("From " .. player.x) end,
  tie = { rope = function(self, rope) say("Tied " .. rope.label) end },
}
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return kit_game(tmp_path_factory.mktemp("verbs"), MAIN, quay=QUAY)


def test_verbs_are_typed_saved_and_undone(game):
    lines = "turn on post", "lean on the old bollard", "tie rope around post", "push rope"
    assert unbroken_and_reloaded(game, *lines) == [
        "From 0",
        "Heave.",
        "Ho.",
        "Tied rope",
        "rope stays.",
    ]


def test_other_ways_to_say_them(game):
    with started(game) as play:
        lines = "grab post", "nab post", "post", "tie post to rope", "tie rope to me", "drop me"
        assert said(do(play, *lines)) == [
            *["I can't take that."] * 2,
            *["Heave.", "Ho.", "Tied rope", "No knot.", "I can't do that."],
        ]
        hints = texts(do(play, "tie rope", "talk post", "get post", "rope"), "hint")
        assert hints[0] == "Tie rope around what?"
        assert [hint[:14] for hint in hints[1:]] == ["Try look, take"] * 3
        assert play.ask(Verbs())[4:7] == ["push X", "turn on X", "tie X around Y"]


def test_the_window_is_offered_them(game):
    with started(game) as play:
        post = play.view()["figures"][0]
        assert post["verbs"] == ["push"]
        assert post["all_verbs"] == ["turn_on", "push", "look"]
        assert post["item_verbs"] == {"thing:rope": ["tie"]}
        play.send(Act("tie", post["ref"]))
        play.send(Act("talk", post["ref"]))
        assert play.turns() == []
        assert said(play.send(Act("tie", post["ref"], "thing:rope")) + play.resume()) == [
            "Tied rope"
        ]


def test_a_game_may_drop_every_built_in_verb(tmp_path):
    main = 'for _, name in ipairs { "look", "use", "take", "talk", "go" } do Verb.drop(name) end'
    main += ' Verb "poke" {}'
    with started(kit_game(tmp_path, main, quay='Thing "a" { poke = "Ow.", use = 3 }')) as play:
        assert said(do(play, "look a", "use a", "poke a")) == ["Ow."]
        assert texts(do(play, "look"), "description") == ["== quay ==\nHere: a."]
        assert [it["verbs"] for it in play.view()["figures"]] == [["poke"], []]


def test_a_selected_verb_is_saved_and_lasts_for_one_command(tmp_path):
    main = f"""{MAIN} Overlay "bar" {{}} show "bar"
    Thing "button" {{ room = "bar", use = function() Verb.select "tie" end }}"""
    with started(kit_game(tmp_path, main, quay=QUAY)) as play:
        do(play, "button")
        reload(play)
        assert (play.view()["verb"], play.view()["item_verb"]) == ("tie", "tie")
        do(play, "look post")
        assert (play.view().get("verb"), play.view()["item_verb"]) == (None, "use")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('Npc "a" { default_verb = "tlak" }', 'no verb "tlak". Did you mean "talk"?'),
        ('Npc "a" { default_verb = "xyz" }', 'Declare it in main.lua: Verb "xyz" {}'),
        ('Verb.drop "tlak"', 'Did you mean "talk"?'),
        ('Verb "push" { lable = "Push" }', 'unknown key "lable". Did you mean "label"?'),
        ('Verb "push" { words = "shove" }', "`words` must be a list"),
        ('Verb "push"', "needs a table after it"),
        ('Verb "push" {} Verb "push" {}', "already declared, at main.lua:2"),
        ('Verb "play" {}', 'words = { "play" }'),
        ('Verb "exit" {}', "means something else"),
        ('Verb "tie" { preposition = "to" } Npc "a" { tie = "No." }', "`tie` must be a table"),
        ('Npc "a" { aliases = "b" }', "`aliases` must be a list"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, message):
    with pytest.raises(ScriptError, match=r"^main\.lua:2: ") as caught:
        started(kit_game(tmp_path, f"\n{line}"))
    assert message in str(caught.value)


def keys(tmp_path, door):
    main = f"""
    local a, b = Thing "key" {{ label = "key" }}, Thing "b" {{ label = "key", fits = true }}
    player.inventory = {{ a, b }}
    Thing "door" {{ room = "quay", with = {{ {door} }} }}"""
    return started(kit_game(tmp_path, main))


@pytest.mark.parametrize(
    "door",
    ['b = "Open."', 'b = "Open.", ["*"] = "No."', 'key = "No.", b = function() say "Open." end'],
)
def test_of_two_keys_the_one_that_fits_is_used(tmp_path, door):
    with keys(tmp_path, door) as play:
        assert said(do(play, "use key with door", "/replay")) == ["Open.", "Open."]


def test_a_replay_takes_the_key_that_was_clicked(tmp_path):
    with keys(tmp_path, 'b = "Open."') as play:
        play.send(Act("use", "thing:quay/door", "thing:key"))
        assert said(do(play, "/replay")) == ["That doesn't work."]


def test_the_player_is_asked_if_only_the_handler_can_tell_the_keys_apart(tmp_path):
    with keys(tmp_path, '["*"] = function(_, key) say(key.fits and "Open." or "No.") end') as play:
        hints = texts(do(play, "use key with door"), "hint")
        assert hints == ["Which do you mean: thing:key or b?"]
        assert said(do(play, "use thing:key with door", "use b with door")) == ["No.", "Open."]


def test_nobody_is_asked_which_of_two_equal_coins(tmp_path):
    main = """local Coin = Thing.template "coin" {}
    Thing "slot" { room = "quay", with = { coin = function(_, it) it:remove() say "Clink." end },
      use = function() player:pick_up(Coin:spawn {}) end }"""
    with started(kit_game(tmp_path, main)) as play:
        assert said(do(play, "use slot", "use slot", *["use coin with slot"] * 2)) == ["Clink."] * 2


@pytest.mark.parametrize(
    "change", ["coin.hidden = true", "coin.scenery = true", "coin:remove()", "coin.room = nil"]
)
def test_a_coin_that_goes_while_the_player_walks_over_is_not_taken(tmp_path, change):
    quay = f"""local room = Room "quay" {{}}
    local coin = Thing "coin" {{ x = 200, y = 9, take = true }}
    function room:enter() after(1, self, "go") end
    function room:go() {change} end"""
    with started(kit_game(tmp_path, MAIN, quay=quay)) as play:
        play.send(Act("take", "thing:quay/coin"))
        play.send(Advance(ms=9000))
        assert [it["label"] for it in play.view()["inventory"]] == ["rope"]


OWN_NAMES = """
show = show or {}
if not hide then hide = 0 end
back, on = back or 3, on or false
function Verb(name) return name .. "!" end
Thing "sign" { room = "quay", text = { 1 }, push = 3, drag = 0.5, shortcut = true,
  use = function(self)
    show[1], hide, self.text = "a", hide + (on or back), { 2 }
    say(Verb(#show .. hide .. self.text[1] .. ask()))
  end }
"""


def test_a_games_own_globals_and_fields_keep_their_meaning(tmp_path):
    quay = 'Overlay = Overlay or "o" function ask() return Overlay end'
    game = kit_game(tmp_path, OWN_NAMES, quay=quay)
    assert unbroken_and_reloaded(game, "use sign", "use sign") == ["132o!", "162o!"]


@pytest.mark.parametrize(
    ("call", "advice"),
    [('unpack { "x" }', '"table.unpack"'), ("floor(1)", '"math.floor"'), ("table.getn {}", "#")],
)
def test_a_call_from_another_lua_is_given_its_name_here(tmp_path, call, advice):
    with pytest.raises(ScriptError, match=r"^main\.lua:1: ") as caught:
        started(kit_game(tmp_path, call))
    assert advice in str(caught.value)
