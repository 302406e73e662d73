"""`--saves`: saves that release 1 made, checked against release 2."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from check.checking import checked
from moonkeep.cli import app
from moonkeep.kinds.registry import open_game
from moonkeep.tools.check import old_saves
from moonkeep.tools.check.report import Report
from moonkeep_db import Store
from support import do, kit_game, started, write

QUAY = """
Thing "key" { take = true }
Thing "door" { use = function() if %s then win() end end }
Thing "switch" { use = function() state.%s = true profile.set("seen", true) end }
"""


def release(folder, flag, main="", toml=""):
    """The door opens for the key, unless the switch has set `jammed`."""
    quay = QUAY % ('player:has "key" and not state.jammed', flag)
    kit_game(folder, f'state = Global "state" {{}} {main}', toml=toml, quay=quay)
    return write(folder, {"walkthrough.txt": "take key\nuse door\n"})


@pytest.fixture
def saves(tmp_path):
    """Release 2 has no way to set `jammed`, but the second save has it."""
    path = tmp_path / "old" / "test.saves"
    with closing(Store(path, "test")) as store:
        with started(release(tmp_path / "game", "jammed"), store) as play:
            do(play, "take key", "/save Fine", "use switch", "/save Jammed")
            do(play, "/undo", "use door", "/save Done")
        store.export_slot(2, path.with_name("jammed.zip"))
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def outlooks(report):
    return {save.title: save.loads and save.outlook for save in report.old_saves}


def test_a_save_that_can_no_longer_be_won_is_named_and_no_file_changes(tmp_path, saves):
    before = contents(saves.parent)
    report = checked(release(tmp_path / "game", "lit"), saves=[saves])
    assert outlooks(report) == {"Fine": "winnable", "Jammed": "unwinnable", "Done": "finished"}
    [finding] = report.findings
    assert (finding.kind, finding.place.file) == ("old-save", str(saves))
    assert 'save 2, "Jammed"' in finding.message
    assert contents(saves.parent) == before


def saved(folder, main, quay, *commands):
    game = kit_game(folder / "old", main, quay=quay)
    with closing(Store(folder / "old.saves", "test")) as store, started(game, store) as play:
        do(play, *commands)
    return folder / "old.saves"


def test_a_script_error_that_only_old_saves_meet_is_named_once(tmp_path):
    quay = """Thing "bell" { use = function() win() end } Thing "up" { exit = "tower" }
    Thing "jar" { use = function() state.stats = { hp = 5 } end }"""
    main = 'state = Global "state" { stats = { hp = 9%s } }'
    path = saved(
        tmp_path, main % "", quay.replace("exit", "label"), "use jar", "/save A", "/save B"
    )
    tower = 'Thing "wand" { use = function() say("" .. state.stats.mp) end }'
    kit_game(tmp_path / "new", main % ", mp = 2", quay=quay, tower=tower)
    report = checked(write(tmp_path / "new", {"walkthrough.txt": "use bell"}), saves=[path])
    [finding] = report.findings
    assert (finding.kind, str(finding.place)) == ("script-error", "rooms/tower.lua:1")
    assert (finding.commands, "old.saves" in finding.met) == (["go up", "use wand"], True)
    assert {(it.outlook, len(it.errors)) for it in report.old_saves} == {("winnable", 1)}


@pytest.mark.parametrize(("ending", "outlook"), [("win()", "winnable"), ("x()", "unwinnable")])
def test_a_save_in_the_last_cutscene_is_not_yet_at_the_end(tmp_path, ending, outlook):
    quay = 'Thing "bell" { use = function() say "A" say "B" %s end }'
    path = saved(tmp_path, "", quay % "win()", "/step 1", "use bell", "/save Cut")
    kit_game(tmp_path / "new", "", quay=quay % ending)
    report = checked(tmp_path / "new", saves=[path], random_turns=0)
    assert outlooks(report)["Cut"] == outlook


BELL = 'Thing "bell" { use = function() win() end }\nThing "fuse" { use = function() %s end }'
BURNS = 'start(Room.get "quay", "burn") end } Room "quay" { burn = function() %s'
LIT = BURNS % 'say "Fizz." wait(500) say "Bang."'


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(old_saves, "SECONDS_A_SAVE", 0)


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(
    ("old", "new", "outcomes", "words"),
    [
        (LIT, LIT + ' say "Oh."', [], "loads"),
        (LIT, BURNS % 'say "Fizz." say "Hiss." wait(500) say "Bang."', ["moved"], "has moved"),
        (LIT, BURNS % 'say "Fizz."', ["caught up"], "the last that is left"),
        (LIT, BURNS % "", ["dropped"], "is dropped"),
        ('say "A" wait(1) say "B"', "", ["goes back"], "start of that turn"),
    ],
)
def test_each_script_that_an_edit_disturbs_is_told(tmp_path, old, new, outcomes, words):
    steps = ("use fuse", "/wait 9") if old == LIT else ("/step 1", "use fuse")
    path = saved(tmp_path, "", BELL % old, *steps, "/save Lit")
    kit_game(tmp_path / "new", "", quay=BELL % new)
    command = ["check", str(tmp_path / "new"), "--random", "0", "--saves", str(path)]
    [save] = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)["old_saves"]
    assert [it["outcome"] for it in save["scripts"]] == outcomes
    assert all("quay" in it["script"] for it in save["scripts"])
    assert words in CliRunner().invoke(app, command).stdout


@pytest.mark.usefixtures("no_search")
@pytest.mark.slow
def test_a_script_of_the_first_save_format_is_told_too(tmp_path):
    releases, report = Path(__file__).parents[1] / "releases", Report()
    main = shutil.copytree(releases / "games/ferry", tmp_path / "ferry") / "main.lua"
    main.write_text(
        main.read_text("utf-8") + '\nNpc.get("lee").watch_tide = function() end', "utf-8"
    )
    save = releases / "1.0.0/ferry-asleep.zip"
    old_saves.check_old_saves(open_game(main.parent), save, report, lambda *_: None)
    [script] = report.old_saves[0].scripts
    assert (script.script, script.outcome) == ("npc lee: watch_tide", "dropped")


@pytest.mark.usefixtures("no_search")
def test_saved_variables_and_fields_that_were_renamed_are_named(tmp_path):
    def version(local, name, field):
        quay = f"""local {local}, late = 0
        Thing "rope" {{ take = true, use = function(self)
          {local}, {name}, late, self.{field}, self.kept = {local} + 1, 1, 1, 1, 1
          animate(self, {{ opacity = 0 }}, 1) player:pick_up(self) end }}"""
        return kit_game(tmp_path / "game", f"{name} = nil", quay=quay)

    path, report = tmp_path / "test.saves", Report()
    with closing(Store(path, "test")) as store, started(version("a", "b", "c"), store) as play:
        do(play, "use rope", "/save Old")
    for names in ("abc", "xyz"):
        old_saves.check_old_saves(open_game(version(*names)), path, report, lambda *_: None)
    same, renamed = report.old_saves
    assert same.notices == []
    assert [it.partition(",")[0].removeprefix("This save has ") for it in renamed.notices] == [
        "the global `b`",
        "the variable `a` of rooms/quay.lua",
        "the field `c`",
    ]


NAMED = """state = Global "state" {}
local Coin, Purse, MOODS = register_class("Coin", {}), {}, { angry = {} }
function state:ring() end
function state:opened() end
local lee, bob = Npc "lee" { room = "quay" }, Npc "bob" {}
local chat = Dialogue "chat" { start = { { id = "fare", "Fare?", once = true, to = "end" } } }
Room "cellar" {}
function play()
  state.coins, state.held = { setmetatable({}, Coin) }, setmetatable({}, Purse)
  state.mood, state.use, state.friend, lee.room = MOODS.angry, state.opened, bob, "cellar"
  after(900, state, "ring")
  chat:run()
