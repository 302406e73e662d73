import pygame
import pytest
from PIL import Image

from moonkeep.drawing.theme import Theme
from moonkeep.tools.dev import reloader
from moonkeep.tools.dev.guides import REGION
from moonkeep.tools.dev.requests import Run
from support import do, started
from window.kit.views import GREEN

MAIN = """
state = Global "state" { lit = false, coins = 3 }
player = Player "ines" { room = "quay", x = 100, y = 120, image = "block.png" }
"""
QUAY = """
local quay = Room "quay" {
  background = "wide.png", walk = { { 9, 99, 300, 99, 300, 150, 9, 150 } }
}
local lamp = Thing "lamp" { area = { 90, 80, 20, 20 }, stand = { x = 100, y = 120 } }
function lamp:use() cutscene(function() say "One." say "Two." say "Three." end) end
function quay:setup() lamp.label = state.lit and "lit lamp" or "lamp" end
local gate = Thing "gate" { area = { 250, 80, 20, 20 }, exit = "tower", hidden = true }
Thing "bell" { area = { 130, 80, 20, 20 }, use = function() after(30, quay, "open") end }
Thing "coin" { area = { 200, 80, 20, 20 }, take = true }
function quay:open() gate.hidden = false end
"""
TOWER = 'Room "tower" { enter = function() win() end }'


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr(reloader, "SECONDS_BETWEEN_LOOKS", 0)


@pytest.fixture
def author(play):
    return play(MAIN, quay=QUAY, tower=TOWER, dev=True, size=(960, 540))


def edit(author, name, old, new):
    path = author.game.path / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def log(author):
    return author.shell.screen.console.texts


def go_to_second_line(author):
    author.click_on("lamp")
    while author.lines != ["Two."]:
        author.wait(author.session.status.next_wake)


def open_inspector(author):
    author.press("f1")
    return author.shell.screen.tree


def test_an_edit_shows_in_the_middle_of_a_cutscene(author):
    go_to_second_line(author)
    edit(author, "rooms/quay.lua", '"Two."', '"Deux."')
    author.wait_until(lambda: author.lines == ["Deux."], "the new words")
    assert author.play_out() == ["Deux.", "Three."]


def test_the_menu_and_the_window_show_an_edited_title(author, invisible_window):
    edit(author, "game.toml", 'title = "', 'title = "New ')
    author.wait_until(lambda: author.session.game.title.startswith("New "), "the new title")
    assert invisible_window.title == author.session.game.title


def test_an_input_method_writes_in_the_pane_that_has_the_focus(author):
    tree = open_inspector(author)
    author.point(author.shell.screen.console.rect.center)
    author.post(pygame.TEXTEDITING, text="に", start=1, length=0)
    author.settle()
    assert tree.search.shown == ("に", 1)


def test_a_repainted_picture_shows(author):
    assert author.box_of(GREEN)
    Image.new("RGB", (20, 20), (1, 2, 3)).save(author.game.path / "assets/block.png")
    author.wait_until(lambda: author.box_of((1, 2, 3)), "the new picture")


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("rooms/quay.lua", "local lamp =", "local lamp lamp lamp"),
        ("rooms/tower.lua", "win() end", "win() ned"),
        ("main.lua", '"block.png"', '"blokc.png"'),
        ("game.toml", "title =", "titel ="),
    ],
)
def test_a_broken_file_holds_the_game_until_it_is_mended(author, name, good, bad):
    go_to_second_line(author)
    dev = author.shell.screen
    edit(author, name, good, bad)
    assert name in author.wait_until(lambda: dev.reloader.problem, "the error")
    author.click((300, 300))
    assert dev.holds_clock(False) and author.box_of(Theme.danger)
    edit(author, name, bad, good)
    author.wait_until(lambda: not dev.holds_clock(False), "play to go on")
    assert author.play_out() == ["Two.", "Three."]


def test_a_game_that_fails_at_its_start_begins_once_it_is_mended(play):
    author = play(MAIN + "oops(", quay=QUAY, tower=TOWER, dev=True)
    assert author.page == "Failure"
    edit(author, "main.lua", "oops(", "")
    author.wait_until(lambda: author.page is None, "the game")
    assert author.place_of("lamp")


def test_a_script_that_failed_goes_on_once_it_is_mended(play):
    broken = QUAY.replace('say "Three."', 'sya "Three."')
    author = play(MAIN, quay=broken, tower=TOWER, dev=True)
    go_to_second_line(author)
    author.play_out()
    assert author.page == "Failure"
    edit(author, "rooms/quay.lua", "sya", "say")
    author.wait_until(lambda: author.page is None, "the game")
    assert author.play_out() == ["Two.", "Three."]


