"""What `check`, `--dev` and `solve` make of art."""

import pytest

from artwork.sheets import export, paint_sheet, tag
from check.checking import assert_named, found, game
from support import do, moonkeep, playing, texts
from window.kit.views import paint_assets

FILES = {
    "assets/man.json": export(tag("idle", 1, 2), tag("wave", 3, 4)),
    "assets/turned.json": export(frame={"rotated": True}),
    "assets/short.json": export(tag("idle", 1, 9)),
    "assets/lost.json": export(image="gone.png"),
    "assets/other.json": '{"hello": 1}',
}
QUAY = 'local quay = Room "quay" { background = "wide.png" } '
GRID = 'sprite = { image = "man.png", width = 10, height = 10, animations = { a = { %s } } }'
SLIPS = [
    ('sprite = "turned.json"', "bad-field", '"turned.json" is rotated'),
    ('sprite = "short.json"', "bad-field", "but there are 8"),
    ('sprite = "lost.json"', "bad-field", 'needs its picture, "gone.png"'),
    ('sprite = "other.json"', "bad-field", "Export it again"),
    ('sprite = "man.json",\nanimation = "wvae"', "bad-field", '"man.json" has no such tag'),
    ('sprite = { image = "man.json", animations = { bow = {} } }', "bad-field", 'no tag "bow"'),
    (GRID % "frames = { 1, 9 }", "bad-field", "is 40 by 20 pixels"),
    (GRID % "frames = 2, durations = { 5 }", "bad-field", "a list of 2"),
    (GRID % '\nsounds = { "no.ogg" }', "missing-asset", "no.ogg"),
    (GRID % "\nsuonds = {}", "unknown-key", '"sounds"?'),
    ("visuals = {\nparalax = 1 }", "unknown-key", '"parallax"?'),
    ("visuals = { opacity = 50 }", "bad-field", "from 0 to 1"),
    ('visuals = { mask = "block.png" }', "bad-field", "as large as the background"),
    ("visuals = {}, use = function(it)\nit.visuals.zom = 2 end", "unknown-key", '"zoom"?'),
    ("use = function(it)\nanimate(it, {}, 1, { eas = 1 }) end", "unknown-key", '"ease"?'),
    ("use = function()\nshake(1, { strenght = 1 }) end", "unknown-key", '"strength"?'),
    ('image = "man.json"', "bad-field", 'Write sprite = "man.json"'),
    ('portrait = "gone.png"', "missing-asset", "gone.png"),
]


def painted(folder, quay, **more):
    paint_assets(folder / "assets")
    paint_sheet(folder / "assets/man.png")
    return game(folder, QUAY + quay, files=FILES, **more)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "kind", "words"),
    [
        *SLIPS,
        ('\nsprite = "gone.json"', "missing-asset", "gone.json"),
        ('sprite = "man.json", look = function(it)\nit:play "bow" end', "bad-field", "no such tag"),
    ],
)
def test_check_finds_a_slip_at_its_line(tmp_path, fields, kind, words):
    painted(tmp_path, f'Thing "a" {{ {fields} }} --!', steps="use a")
    assert_named(tmp_path, kind, words)


@pytest.mark.slow
@pytest.mark.parametrize(
    "script",
    [
        'function man:look()\nself:play "bow" end',
        'Thing "b" { look = function(it) it:play "spin" man:play "wave"\nman:play "bow" end }',
    ],
)
def test_a_missing_tag_is_found_though_it_is_never_played(tmp_path, script):
    painted(tmp_path, f'local man = Thing "man" {{ sprite = "man.json" }} {script} --!')
    assert_named(tmp_path, "bad-field", '"man.json" has no such tag')


@pytest.mark.parametrize(("fields", "words"), [(it[0], it[2]) for it in SLIPS])
def test_dev_mode_tells_of_it(tmp_path, fields, words):
    with playing(painted(tmp_path, f'Thing "a" {{ {fields} }}'), dev=True) as play:
        [finding] = texts(play.new_game() + do(play, "use a"), "finding")
    assert words in finding


LIVELY = """
local cloud = Thing "cloud" { image = "ring.png", x = 0, y = 50, visuals = { parallax = 0.5 } }
function quay:setup() ambient(function() while true do
  animate(cloud, { x = 300, opacity = 0.5 }, 1.7) animate(cloud, { x = 0, opacity = 1 }, 0.9)
end end) end
Thing "man" { sprite = "man.json", x = 50, y = 90, use = function(self)
  shake(3)
  together(function() self:play "wave" end, function() animate(self, { y = 60, zoom = 2 }, 2) end)
  say "Up."
end, talk = function(self) if self.y == 60 then win() end end }
"""


@pytest.mark.slow
def test_check_finds_nothing_in_a_lively_room(tmp_path):
    painted(tmp_path, LIVELY, steps="use man; /wait 4; use man")
    assert found(tmp_path, random_turns=20) == []


@pytest.mark.slow
def test_solve_wins_by_way_of_a_tween(tmp_path):
    painted(tmp_path, LIVELY)
    (tmp_path / "rooms/quay.lua").write_text(QUAY + LIVELY)
    done = moonkeep("solve", tmp_path)
    assert done.returncode == 0
    assert "use man" in done.stdout
