"""Links, commands, timers and sound, as the text front and the window get them."""

import pytest

from instead.stead import (
    CELLAR,
    LIGHTHOUSE,
    MODULES,
    TO_THE_DAWN,
    TO_THE_YARD,
    after,
    begun,
    needs_library,
    opened,
    page,
    stead3,
)
from moonkeep.core.errors import ScriptError
from moonkeep.core.protocol import Advance
from moonkeep.core.vm import Limits
from moonkeep.kinds.instead.requests import Move, Point
from moonkeep.kinds.instead.view import read_view
from support import do, texts, write

pytestmark = needs_library


@pytest.mark.parametrize("lua", ["5.1", "5.4"])
def test_both_apis_are_won_on_both_luas(lua):
    with begun(LIGHTHOUSE, lua=lua) as play:
        assert "Корабль входит в гавань." in after(play, *TO_THE_DAWN)
        assert play.status.room == "Рассвет"
    with begun(CELLAR, lua=lua) as play:
        assert "You are free." in after(play, *TO_THE_YARD)


def test_links_are_numbered_through_the_words_the_exits_and_the_inventory():
    with begun(LIGHTHOUSE) as play:
        assert after(play, "1") == (
            "== Причал ==\n\nСухие.\n\nРядом стоит канистра(1). На столбе висит колокол(2).\n\n"
            "Exits: Башня(3)\n\nInventory: спички(4)\n"
        )
        assert "Полкоробка." in after(play, "4")
        assert "Не выходит." in after(play, "4,2")


@pytest.mark.parametrize("line", ["1", " 1 \r", "01", "СПИЧКИ"])
def test_a_link_is_followed_however_it_is_typed(line):
    with begun(LIGHTHOUSE) as play:
        assert "Сухие." in after(play, line)


@pytest.mark.parametrize("module", ["", 'require "fmt"'])
def test_a_phrase_is_chosen_by_its_words_without_the_dash(tmp_path, module):
    source = f'{module} dlg {{ nam = "talk", phr = {{ {{ "Who is it?", "Me." }}, {{ "Bye" }} }} }}'
    with begun(stead3(tmp_path, source, 'way = { "talk" }')) as play:
        assert "Me." in after(play, "talk", "who is it?")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("9", "no link 9"),
        ("0", "no link 0"),
        ("4, 99", "no link 99"),
        ("1,2", '"канистра" is not something you carry'),
        ("4,3", 'Nothing can be used on "Башня"'),
        ("4,1,2", "Type a link's number"),
        ("save /tmp/file", "Type a link's number"),
    ],
)
def test_a_line_that_is_no_move_gets_a_hint_and_takes_no_turn(line, hint):
    with begun(LIGHTHOUSE) as play:
        play.type("1")
        (event,) = play.type(line)
        assert (event.kind, hint in event.text) == ("hint", True)
        assert play.recent_commands(5) == ["1"]


def test_a_stead2_link_carries_its_arguments():
    with begun(CELLAR) as play:
        assert "Help!" in after(play, "shout")


def test_the_timer_ticks_by_game_time_and_keeps_its_phase():
    with opened(CELLAR) as play:
        assert "/wait" in texts(play.new_game(), "hint")[0]
        assert "Drips so far: 2." in after(play, "/wait 0.25", "door")
        assert play.status.next_wake == 50
        play.send(Advance(ms=50))
        assert "Drips so far: 3." in after(play, "door")


def test_a_click_finds_its_link_after_a_tick_has_moved_it():
    with begun(LIGHTHOUSE) as play:
        play.type("1")
        assert "Удар 1." in page(play.send(Move(move={"link": 3, "label": "колокол"})))
        assert play.send(Move(move={"link": 1, "label": "nothing of the kind"})) == []


def test_the_windows_log_gets_only_what_is_new():
    with begun(LIGHTHOUSE) as play:
        play.send(Move(move={"link": 3, "label": "колокол"}))
        news = page(play.send(Move(move={"link": 3, "label": "колокол"})))
        assert news.startswith("Удар 2.")
        assert "спички" not in news and "<" not in news


def test_angle_brackets_that_are_no_tags_stay_text(tmp_path):
    words = 'fmt.c(fmt.b(fmt.em "x")) .. "^a < b <z>" .. fmt.nb "<b>" .. fmt.imgl "p.png"'
    with begun(stead3(tmp_path, 'require "fmt"', f"dsc = {words}")) as play:
        assert after(play, "look") == "== main ==\n\nx\na < b <z><b>\n"


TYPEWRITER = """require "keys"
    local line, shift = "", false
    function keys:filter(press, key) return true end
    function game:onkey(press, key)
      if key:find "shift" then shift = press end
      if not press or key:find "shift" then return false end
      if key == "return" then local typed = line; line = ""; return "Got [" .. typed .. "]" end
      line = line .. (key == "space" and " " or shift and key:upper() or key)
      return false
    end"""


@pytest.mark.parametrize(
    ("line", "got"),
    [("Open the box", "Open the box"), ("Жук", ";er"), ("type 1", "1"), ("type look", "look")],
)
def test_a_line_is_typed_key_by_key_to_a_game_that_reads_single_keys(tmp_path, line, got):
    with begun(stead3(tmp_path, TYPEWRITER, 'obj = { obj { dsc = "{box}" } }')) as play:
        assert f"Got [{got}]" in after(play, line)
        play.type("more")
        assert f"Got [{got}]" in page(play.undo())