def test_a_click_toggles_a_value_and_the_room_is_rebuilt(author):
    tree = open_inspector(author)
    author.click(tree.rows['Global.get("state").lit'].center)
    assert author.place_of("lit lamp")


def test_a_value_is_found_and_edited_by_keyboard(author):
    tree = open_inspector(author)
    author.type("state coins")
    author.press("down", "down", "down", "return", "backspace")
    author.enter("40 + 2")
    assert [line.text for line in tree.lines] == ["", "", "42"]


def test_a_rooms_button_jumps_there(author):
    author.click(open_inspector(author).go_buttons["tower"].center)
    assert author.view.room.name == "tower"


def test_a_slip_in_the_console_is_shown_and_keeps_the_place(author):
    go_to_second_line(author)
    open_inspector(author)
    author.press("tab")
    author.enter("stat.coins", "state.coins")
    assert "console:1:" in log(author)[1] and log(author)[3] == "3"
    assert (author.page, author.lines) == (None, ["Two."])


def test_a_search_through_a_broken_room_names_it_and_play_goes_on(play):
    author = play(MAIN, quay=QUAY, tower=TOWER + " oops()", dev=True)
    open_inspector(author)
    author.type("z")
    assert "rooms/tower.lua:1:" in log(author)[0] and author.page is None
    author.click_on("coin")
    author.play_out()
    assert author.carried == ["coin"]


def test_a_finding_is_logged_once(play):
    quay = """Room "quay" { setup = function()
      ambient(function() while true do state.coins = state.coins + 1 wait(1) end end)
    end }"""
    author = play(MAIN, quay=quay, dev=True)
    author.wait(3000)
    (finding,) = log(author)
    assert finding.startswith("rooms/quay.lua:2: an ambient script changes")


def test_guides_show_the_floor_and_the_hotspots(author):
    author.press("f2")
    assert author.surface.get_at(author.on_screen(50, 99))[:3] == Theme.good
    assert author.surface.get_at(author.on_screen(200, 90))[:3] == Theme.accent


def test_guides_show_islands_regions_shapes_footprints_and_paths(play):
    quay = """Room "quay" { background = "wide.png",
      walk = { { { 9, 99, 200, 99, 200, 150, 9, 150 } }, { { 220, 99, 300, 99, 300, 150 } } } }
    Region "puddle" { area = { 20, 110, 30, 20 } }
    Thing "sail" { area = { 100, 30, 160, 30, 160, 90 } }
    Thing "crate" { x = 180, y = 140, scenery = true, footprint = { -9, -9, 18, 9 } }"""
    author = play(MAIN, quay=quay, dev=True, size=(960, 540))
    author.click(author.on_screen(160, 120))
    author.point((0, 0))
    author.press("f2")
    guides = {
        (260, 99): Theme.good,
        (35, 130): REGION,
        (140, 70): Theme.accent,
        (180, 131): Theme.danger,
        (130, 120): Theme.text,
    }
    assert {at: author.surface.get_at(author.on_screen(*at))[:3] for at in guides} == guides


def test_shift_gives_a_place_a_polygon_and_an_area(author):
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    try:
        author.click(author.on_screen(10, 20))
        author.click(author.on_screen(30, 40))
        author.drag(author.on_screen(70, 90), author.on_screen(50, 60))
    finally:
        pygame.key.set_mods(0)
    picked = ["x = 10, y = 20", "{ 10, 20, 30, 40 }", "area = { 50, 60, 20, 30 }"]
    assert log(author) == [f"Copied: {text}" for text in picked] and author.commands == []


def test_a_recording_wins_the_game_and_replaces_no_file(author):
    kept = author.game.path / "walkthrough.txt"
    kept.write_text("mine")
    author.click_on("coin")
    author.wait(200)
    author.click(author.on_screen(50, 140))  # cuts the last command short
    author.click_on("bell")
    author.play_out()
    author.wait(31_000)
    author.click_on("lamp")
    author.play_out()
    author.press("ctrl+z")
    author.click_on("gate")
    author.play_out()
    assert author.page == "Ending"
    author.press("f4")
    lines = (author.game.path / "walkthrough-2.txt").read_text().splitlines()
    assert (lines[0], lines[1][:6], lines[2:]) == ("use bell", "/wait ", ["go gate"])
    assert kept.read_text() == "mine"
    with started(author.game.path) as game:
        do(game, *lines)
        assert game.status.ended == "won"


def test_a_recording_that_leans_on_an_edit_says_where_it_goes_astray(author):
    author.send(Run(code="Thing.get('quay/gate').hidden = false"))
    author.click_on("gate")
    author.press("f4")
    assert 'goes astray: line 2, "go gate"' in log(author)[-1]
