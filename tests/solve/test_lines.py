"""What the solver learns from the game's source."""

import json

import pytest

from moonkeep.core.files import Folder
from moonkeep.kinds.registry import open_game
from moonkeep.tools.solve.landmarks import find_landmarks
from moonkeep.tools.solve.lines import Lines
from support import kit_game, write


def described(folder, code):
    return json.loads(Lines(Folder(write(folder, {"a.lua": "\n" + code}))).read("a.lua:2"))


@pytest.mark.parametrize(
    ("code", "counter"),
    [
        ("s.n = (s.n or 0) + 1 if s.n >= 3 then end", {"limits": [3], "is_added_to": True}),
        ('if s.n == -1 then say "s.n [" end -- s.n', {"limits": [-1], "is_added_to": False}),
        ("s.n = s.n + 1 * k", None),
        ("if k + s.n > 3 then end", None),
        ("s.n = s.n + 1 say(s.n)", None),
        ("s.n = s.n + 1 say(s[key])", None),
        ("s.n = t.n + 1", None),
        ("n = n + 1 if n >= 3 then end", {"limits": [3], "is_added_to": True}),
        ("n = n + 1 say(n)", None),
    ],
)
def test_a_counter_is_only_added_to_or_compared(tmp_path, code, counter):
    assert described(tmp_path, code)["counters"].get("n") == counter


def test_comments_and_strings_hold_no_lengths(tmp_path):
    line = described(tmp_path, 'player:say "wait #1" log[#log + 1] = 1 wait(1) -- say')
    assert line["appends"]
    assert not described(tmp_path, "log[#log + 1] = #log")["appends"]


def test_landmarks_come_from_code_alone(tmp_path):
    code = """local LIMIT, shop = 40, { price = 7, weight = 8 } -- if n > 99 or n % 7
    function f(n) wait(5) say "n > 98" return n % 4 == 1 or n >= shop.price or n < -2.5 end"""
    found = find_landmarks(open_game(kit_game(tmp_path, code)))
    assert (found.numbers, found.period) == ({40, 7, 4, 1, -2.5}, 4)
