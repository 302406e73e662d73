"""Values that a game runs with, but cannot have meant."""

from io import BytesIO

import pytest
from PIL import Image

from check.checking import assert_named, found, game
from support import playing, texts


def picture(width, height):
    Image.new("RGB", (width, height)).save(data := BytesIO(), "PNG")
    return data.getvalue()


FILES = {"assets/a.png": picture(40, 40), "assets/wide.png": picture(640, 180)}
SPRITE = 'image = "a.png", width = 8, height = 8'
WAVES = f"sprite = {{ {SPRITE}, animations = {{ wave_east = {{}} }} }}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "kind", "words"),
    [
        (f"sprite = {{ {SPRITE},\nanimatoins = {{}} }}", "unknown-key", '"animations"?'),
        (
            f"sprite = {{ {SPRITE}, animations = {{ a = {{\nfsp = 2 }} }} }}",
            "unknown-key",
            '"fps"?',
        ),
        (f'{WAVES},\nanimation = "idel"', "bad-field", '"idle"?'),
        (f'{WAVES},\nuse = function(it) it.animation = "wvae" end', "bad-field", '"wave"?'),
        ("\ncolor = { 0.25, 1, 0.25 }", "bad-field", "#40ff40"),
        ('\ncolor = "yelow"', "bad-field", "a colour"),
        ("take = true, x = 500, y = 90", "outside-room", "320 by 180"),
        ("take = true, area = { 10, 200, 20, 20 }", "outside-room", "cannot be clicked"),
        ('\npsuh = function() say "No." end', "misspelt-hook", '"push"?'),
        ('tie = {\nrpoe = "No." }', "missing-item", '"rope"?'),
        ('\nlook = function() show "quay" end', "missing-room", "ordinary room"),
        ('\nlook = function() Region.get "quay/wet" end', "missing-name", "no region"),
        ("\nuse = function() music(nil, { volum = 1 }) end", "unknown-key", '"volume"?'),
        ('\nlook = function() Verb.select "psuh" end', "missing-name", '"push"?'),
    ],
)
def test_a_slip_is_found_at_its_line(tmp_path, fields, kind, words):
    main = 'Verb "push" {} Verb "tie" { preposition = "to" } Thing "rope" {}'
    game(tmp_path, f'Thing "a" {{ {fields} }} --!', main, "use a", FILES)
    assert_named(tmp_path, kind, words)


def test_what_may_be_meant_is_no_slip(tmp_path):
    quay = f"""Room "quay" {{ background = "wide.png" }}
    Thing "far" {{ take = true, x = 500, y = 90, color = "gold" }}
    Thing "low" {{ take = true, image = "a.png", x = 9, y = 200 }}
    Thing "later" {{ take = true, hidden = true, x = 900, y = 9 }}
    Thing "a" {{ {WAVES}, animation = "wave", use = function(it)
      it.animation = "bow" it.sprite = {{ {SPRITE}, animations = {{ bow = {{}} }} }} end }}"""
    assert found(game(tmp_path, quay, steps="use a", files=FILES)) == []


def test_dev_mode_tells_of_a_slip(tmp_path):
    with playing(game(tmp_path, 'Thing "a" { color = { 1, 1, 1 } }'), dev=True) as play:
        assert "rooms/quay.lua:1: thing quay/a: `color`" in texts(play.new_game(), "finding")[0]
