"""Sprites, pixels, the render callback and direct mode, with no display."""

import json
import random
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from instead.stead import (
    BLACK,
    BLUE,
    GAMES,
    GREEN,
    RED,
    acts,
    after,
    begun,
    box_of,
    needs_library,
    opened,
    said,
    screen,
    stead3,
)
from instead.test_saves import wait_until_skipped
from moonkeep.core.errors import ScriptError
from moonkeep.core.vm import Limits
from support import do, texts, write

pytestmark = needs_library

LANTERN = GAMES / "lantern"
SPRITES = 'require "sprite"; require "theme"; require "timer"\n'


def test_sizes_are_those_that_instead_gives(tmp_path):
    made = ["s:rotate(90)", "s:rotate(45)", "s:scale(1.5)", "s:scale(-0.33, 2)"]
    made += ['sprite.new "pad:1 20 3,box:10x10"', "pixels.new(4, 3, 2):sprite()", "sprite.scr()"]
    sizes = ", ".join(f'table.concat({{ ({each}):size() }}, "x")' for each in made)
    assert said(tmp_path, sizes, 'local s = sprite.new "box:31x17,red"') == (
        "18x30 34x34 47x26 10x34 50x14 8x6 800x600"
    )


@pytest.mark.parametrize("lua", ["5.1", "5.4"])
def test_a_game_reads_back_what_it_drew(tmp_path, lua):
    Image.new("RGB", (2, 1), BLUE).save(tmp_path / "Blue.png")
    source = """local function at(...) return table.concat({ ... }, ",") end
        local veil = sprite.new "box:4x4,#ff0000,51"
        local drawn, composed = sprite.new(4, 4), sprite.new(4, 4)
        veil:draw(drawn, 0, 0); veil:compose(composed, 0, 0)
        local keyed = sprite.new "blue.PNG"; keyed:pixel(1, 0, "lime"); keyed:colorkey "blue"
        local dots = pixels.new(9, 9); dots:clear(0, 0, 255, 255); dots:val(8, 0, 1, 2, 3)
        dots:pixel(0, 8, 255, 0, 0, 51); dots:fill_circle(4, 4, 3, 0, 255, 0)"""
    asked = """at(drawn:pixel(1, 1)), at(composed:pixel(1, 1)), at(veil:alpha(100):pixel(0, 0)),
        at(keyed:pixel(0, 0)), at(keyed:scale(-1, 1):pixel(0, 0)), at(dots:val(8, 0)),
        at(dots:val(0, 8)), at(dots:dup():val(4, 4)), at(dots:val(9, 0))"""
    assert said(tmp_path, asked, source, lua=lua) == (
        "51,0,0,51 255,0,0,51 255,0,0,20 0,0,255,0 0,255,0,255 1,2,3,255 51,0,204,255 0,255,0,255"
    )


def test_text_is_as_large_as_its_font_says(tmp_path):
    source = """local font = sprite.fnt(theme.get "win.fnt.name", 40)
        local words = font:text("Wide", "#ff0000"); local w, h = words:size()
        local ink = 0
        for x = 0, w - 1 do ink = ink + (select(4, words:pixel(x, 28)) == 255 and 1 or 0) end"""
    asked = 'w == font:size "Wide", h == font:height(), w > 80, ink > 8, '
    asked += '(pcall(sprite.fnt, "no.ttf", 9))'
    assert said(tmp_path, asked, source) == "true true true true false"


def test_the_background_lies_under_the_page_and_the_callback_over_it(tmp_path):
    source = """sprite.render_callback(function() sprite.scr():fill(290, 40, 20, 10, "blue") end)
        function start() sprite.scr():fill(200, 30, 200, 40, "red") end"""
    with begun(stead3(tmp_path, SPRITES + source, 'pic = "box:100x20,#00ff00"')) as play:
        shown = screen(play)
        picture = Image.open(BytesIO(play.store.screenshot(play.save("here").id))).convert("RGB")
    assert [box_of(shown, colour) for colour in (RED, GREEN, BLUE)] == [
        (200, 30, 400, 70),
        (248, 34, 348, 54),
        (290, 40, 310, 50),
    ]
    assert picture.getpixel((135, 20)) == BLUE


