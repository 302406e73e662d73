"""An author's mistake is named with its file and line, and with what to do."""

import pytest

from moonkeep.core.errors import GameError, MoonkeepError, ScriptError
from moonkeep.kinds.registry import open_game
from support import do, kit_game, said, scripted, started, write


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("if then", "unexpected symbol near 'then'"),
        ('Thing.get "quay/lampp"', 'no thing "lampp" in room "quay". Did you mean "lamp"?'),
        ('Thing "door" { exit = "qay" }', 'no room "qay". Did you mean "quay"?'),
        ('Thing "a" { image = "Lamp.png" }', "letter case differs, which works on some systems"),
        ('Thing "a" { image = "lmap.png" }', 'no asset "lmap.png". Did you mean "lamp.png"?'),
        ('Thing "a" { image = "assets/lamp.png" }', 'inside that folder: write "lamp.png".'),
        ('Thing "a" { look = "A." take = true }', "near 'take'. Is a comma missing before it?"),
        ('Thing "a" { look = \u201cA.\u201d }', "Look for a curly quote"),
        ("local\u00a0n = 1", "no-break space"),
        ("if player.x = 1 then end", "To compare, write ==."),
        ("if player.x != 1 then end", "Lua writes ~="),
        ('Closeup "lid" {}', "such as rooms/lid.lua"),
        ('Thing "a"', 'Thing "a" needs a table after it'),
        ('Thing "lamp" {}', "already declared, at rooms/quay.lua:1"),
        ('Thing "a" { play = 1 }', 'the field "play" would hide the method'),
        ('Thing "a" { arrive = { 1, 2 } }', "`arrive` must be a place"),
        ('Thing "a" { with = { b = 3 } }', "`with` must be a table of strings"),
        ('Npc "lee" {}', "belongs in main.lua"),
        ('thing "a" {}', 'Did you mean "Thing"?'),
        ("player.coins = 1", "player ines is changed while rooms/quay.lua is loading"),
        ("local n = math.random(6)", "would differ each time"),
        ("local n = os.time()", "would differ each time"),
        ('say "hello"', "only inside a handler"),
        ('Dialogue "d" { start = { { id = "a", "A", to = "strat" } } }', 'Did you mean "start"?'),
        ('Dialogue "d" { start = { { id = "a", "A", when = true } } }', "must be a function"),
    ],
)
def test_a_mistake_at_a_files_top_level(tmp_path, line, message):
    game = kit_game(tmp_path, quay=f'Thing "lamp" {{}}\n{line}\n')
    write(game, {"assets/lamp.png": b""})
    with pytest.raises(ScriptError, match=r"^rooms/quay\.lua:2: ") as caught:
        started(game)
    assert message in str(caught.value)
    assert "moonkeep" not in str(caught.value)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('error "boom"', "boom"),
        ("error {}", "error() was given a table"),
        ("coins = 1", 'there is no global "coins". Give it a first value'),
        ('player.say "hi"', "write a colon"),
        ('ines:say "hi"', 'write: local ines = Player.get "ines"'),
        ("player.has(self)", "write a colon"),
        ('player:sya "hi"', 'Did you mean "say"?'),
        ('player:go "qay"', 'Did you mean "quay"?'),
        ('player:face "est"', 'Did you mean "'),
        ('Npc "lee":say "hi"', 'To find one, write Npc.get "lee"'),
        ("after(1, self, function() end)", "a function cannot be saved, but its name can"),
        ('after(1, self, "ues")', 'no function "ues". Did you mean "use"?'),
        ('after(1, self, "remove")', "Give thing quay/lamp one that calls :remove."),
        ("self:remove() player:pick_up(self)", "thing quay/lamp was removed for good"),
        ("wait(-1)", "needs a number of seconds"),
        ('sound "bell.wav"', 'no asset "bell.wav"'),
        ('register_class("A", {})', "belongs at the top level"),
        ("coroutine.yield()", "Use wait(seconds) instead"),
    ],
)
def test_a_mistake_in_a_handler(tmp_path, line, message):
    quay = f'Thing "lamp" {{ use = function(self) say "First."\n{line}\nend }}'
    with started(kit_game(tmp_path, quay=quay)) as play, pytest.raises(ScriptError) as caught:
        do(play, "use lamp")
    assert str(caught.value).startswith("rooms/quay.lua:2: ")
    assert message in str(caught.value)
    assert said(caught.value.events) == ["First."]


