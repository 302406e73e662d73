"""The globals of INSTEAD's C core. The values are those that `instead` 3.3.2 gave."""

import json

import pytest

from instead.stead import acts, after, begun, needs_library, said, silence, stead3
from moonkeep.kinds.instead.view import read_view
from support import do, texts, write

pytestmark = needs_library

BITS = """bit_and(6, 3), bit_or(-2, 1), bit_xor(5.9, 1), bit_not(0), bit_shl(1, 31),
    bit_shr(-1, 28), bit_add(4294967295, 2), bit_sub(1, 2), bit_mul(123456789, 987654321),
    bit_imul(-3, 70000), bit_div(7, 2), bit_idiv(-7, 2), bit_mod(7, 4), bit_signed(4294967295),
    bit_unsigned(-1)"""


@pytest.mark.parametrize("lua", ["5.1", "5.4"])
def test_bits_and_seeded_dice(tmp_path, lua):
    dice = "rnd(1000), rnd(1000), rnd(1000), math.floor(rnd() * 1e9), rnd(5, 9)"
    assert said(tmp_path, f"{dice}, {BITS}", "rnd_seed(42)", lua=lua) == (
        "182 404 526 784915495 5 2 4294967295 4 4294967295 2147483648 15 "
        "1 4294967295 4227814277 -210000 3 -3 3 -1 4294967295"
    )


def test_noise_is_smooth_bounded_and_repeats(tmp_path):
    source = """local most, jump, noise = 0, 0, instead.noise2
        for step = 1, 2000 do
          most = math.max(most, math.abs(noise(step / 100, 0.4)))
          jump = math.max(jump, math.abs(noise(step / 100, 0.4) - noise(step / 100 + 0.01, 0.4)))
        end"""
    facts = "most > 0.2, most <= 1, jump < 0.05, noise(0.5, 0.25, 4, 4) == noise(4.5, 8.25, 4, 4)"
    assert said(tmp_path, facts, source) == "true true true true"


def test_questions_about_the_display_have_answers(tmp_path):
    asked = "instead.screen_dpi(), sprite.direct(true), sprite.direct(), sprite.direct(false)"
    assert said(tmp_path, asked) == "96 true true true"


def test_a_theme_is_read_as_people_save_it_and_changed_by_the_game(tmp_path):
    theme = "\ufeff; scr.w = 1\r\ninclude = wide\r\n win.w= 300 ; narrow\r\n"
    theme += "win.col.fg = Red\r\nwin.h = x"
    write(tmp_path, {"theme.ini": theme})
    source = 'theme.set("inv.mode", "horizontal"); theme.set("scr.w", 5); theme.set("win.y", 4.7)'
    keys = ["scr.w", "win.w", "win.col.fg", "win.fnt.height", "inv.mode", "win.y", "nonsense"]
    asked = ", ".join(f'(theme.get "{key}")' for key in keys) + ", theme.name()"
    assert said(tmp_path, asked, source) == "960 300 #ff0000 1.200000 horizontal-center 4 nil ."


def test_a_game_with_a_folder_of_themes_starts_with_its_default(tmp_path):
    write(tmp_path, {"themes/default/theme.ini": "scr.gfx.bg = sky.png", "themes/a/theme.ini": ""})
    assert (
        said(tmp_path, 'theme.name(), theme.get "scr.gfx.bg"') == ".default themes/default/sky.png"
    )


ASK = "p(snd.music_playing() and 'music' or 'quiet', ' ', tostring(snd.playing(2)))"
TICKING = 'require "snd"; require "timer"; timer:set(500)'


def test_a_track_and_a_sound_end_after_their_plays_in_a_load_too(tmp_path):
    silence(tmp_path / "tune.wav", 10)
    start = 'snd.music("tune.wav", 3); snd.play("tune.wav", 2, 2); p "."'
    with begun(stead3(tmp_path, TICKING, acts(start, ASK))) as play:
        assert texts(play.type("1"), "sound") == ["tune.wav"]
        assert "music tune.wav" in after(play, "/wait 17", "2")
        assert texts(play.load(play.save("playing")), "sound") == []
        assert "music nil" in after(play, "/wait 3", "2")
        assert "music nil" in after(play, "/wait 5", "2")
        assert "quiet nil" in after(play, "/wait 3", "2")
        assert read_view(play.view()).music is None


def test_channels_stop_singly_with_their_fades_and_pans(tmp_path):
    start = 'snd.play("a.ogg", 1, 0); snd.play("b.ogg", 2, 0); snd.pan(1, 0, 200); p "."'
    stop = 'snd.stop(2, 300); snd.music_fading(700, 900); snd.music "m.ogg"; p "."'
    with begun(stead3(tmp_path, TICKING, acts(start, stop, ASK))) as play:
        do(play, "1", "2")
        view = read_view(play.view())
        assert [(it.number, it.play.file, it.fade, it.pan) for it in view.channels] == [
            (1, "a.ogg", None, (0, 200)),
            (2, "b.ogg", 300, (255, 255)),
        ]
        assert (view.music.plays, view.music_fades) == (0, [700, 900])
        assert "music nil" in after(play, "3")


def test_a_run_that_1_0_0_began_keeps_the_answers_that_it_got_then(tmp_path):
    """These are what 1.0.0 printed. Its first entry named the language alone."""
    asked = 'rnd(1000), " ", tostring(instead.tiny), " ", theme.get "win.w", " ", theme.name()'
    write(tmp_path, {"theme.ini": "win.w = 300"})
    room = acts(f"rnd_seed(42); pr({asked})")
    with begun(stead3(tmp_path, 'require "theme"', room)) as play:
        old = play.snapshot()
        assert "182 nil 300 ." in after(play, "1")
        old.steps[0] = json.dumps(json.loads(old.steps[0]) | {"args": ["en"]})
        play.restore(old)
        play.load(play.save("saved again"))
        assert "264 true 500 default" in after(play, "1")