end"""


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("nothing", None),
        ("Coin", 'the class "Coin"'),
        ("Purse", "the table `Purse` of main.lua"),
        ("angry", "the table `MOODS.angry` of main.lua"),
        ("opened", "the function `opened` of global state"),
        ("ring", "a timer for the handler `ring` of global state"),
        ("fare", 'the chosen option "fare" of dialogue chat'),
        ("bob", "npc bob"),
        ("cellar", "room cellar"),
    ],
)
def test_all_else_that_a_save_names_and_an_update_renames_is_told(tmp_path, name, words):
    quay, report = 'Thing "rope" { use = play }', Report()
    path = saved(tmp_path, NAMED, quay, "use rope", "1", "/save Old")
    game = kit_game(tmp_path / "new", NAMED.replace(name, "other"), quay=quay)
    old_saves.check_old_saves(open_game(game), path, report, lambda *_: None)
    told = [it.partition(", which")[0] for it in report.old_saves[0].notices]
    assert told == ([f"This save has {words}"] if words else [])


def test_a_migration_mends_it(tmp_path, saves):
    mend = 'migrate(1, function(save) save:delete("global", "state") end)'
    game = release(tmp_path / "game", "lit", mend, "save_version = 1\n")
    report = checked(game, saves=[saves.with_name("jammed.zip")])
    assert (report.findings, outlooks(report)) == ([], {"Jammed": "winnable"})


def test_a_save_that_does_not_load_is_named_with_the_cause(tmp_path, saves):
    broken = '\nmigrate(1, function(save) error "not yet" end)'
    game = release(tmp_path / "game", "lit", broken, "save_version = 1\n")
    report = checked(game, saves=[saves.with_name("jammed.zip")])
    assert outlooks(report) == {"Jammed": False}
    assert "main.lua:2: not yet" in report.findings[0].message


@pytest.mark.parametrize("harm", [lambda data: data[:5000], lambda data: b"Dear diary", bytes])
def test_a_file_that_is_damaged_or_another_games_is_a_finding(tmp_path, saves, harm):
    saves.write_bytes(harm(saves.read_bytes()))
    game = release(tmp_path / "game", "lit")
    if harm is bytes:
        write(game, {"game.toml": 'id = "other"\ntitle = "Other"\nversion = "2"\n'})
    before = contents(saves.parent)
    finding, *_ = checked(game, saves=[saves]).findings
    assert (finding.kind, finding.place.file) == ("old-save", str(saves))
    assert contents(saves.parent) == before