@pytest.mark.parametrize("line", ["Gull.hunger = 1", "Gull.route[1] = 1", "state.route[1] = 1"])
def test_a_template_cannot_change_even_through_a_table_that_it_shares(tmp_path, line):
    main = """state = Global "state" { route = {} }
    Gull = Npc.template "gull" { route = state.route }"""
    game = scripted(tmp_path, line, main=main)
    with started(game) as play, pytest.raises(ScriptError, match=r'^main\.lua:3: .*"gull"'):
        do(play, "use 1")


@pytest.mark.parametrize(
    "line", ['Thing "key" {}', 'register_class("A", {})', 'persistable({}, "global", "own")']
)
def test_a_file_that_only_a_handler_requires_cannot_declare(tmp_path, line):
    game = write(scripted(tmp_path, 'require "late"'), {"late.lua": "\n" + line})
    with started(game) as play, pytest.raises(ScriptError, match=r"^late\.lua:2: .* of main\.lua"):
        do(play, "use 1")


@pytest.mark.parametrize("module", ["props", "outer"])
def test_two_rooms_cannot_require_a_file_that_declares_things(tmp_path, module):
    quay = 'require "props" require "outer" require "plain"'
    attic = f'require "plain"\nrequire "{module}"'
    game = scripted(tmp_path, 'player:go "attic"', quay=quay, attic=attic)
    write(game, {"props.lua": 'Thing "key" {}', "outer.lua": 'require "props"', "plain.lua": ""})
    with started(game) as play, pytest.raises(ScriptError, match=r'^rooms/attic\.lua:2: .*"quay"'):
        do(play, "use 1")


def test_undo_after_an_error_goes_back_to_before_that_turn(tmp_path):
    scripts = ("player.coins = 1", 'player.coins = 2 wait(1) error "boom"', "say(player.coins)")
    with started(scripted(tmp_path, *scripts)) as play:
        do(play, "use 1", "/step 1", "use 2")
        with pytest.raises(ScriptError, match="boom"):
            play.resume()
        assert said(do(play, "/undo", "use 3")) == ["1"]


def test_a_script_that_never_gives_the_player_a_turn_is_stopped(tmp_path):
    game = scripted(tmp_path, "while true do wait(1) end")
    with started(game) as play, pytest.raises(ScriptError, match="never gives the player a turn"):
        do(play, "use 1")


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("save_verison = 1", 'unknown key "save_verison". Did you mean "save_version"?'),
        ("size = 320", "size must be"),
        ('font = "no.ttf"', 'no asset "no.ttf"'),
        ('lua = "5.1"', "runs on Lua 5.4"),
        ("title", "game.toml: "),
    ],
)
def test_a_mistake_in_game_toml(tmp_path, toml, message):
    with pytest.raises(GameError) as caught:
        open_game(kit_game(tmp_path, toml=toml))
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"main.lua": 'Player "a" { room = "b" }'}, "has no game.toml"),
        ({"main.lua": "", "game.toml": 'id = "a"\ntitle = "A"'}, '"version" is missing'),
        ({"main.lua": "", "game.toml": 'id="a"\ntitle="A"\nversion="1"'}, "needs a player"),
    ],
)
def test_a_game_that_is_only_begun(tmp_path, files, message):
    with pytest.raises(MoonkeepError, match=message):
        started(write(tmp_path, files))


def test_files_saved_by_notepad_are_the_same_game(tmp_path):
    quay = """local quay = Room "quay" { setups = 0 }
    function quay:setup() self.setups = self.setups + 1 end
    Thing "sign" { look = function() say([[One
two]] .. quay.setups) end }"""
    game = kit_game(tmp_path, quay=quay)
    with started(game) as play:
        slot = play.save("before")
        for path in game.rglob("*.*"):
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        with started(game, play.store) as later:
            later.load(slot)
            assert said(do(later, "look sign")) == ["One\ntwo1"]


def test_a_handler_that_lacks_its_self_is_told_so(tmp_path):
    game = kit_game(tmp_path, quay='Thing "lamp" { use = function() self.lit = true end }')
    with started(game) as play, pytest.raises(ScriptError, match=r"function\(self\)"):
        do(play, "use lamp")
