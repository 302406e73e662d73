"""`visuals`, rooms that scroll both ways, `animate` and `shake`."""

from io import BytesIO
from itertools import product

import pytest
from PIL import Image

from artwork.seeing import begin, hit, picture, placed, shot, wait
from moonkeep.core.errors import ScriptError
from support import do, reload, said, texts
from window.kit.views import BLUE, GREEN, GREY, RED

BLOCK = 'block = Npc "block" { room = "quay", image = "block.png", x = 100, y = 100, %s }'


def png(size, colour, *patches):
    image = Image.new("RGB", size, colour)
    for patch in patches:
        image.paste(*patch)
    image.save(data := BytesIO(), "PNG")
    return data.getvalue()


def with_block(stage, *scripts, fields="", quay="", **options):
    return stage(quay, *scripts, main=BLOCK % fields, **options)


@pytest.mark.parametrize(
    ("visuals", "colour"), [("opacity = 0.5", (45, 145, 45)), ('tint = "#ff80ff"', (0, 100, 0))]
)
def test_opacity_and_tint(stage, visuals, colour):
    play = with_block(stage, fields=f"visuals = {{ {visuals} }}")
    assert picture(play).getpixel((100, 90)) == colour


@pytest.mark.parametrize(
    "visuals", ["zoom = 2", "rotation = 30, zoom = 2", "parallax = 0.5, rotation = -90"]
)
def test_a_click_finds_what_is_drawn(stage, visuals):
    ring = 'Thing "ring" { image = "ring.png", area = "pixels", x = 150, y = 120, visuals = {%s} }'
    play = stage(ring % visuals, "camera(220)")
    do(play, "use 1")
    seen, drawn, pictures = shot(play), picture(play), 0
    assert seen.origin == (60, 0)
    for x, y in product(range(2, 200, 7), range(2, 178, 7)):
        around = {colour for _, colour in drawn.crop((x - 1, y - 1, x + 2, y + 2)).getcolors()}
        if len(around) == 1:
            assert (hit(play, x + 0.5, y + 0.5) == "ring") == (around == {RED})
            pictures += around == {RED}
    assert pictures > 10


def test_what_has_faded_away_cannot_be_clicked(stage):
    play = with_block(stage, "animate(block, { opacity = 0 }, 1)")
    assert hit(play, 100, 90) == "block"
    do(play, "use 1")
    assert hit(play, 100, 90) is None


def test_a_mask_cuts_a_walk_behind_out_of_the_background(stage):
    mask = png((640, 180), "black", ("white", (100, 50, 120, 110)))
    post = 'Thing "post" { visuals = { mask = "mask.png" } }'
    play = with_block(stage, "block.y = 111", quay=post, files={"mask.png": mask})
    assert [picture(play).getpixel((x, 95)) for x in (99, 100)] == [GREEN, GREY]
    assert [hit(play, x, 95) for x in (99, 100)] == ["block", "post"]
    do(play, "use 1")
    assert (picture(play).getpixel((100, 95)), hit(play, 100, 95)) == (GREEN, "block")


def test_a_tall_room_scrolls_down_and_parallax_follows(stage):
    tall = png((320, 600), GREY, (BLUE, (0, 400, 320, 600)))
    quay = 'Room "quay" { background = "tall.png" }'
    scripts = "player.x, player.y = 9, 590", "camera(0, 190)"
    play = with_block(
        stage, *scripts, fields="visuals = { parallax = 0.5 }", quay=quay, files={"tall.png": tall}
    )
    do(play, "use 1")
    assert (shot(play).origin, picture(play).getpixel((200, 5))) == ((0, 420), BLUE)
    do(play, "use 2")
    reload(play)
    assert (shot(play).origin, hit(play, 100, 49), hit(play, 100, 51)) == ((0, 100), "block", None)


@pytest.mark.parametrize(("ease", "x"), [("linear", 125), ("in", 106.25), ("out", 143.75)])
def test_animate_moves_smoothly_and_sets_the_fields_at_its_end(stage, ease, x):
    script = f"""local done =
      animate(block, {{ x = 200, tint = "black" }}, 1, {{ ease = "{ease}" }})
      say(tostring(done) .. " " .. block.x .. " " .. block.visuals.tint)"""
    play = with_block(stage, script)
    begin(play)
    wait(play, 250)
    assert placed(play, "block").box.feet == (x, 100)
    assert picture(play).getpixel((x, 90))[1] == pytest.approx(2 * (200 - x), abs=1)
    assert said(wait(play, 750)) == ["true 200 black"]


@pytest.mark.parametrize(
    ("meddling", "outcome"),
    [
        ("block.x = 7", "7 0"),
        ("block.visuals.zoom = 3", "200 3"),
        ("block.visuals = { zoom = 4 }", "200 4"),
        ("animate(block, { x = 50 }, 0.1)", "50 0"),
        ("block:walk_to(block:current_position() + 6, 100)", "156 0"),
    ],
)
def test_what_takes_over_a_value_keeps_it_after_a_load_too(stage, meddling, outcome):
    script = f"""start(function() wait(0.5) {meddling} end)
      local done = animate(block, {{ x = 200, zoom = 0 }}, 1)
      say(tostring(done) .. " " .. block.x .. " " .. block.visuals.zoom)"""
    play = with_block(stage, script, fields="visuals = { zoom = 2 }")
    begin(play)
    wait(play, 700)
    assert said(reload(play)) == [f"false {outcome}"]