def test_text_and_events_reach_a_game_that_listens(tmp_path):
    source = """local input, heard = std.ref "@input", ""
        function input:text(letter) heard = heard .. letter; return "look" end
        function input:event(name) heard = heard .. "/" .. name; return "look" end"""
    with begun(stead3(tmp_path, source, "decor = function() return heard end")) as play:
        play.type("é ж")
        play.send(Move({"event": "pause"}))
        assert "é ж/pause" in page(play.load(play.save("here")))


def test_the_pointer_is_replayed_tick_by_tick(tmp_path):
    source = """require "timer"; local trail = ""; timer:set(100)
        function game:timer()
          trail = trail .. table.concat({ instead.mouse_pos() }, ",") .. " "
        end"""
    with begun(stead3(tmp_path, source, "decor = function() return trail end")) as play:
        for x in (5, 6, 7):
            play.send(Point(x, 9, x % 2))
            play.send(Advance(70))
        play.load(play.save("here"))
        play.send(Advance(90))
        assert "6,9,0 7,9,1 7,9,1" in after(play, "look")


def test_keys_and_clicks_reach_a_game_that_listens(tmp_path):
    source = """require "keys"; require "click"
        function keys:filter(press, key) return press and key == "space" end
        function game:onkey(press, key) return "Pressed " .. key end
        function game:onclick(press, button, x, y, px, py) return "At " .. px .. " " .. py end"""
    with begun(stead3(tmp_path, source)) as play:
        assert play.type("key q") == []
        assert "Pressed space" in after(play, "key space")
        assert "At 12 34" in after(play, "click 12 34")
        assert play.recent_commands(5) == ["key space", "click 12 34"]
        assert "Pressed space" in page(play.undo())


def test_a_parser_game_takes_lines_and_shows_only_its_answer(tmp_path):
    with begun(stead3(tmp_path, 'require "parser/echo"'), modules=[MODULES]) as play:
        assert after(play, "взять всё") == "1: взять всё? Help(1)\n"
        assert after(play, "7") == "2: 7? Help(1)\n"
        assert "/save" in texts(play.type("save"), "notice")[0]
        assert "Type anything." in after(play, "1")
        play.load(play.save("here"))
        assert read_view(play.view()).typed == ["взять всё", "7", "save"]


def test_a_parser_game_that_shows_its_page_again_says_nothing_twice(tmp_path):
    source = """require "parser/echo"; require "timer"; timer:set(100)
        std.mod_cmd(function(cmd) if cmd[1] == "@timer" then return std.nop() end end, -1)"""
    with begun(stead3(tmp_path, source), modules=[MODULES]) as play:
        play.type("hello")
        do(play, "/wait 0.3")
        assert play.view()["screen"].count("hello?") == 1


def test_a_game_in_cp1251(tmp_path):
    source = """-- $Name: Погреб$
        game.codepage = "CP1251"
        main = room { nam = "Погреб", obj = { "jar" } }
        jar = obj { nam = "банка", dsc = "Стоит {банка}.", act = "Огурцы." }"""
    with begun(write(tmp_path, {"main.lua": source.encode("cp1251")})) as play:
        assert "Огурцы." in after(play, "Банка")
        assert "Огурцы." in page(play.load(play.save("here")))
        assert (play.game.title, play.status.room) == ("Погреб", "Погреб")


def test_a_game_can_restart_and_end_itself_and_both_can_be_undone(tmp_path):
    objects = """obj = {
        obj { dsc = "{count}", act = function() n = n + 1; return "Count " .. n end },
        obj { dsc = "{again}", act = function() instead.restart() end },
        obj { dsc = "{quit}", act = function() os.exit() end } }"""
    with begun(stead3(tmp_path, "local n = 0", objects)) as play:
        assert "Count 1" in after(play, "count", "again", "count")
        play.type("quit")
        assert play.status.ended == "over"
        play.undo(3)
        assert "Count 2" in after(play, "count")


def test_a_script_error_names_its_line_and_loses_nothing(tmp_path):
    room = 'obj = { obj { dsc = "{bomb}", act = function() return {} .. 1 end } }'
    with begun(stead3(tmp_path, "", room)) as play:
        with pytest.raises(ScriptError, match=r"^main3\.lua:2: attempt to concatenate"):
            play.type("1")
        assert "bomb(1)" in page(play.undo())


def test_a_game_has_the_same_limits_as_any_other(tmp_path):
    secret = write(tmp_path, {"secret": "x"}) / "secret"
    room = f"""dsc = tostring(io.open [[{secret}]] or io.open "../secret" or io.popen "ls"
            or io.open "[stead]/../../secret" or debug.getupvalue or "shut in"),
        obj = {{ obj {{ dsc = "{{spin}}", act = function() while true do end end }} }}"""
    with opened(stead3(tmp_path / "game", "", room), limits=Limits(seconds=1.5)) as play:
        assert "shut in" in page(play.new_game())
        with pytest.raises(ScriptError, match="did not answer"):
            do(play, "spin")