def test_a_picture_follows_its_sprite_even_when_the_game_has_let_go_of_that(tmp_path):
    source = """local kept = sprite.new "box:20x20,red"
        local function once() return tostring(sprite.new "box:9x9,blue") end"""
    room = "pic = function() return kept end, decor = function() return fmt.img(once()) end, "
    room += acts('kept:fill(0, 0, 5, 20, "lime"); collectgarbage(); return false')
    with begun(stead3(tmp_path, 'require "fmt"; ' + SPRITES + source, room)) as play:
        play.type("1")
        left, _, right, _ = box_of(screen(play), GREEN)
        assert right - left == 5
        assert box_of(screen(play), BLUE)


def test_stead2_has_sprites_and_pixels_too(tmp_path):
    source = """instead_version "2.4.0"; require "sprites"; require "pixels"
        function init()
          local dots = pixels.new(2, 2); dots:clear(255, 0, 0, 255)
          sprite.draw(sprite.load(dots:dup()), sprite.screen(), 7, 8)
        end"""
    with begun(write(tmp_path, {"main.lua": source, "theme.ini": "scr.gfx.mode=direct"})) as play:
        assert box_of(screen(play), RED) == (7, 8, 9, 10)


def test_steps_that_are_drawn_over_are_dropped_and_the_picture_stays_right(tmp_path):
    dice, expected = random.Random(4), Image.new("RGB", (40, 30), "white")
    boxes = [[dice.randrange(n) for n in (40, 30, 25, 20, 256)] for _ in range(3000)]
    for x, y, width, height, red in boxes:
        expected.paste((red, 0, 0), (x, y, x + width, y + height))
    source = f"""for _, b in ipairs {json.dumps(boxes).replace("[", "{").replace("]", "}")} do
        sprite.scr():fill(b[1], b[2], b[3], b[4], string.format("#%02x0000", b[5])) end"""
    write(tmp_path, {"theme.ini": "scr.w = 40\nscr.h = 30\nscr.gfx.mode = direct"})
    with begun(stead3(tmp_path, SPRITES + source)) as play:
        assert screen(play).tobytes() == expected.tobytes()
        assert play.view()["screen"].count(";") < 2000


def test_an_effect_in_direct_mode_starts_from_the_page_and_gives_way_to_the_next_move():
    with begun(LANTERN) as play:
        quay = screen(play)
        assert "Shed" in after(play, "shed")
        assert screen(play).tobytes() == quay.tobytes()
        do(play, "/wait 0.1")
        assert screen(play).getpixel((5, 5)) not in (quay.getpixel((5, 5)), BLACK)
        assert "Quay" in after(play, "quay")


@pytest.mark.slow
def test_every_move_and_undo_gives_the_same_picture_again():
    dice = random.Random(2)
    lines = ["1", "2", "click 60 200", "key space", "/wait 0.06", "/wait 0.3"]
    with begun(LANTERN) as play, opened(LANTERN, play.store) as twin:
        pictures = []
        for _ in range(12):
            do(play, dice.choice(lines))
            pictures.append(screen(play).tobytes())
            twin.load(play.save("here"))
            assert (twin.view(), screen(twin).tobytes()) == (play.view(), pictures[-1])
        do(play, "/wait 0.3")
        play.undo()
        assert screen(play).tobytes() == pictures[-1]
    assert len(set(pictures)) > 6


COSTLY = """local font, label, ticks = sprite.fnt(theme.get "win.fnt.name", 20), nil, 0
    local stars = pixels.new(200, 100)
    function init() timer:set(10); sprite.direct(true) end
    function game:timer()
      for _ = 1, 300000 do end
      ticks = ticks + 1
      if ticks % 7 == 1 then label = font:text(ticks, "black") end
      DRAW
      sprite.scr():fill "white"; label:draw(sprite.scr(), ticks % 50, 0)
      stars:draw_spr(sprite.scr(), 0, 50)
    end"""


