"""What a room's file adds to the globals, or to another file's tables, is there after a load."""

import pytest

from support import do, kit_game, reload, said, started, write

QUAY = """
Thing "door" { exit = "shed" }
Thing "pen" { use = function() table.insert(LIST, "play") end }
Thing "bell" { use = function() require "extra" end }
Thing "sign" { use = function()
  say(table.concat(LIST, " ") .. "; " .. COUNT .. " " .. (greet and greet() or "-"))
end }
"""
ADDING = 'table.insert(LIST, "shed") COUNT = COUNT + 1 function greet() return "hi" end'
SHED = f'{ADDING} Thing "out" {{ exit = "quay" }}'
VISIT = ["go door", "go out"]


@pytest.fixture
def game(tmp_path):
    write(tmp_path, {"extra.lua": ADDING})
    return kit_game(tmp_path, 'LIST, COUNT = { "main" }, 0', quay=QUAY, shed=SHED)


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (VISIT, "main shed; 1 hi"),
        ([*VISIT, "use pen"], "main shed play; 1 hi"),
        (["use pen", *VISIT], "main play shed; 1 hi"),
        (["use bell", "use pen", *VISIT], "main shed play shed; 2 hi"),
    ],
)
def test_it_is_there_once(game, lines, shown):
    with started(game) as play:
        do(play, *lines)
        for _ in range(2):
            reload(play)
            assert said(do(play, "use sign", *VISIT, "use sign")) == [shown] * 2


def test_undo_takes_it_back(game):
    with started(game) as play:
        assert said(do(play, "go door", "/undo", "use sign")) == ["main; 0 -"]


def test_an_update_may_remove_the_file(game):
    with started(game) as play:
        do(play, "use bell", *VISIT)
        slot = play.save("old")
        for name in ("extra.lua", "rooms/shed.lua"):
            (game / name).unlink()
        write(game, {"rooms/quay.lua": 'Room "quay" {}' + QUAY.replace('exit = "shed"', "")})
        play.load(slot)
        assert said(do(play, "use sign")) == ["main; 0 -"]
