"""The memory limit counts what a game holds, and is blamed only when it was met."""

import pytest

from moonkeep.core.errors import ScriptError
from moonkeep.core.vm import Limits
from support import playing, scripted, started, texts, write

KINDS = pytest.mark.parametrize("kind", ["kit", "5.4", "5.1"])


def run(folder, kind, source, megabytes=32):
    """What `source` prints, as one turn of that kind of game."""
    limits = Limits(megabytes=megabytes)
    if kind == "kit":
        with started(scripted(folder, source), limits=limits) as play:
            return "".join(texts(play.type("use 1"), "description"))
    with playing(write(folder, {"main.lua": source}), lua=kind, limits=limits) as play:
        return "".join(texts(play.new_game() + play.resume(), "output")).strip()


@KINDS
@pytest.mark.parametrize(
    "raising",
    [
        'error "not enough memory"',
        'error("not enough memory", 0)',
        'assert(false, "not enough memory")',
        'error("The robot has not enough " .. ("MEMORY"):lower())',
    ],
)
def test_a_game_s_own_words_are_not_the_limit(tmp_path, kind, raising):
    with pytest.raises(ScriptError, match=r"not enough memory$"):
        run(tmp_path, kind, raising)


@KINDS
def test_a_game_with_those_words_can_still_meet_the_limit(tmp_path, kind):
    source = 'local hoard = { "not enough memory" } while true do hoard = { hoard } end'
    with pytest.raises(ScriptError, match="over 32 MB"):
        run(tmp_path, kind, source)


@KINDS
@pytest.mark.parametrize("temporary", [2**10, 2**20])
@pytest.mark.slow
def test_garbage_does_not_count(tmp_path, kind, temporary):
    source = f"""local held, line = {{}}, ("y"):rep({temporary // 16})
    for i = 1, 19000 do held[i] = {{ (i .. ""):rep(200), {{}}, {{}}, {{}} }} end
    for i = 1, {2**26 // temporary} do local _ = (line .. i):rep(16) end
    print(#held)"""
    assert run(tmp_path, kind, source) == "19000"


@pytest.mark.slow
@KINDS
def test_a_game_may_hold_280_of_its_512_mb(tmp_path, kind):
    source = """local held, line = {}, ("y"):rep(2 ^ 16)
    for i = 1, 280 do held[i] = (line .. i):rep(16) end
    for i = 1, 600 do local _ = (i .. line):rep(16) end
    print(#held)"""
    assert run(tmp_path, kind, source, megabytes=512) == "280"