def test_a_load_skips_the_drawing_of_a_long_game_and_goes_on_with_its_sprites(tmp_path):
    source = COSTLY.replace("DRAW", "stars:clear(); stars:val(rnd(99), rnd(99), 255, 0, 0)")
    with begun(stead3(tmp_path, SPRITES + source)) as play:
        wait_until_skipped(play, "/wait 1")
        snapshot = play.snapshot()
        first = next(at for at, step in enumerate(snapshot.steps) if '"patch"' in step)
        snapshot.steps[first - 1] = '{"wait":1e15}'
        do(play, "/wait 0.02")
        unbroken = screen(play).tobytes()
        play.restore(snapshot)
        do(play, "/wait 0.02")
        assert screen(play).tobytes() == unbroken


PLOT = "for y = 0, 29 do for x = 0, 59 do stars:val(x, y, x, y, BLUE) end end"


@pytest.mark.parametrize(
    ("draw", "blue", "skips"),
    [
        ("stars:clear() " + PLOT.replace("BLUE", "ticks"), lambda ticks: ticks, True),
        (f"if ticks == 40 then {PLOT.replace('BLUE', '77')} end", lambda _: 77, False),
        (PLOT.replace("BLUE", "select(3, stars:val(x, y)) + 1"), lambda ticks: ticks, False),
        (PLOT.replace("BLUE", "9").replace("x = 0, 59", "x = ticks, ticks"), lambda _: 9, False),
    ],
    ids=["afresh", "once", "from itself", "bit by bit"],
)
@pytest.mark.slow
def test_a_save_holds_no_pixels_and_a_load_plots_what_it_must(tmp_path, draw, blue, skips):
    with begun(stead3(tmp_path, SPRITES + COSTLY.replace("DRAW", draw))) as play:
        ticks = 0
        while sum('"patch"' in step for step in play.snapshot().steps) < 3:
            do(play, "/wait 0.5")
            ticks += 50
        snapshot = play.snapshot()
        assert max(map(len, snapshot.steps)) < 10_000
        if skips:
            first = next(at for at, step in enumerate(snapshot.steps) if '"patch"' in step)
            snapshot.steps[first - 1] = '{"wait":1e15}'
        for _ in range(2):
            play.restore(snapshot)
            assert screen(play).getpixel((30, 70)) == (30, 20, blue(ticks) % 256)
            snapshot = play.snapshot()


def test_a_damaged_background_is_as_a_missing_one(tmp_path):
    write(tmp_path, {"theme.ini": "scr.gfx.bg = bg.png\nscr.col.bg = red", "bg.png": "no picture"})
    with begun(stead3(tmp_path, "", 'pic = "bg.png"')) as play:
        assert screen(play).getpixel((0, 0)) == RED


@pytest.mark.parametrize(
    "call",
    [
        "sprite.new(1e6, 1e6)",
        'sprite.new "box:99999999999999999999999x9"',
        'sprite.new "pad:9999999,box:9x9"',
        "sprite.new(9, 9):scale(1e300)",
        "pixels.new(1e5, 1e5)",
        'sprite.fnt(theme.get "win.fnt.name", 900):text(string.rep("W", 9999))',
    ],
)
def test_an_absurd_size_is_the_games_error(tmp_path, call):
    assert "too large" in said(tmp_path, f"pcall(function() return {call} end)")


def test_sprites_count_against_the_memory_limit_while_they_are_kept(tmp_path):
    make = "for n = 1, 9 do {} = sprite.new(1000, 1000) end p 'Made.'"
    room = acts(make.format("local _"), make.format("kept[#kept + 1]"))
    game = stead3(tmp_path, SPRITES + "local kept = {}", room)
    with begun(game, limits=Limits(megabytes=64)) as play:
        assert "Made." in after(play, "1", "1", "1", "2")
        with pytest.raises(ScriptError, match="over 64 MB"):
            play.type("2")


def test_the_text_front_says_when_only_the_window_shows_the_game(tmp_path):
    with opened(stead3(tmp_path, SPRITES + "sprite.direct(true)")) as play:
        assert "only the window" in texts(play.new_game(), "hint")[0]


def test_drawing_needs_no_pygame():
    code = f"""import sys; from moonkeep.api import Playthrough, open_game
with Playthrough(open_game({str(LANTERN)!r})) as play:
    play.new_game(); assert play.store.screenshot(play.save("here").id)
assert "pygame" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)
