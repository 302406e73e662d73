"""The values that samples take from a game's source."""

from moonkeep.kinds.registry import open_game
from moonkeep.tools.solve.literals import find_literals
from support import kit_game


def test_literals_come_from_code_alone(tmp_path):
    code = """local LIMIT, shop = 40, { price = 7, weight = 8 } -- if n > 99 or n % 7
    function f(n) wait(5) say "n > 98" return n % 4 == 1 or n >= shop.price or n < -2.5 end
    function g(word) return word == "moon" end"""
    found = find_literals(open_game(kit_game(tmp_path, code)))
    assert ({*found["numbers"]}, found["period"]) == ({40, 7, 4, 1, -2.5}, 4)
    assert {*found["texts"]} == {"40", "moon"}
