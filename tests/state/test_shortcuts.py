"""What is remembered, shared or let go of for speed must never show in a save."""

import random

import pytest

from moonkeep.core.errors import ScriptError
from moonkeep.core.vm import Limits
from support import do, printed, reload, rows_of, scripted, started

STATE = 'state = Global "state" {} '
CRATES = 'for n = 1, 3 do Thing("crate" .. n) { weight = n < 3 and 1 or 1.0, lid = "shut" } end'


def text_of(play, name):
    return next(row.data for row in play.rows() if row.name == name)


def test_a_float_is_not_taken_for_the_integer_that_was_written_before(tmp_path):
    with started(scripted(tmp_path, "state.list = { 7, 7.0, 0, -0.0, '7' }", main=STATE)) as play:
        do(play, "use 1")
        assert text_of(play, "state") == '{"list":[7,7.0,0,-0.0,"7"]}'


def test_a_float_is_exact_and_has_15_digits_if_those_do(tmp_path):
    dice = random.Random(1)
    sizes = [dice.uniform(-1, 1) * 10 ** dice.randint(-8, 16) for _ in range(300)]
    floats = [*sizes, *(float(f"{size:.{dice.randint(1, 15)}g}") for size in sizes)]
    with started(scripted(tmp_path, f"state.list = {{ {str(floats)[1:-1]} }}", main=STATE)) as play:
        do(play, "use 1")
        written = text_of(play, "state").removeprefix('{"list":[').removesuffix("]}").split(",")
    assert list(map(float, written)) == floats
    for text, number in zip(written[300:], floats[300:], strict=True):
        assert text.removesuffix(".0") == f"{number:.15g}"


def test_lists_that_begin_plainly_are_read_to_their_end(tmp_path):
    script = """print(json.encode(json.decode '["a",1,-2,3.5,"b\\\\n" , [4],5]'))"""
    with started(scripted(tmp_path, script, "json.decode '[1,]'")) as play:
        assert printed(do(play, "use 1")) == ['["a",1,-2,3.5,"b\\n",[4],5]']
        with pytest.raises(ScriptError, match="not valid JSON"):
            play.type("use 2")


def test_things_that_are_declared_alike_change_apart(tmp_path):
    scripts = (
        'Thing.get("quay/crate1").lid = nil Thing.get("quay/crate3").weight = 1',
        'for n = 1, 3 do local it = Thing.get("quay/crate" .. n) print(it.lid, it.weight) end',
    )
    with started(scripted(tmp_path, *scripts, quay=f'Room "quay" {{}} {CRATES}')) as play:
        do(play, "use 1")
        rows = rows_of(play)
        assert rows["thing quay/crate1"] == {"lid": None}
        assert "thing quay/crate2" not in rows
        assert text_of(play, "quay/crate3") == '{"weight":1}'
        reload(play)
        assert printed(do(play, "use 2")) == ["nil\t1", "shut\t1", "shut\t1"]


def test_a_thing_s_row_follows_it_after_the_worker_has_let_go_of_it(tmp_path):
    main = 'crate = Thing "crate" { lid = "shut" }'
    scripts = ('crate.lid = "open"', 'say "Time passes."', 'crate.lid = "shut"')
    with started(scripted(tmp_path, *scripts, main=main)) as play:
        do(play, "use 1", "use 2", "use 3")
        assert rows_of(play)["thing crate"] == {}
        play.undo()
        assert rows_of(play)["thing crate"] == {"lid": "open"}


def test_a_spare_worker_takes_the_next_game_s_memory_limit(tmp_path):
    game = scripted(tmp_path, 'print(#string.rep("x", 20 * 2 ^ 20))')
    started(game).close()
    small = Limits(megabytes=16)
    with started(game, limits=small) as play, pytest.raises(ScriptError, match="over 16 MB"):
        play.type("use 1")
    with started(game) as play:
        assert printed(do(play, "use 1")) == [str(20 * 2**20)]