def test_scenery_cannot_take_a_value_from_a_story(stage):
    quay = """local quay = Room "quay" {}
      function quay:setup() ambient(function() wait(0.2) block.x = 1
        animate(block, { x = 2, zoom = 2 }, 0.1) end) end"""
    script = "say(tostring(animate(block, { x = 200 }, 1)) .. block.x .. block.visuals.zoom)"
    assert said(do(with_block(stage, script, quay=quay), "use 1")) == ["true2002"]


@pytest.mark.parametrize(
    "subject", ["mould:spawn { room = 'quay', x = 0, y = 9 }", "knob", "gone(block)"]
)
def test_a_spawn_a_panels_figure_and_a_removed_one_load_in_mid_tween(stage, subject):
    quay = """mould = Thing.template "mould" {} Overlay "hud" {}
      knob = Thing "knob" { room = "hud", x = 0, y = 9 }
      function gone(it) start(function() wait(0.1) it:remove() end) return it end"""
    script = f"show 'hud' say(tostring(animate({subject}, {{ x = 50, parallax = 0.5 }}, 1)))"
    play = stage("", script, main=BLOCK % "" + quay.replace("\n", " "))
    begin(play)
    wait(play, 500)
    before = play.view()
    play.load(play.save("here"))
    assert play.view() == before
    assert said(wait(play, 500)) == ["true"]


def test_figures_that_share_visuals_are_animated_apart(stage):
    quay = """local faint = { opacity = 0.5 }
      a = Thing "a" { visuals = faint } b = Thing "b" { visuals = faint }"""
    script = "animate(a, { opacity = 1 }, 1) say(a.visuals.opacity .. ' ' .. b.visuals.opacity)"
    assert said(do(stage(quay, script), "use 1")) == ["1 0.5"]


def test_a_tween_in_setup_is_not_played_again_by_a_load(stage):
    quay = """local quay = Room "quay" { background = "wide.png" }
      function quay:setup() animate(block, { x = block.x + 10 }, 1) shake(1) end"""
    play = with_block(stage, "wait(2)", quay=quay)
    do(play, "use 1")
    reload(play)
    assert (placed(play, "block").box.feet, shot(play).jolt) == ((110, 100), (0, 0))


def test_an_ambient_tween_goes_on_from_where_it_was_saved(stage):
    quay = """local quay = Room "quay" { background = "wide.png" }
      function quay:setup() ambient(function() while true do
        block.x = 0 animate(block, { x = 300, opacity = 0.2 }, 3)
      end end) end"""
    play = with_block(stage, quay=quay, dev=True)
    assert texts(wait(play, 1000), "finding") == []
    saved, slot = picture(play), play.save("here")
    wait(play, 500)
    later = picture(play)
    play.load(slot)
    assert picture(play) == saved
    wait(play, 500)
    assert picture(play) == later != saved


def test_shake_moves_the_scene_for_a_while_and_nobody_waits(stage):
    play = with_block(stage, 'shake(1, { strength = 8 }) say "Whoa, steady."')
    still = picture(play)
    assert said(begin(play)) == ["Whoa, steady."]
    wait(play, 20)
    assert shot(play).jolt == (8, 7)
    assert (picture(play).getpixel((82, 73)), hit(play, 82, 73)) == (GREEN, "block")
    assert picture(play).getpixel((5, 179)) == GREY
    wait(play, 980)
    assert picture(play) == still


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("animate(block, { opactiy = 0 }, 1)", 'Did you mean "opacity"'),
        ("animate(block, { opacity = 2 }, 1)", "from 0 to 1"),
        ("animate(block, { zoom = print }, 1)", "`zoom` must be a number"),
        ("animate(block, { x = 0 / 0 }, 1)", "`x` must be a number"),
        ('animate(block, { tint = "blurple" }, 1)', "a colour"),
        ("animate(player, { x = 1 }, 1)", "has no `x`"),
        ("animate(block, { x = 1 })", "number of seconds"),
        ('animate(block, { x = 1 }, 1, { ease = "bounce" })', '"in_out"'),
        ('animate("block", { x = 1 }, 1)', r"write animate\(figure"),
        ("shake(-1)", "number of seconds"),
        ("shake(1, 5)", "strength ="),
        ('shake(1, { strength = "lots" })', "number of pixels"),
    ],
)
def test_a_mistaken_call_is_an_error_at_its_line(stage, script, words):
    with pytest.raises(ScriptError, match=rf"main.lua:2: .*{words}"):
        do(with_block(stage, script), "use 1")


def test_a_games_own_animate_shake_visuals_and_portrait_still_work(stage):
    main = """function animate() return "mine" end shake = "milk"
      lee = Npc "lee" { room = "quay", visuals = "striking", portrait = "In oils." }"""
    play = stage("", "lee:say(animate() .. shake .. lee.visuals .. lee.portrait)", main=main)
    assert said(do(play, "use 1")) == ["minemilkstrikingIn oils."]
    assert picture(play).getpixel((5, 5)) == GREY
