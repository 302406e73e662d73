"""Ways in which other games have come back wrong from a save that was whole."""

import io
import threading

import pygame
from PIL import Image

from db.stores import png
from faults.games import BELFRY
from moonkeep.core.protocol import Type
from support import do, moonkeep, said, texts, write
from window.conftest import invisible_window, sit  # noqa: F401

CHAT = """local chat = Dialogue "%s" { start = { %s } }
Npc "%s" { room = "quay", talk = function() chat:run() end }
"""


def chat(name, *options):
    return CHAT % (name, ",".join(options), name)


def test_rooms_fields_and_options_are_added_removed_renamed_and_reordered(player):
    ask = '{ id = "ask", "The word?", once = true, run = function() state.word = true end }'
    bye, rain = '{ id = "bye", "Bye.", to = "end" }', '{ id = "rain", "Rain?", once = true }'
    key, gate = 'Thing "key" { take = true }', 'Thing "gate" { exit = "%s" }'
    player.install(
        'state = Global "state" { mood = 1 }' + chat("lee", rain, ask, bye),
        quay=gate % "shed",
        shed=key + gate % "yard",
        yard=gate % "quay",
    )
    player.save_after("go gate", "take key", "go gate", "go gate", "talk lee", "2", "2", "talk lee")
    tower = """Thing "lock" { with = { key = function()
      if state.knows_word then win "It opens." end end } }"""
    player.install(
        chat("lee", bye, '{ id = "new", "News?" }', ask.replace(".word", ".knows_word"))
        + """state = Global "state" { tide = "low" }
        migrate(1, function(save)
          save:rename("room", "shed", "hut")
          local saved = save:get("global", "state")
          saved.knows_word, saved.word = saved.word, nil
        end)""",
        toml="save_version = 1",
        tower=tower,
        hut=gate % "quay" + key,
        quay=gate % "tower",
    )
    typed = "1\ngo gate\nuse key with lock\n"
    result = moonkeep("play", *player.arguments, "--text", "--load", "old", typed=typed)
    assert result.stderr.endswith("1. Bye.\n2. News?\n")
    assert result.stdout.endswith("It opens.\n*** You have won ***\n")


def test_a_load_after_the_music_faded_has_the_saved_track_at_the_saved_volume(player):
    player.install(
        quay="""Room "quay" { setup = function() music "sea.ogg" end }
        Thing "band" {
          use = function() music("jig.ogg", { volume = 0.8 }) end,
          talk = function() music("jig.ogg", { volume = 0.1 }) wait(1) music(nil) end,
        }"""
    )
    write(player.game, {"assets/sea.ogg": "", "assets/jig.ogg": ""})
    play = player.start("use band", "/save old", "talk band")
    assert "music" not in play.view()
    play.load("old")
    for loaded in (play, player.load()[0]):
        assert loaded.view()["music"] == {"file": "jig.ogg", "volume": 0.8}


def test_a_load_while_a_dialogue_is_open_brings_back_the_saved_one_alone(player):
    lee = chat("lee", '{ id = "a", "Lee?", run = "Ferries.", to = "end" }')
    player.install(lee + chat("kim", '{ id = "a", "Kim?", run = "Nets." }'))
    player.save_after("talk lee")
    play = player.start("talk kim")
    assert texts(do(play, "/load old"), "description")[-1] == "1. Lee?"
    assert (said(do(play, "1")), play.status.at_rest) == (["Ferries."], True)


def test_a_save_from_the_open_menu_pictures_the_scene(player, sit):  # noqa: F811
    player.install(quay='Room "quay" { background = "sea.png" }')
    player.edit("main.lua", 'room = "quay"', 'room = "quay", hidden = true')
    write(player.game, {"assets/sea.png": png("teal", (320, 180))})
    seat = sit(player.game)
    seat.choose("New Game")
    seat.save("From the menu")
    picture = seat.ask(lambda play: play.store.screenshot(play.store.find("From the menu").id))
    assert Image.open(io.BytesIO(picture)).getcolors() == [(320 * 180, (0, 128, 128))]


def test_an_autosave_of_a_large_state_writes_only_what_changed(player, disk):
    crowd = """Thing "horn" { use = function()
      for _ = 1, 2000 do Rat:spawn { diary = ("?"):rep(2000) } end
    end }"""
    rooms = BELFRY | {"quay": BELFRY["quay"] + crowd}
    rooms["main"] += ' Rat = Npc.template "rat" {}'
    player.install(**rooms)
    play, writes = player.start("use bell", autosave=True), []

    def writes_of(command):
        writes.clear()
        do(play, command)
        return writes.count("write")

    disk.before = writes.append
    whole, one_ring = writes_of("use horn"), writes_of("use bell")
    assert 0 < one_ring < whole / 5


def test_frames_are_drawn_while_an_autosave_waits_for_the_disk(player, sit, disk):  # noqa: F811
    player.install(**BELFRY)
    seat, writers = sit(player.game), set()
    seat.choose("New Game")
    writing, disk_is_free = threading.Event(), threading.Event()

    def stall(operation):
        writers.add(threading.current_thread())
        writing.set()
        disk_is_free.wait(60)

    disk.before = stall
    seat.shell.runner.send(Type(text="use bell"))
    assert writing.wait(60)
    seat.surface.fill("magenta")
    seat.frame()
    assert seat.shell.runner.busy and seat.surface.get_at((480, 270)) != pygame.Color("magenta")
    disk_is_free.set()
    assert len(seat.slots("auto")) == 1
    assert threading.current_thread() not in writers
