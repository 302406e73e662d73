"""The rewrite that turns variables into cells changes nothing that a game can see."""

import json

import pytest
from lupa.lua54 import LuaRuntime

from moonkeep.kinds.kit.variables import rewrite

PROGRAMS = [
    "local n = 0 local function f() n = n + 1 return n end f() return f(), n",
    "local a, b = 1, 2 local function f() a, b = b, a end f() return a, b",
    "local function f(n, ...) return function() n = n + 1 return n end end return f(1)()",
    "local t = {} for i = 1, 2 do t[i] = function() i = i * 5 return i end end return t[2]()",
    "local f for k, v in ipairs { 7 } do f = function() v = v + k return v end end return f()",
    "local function f() return 1 end local function g() return f() end "
    "function f() return 2 end return g()",
    "local n = 1 local function f() local n = n + 1 return { n = n, [n] = n } end "
    "n = 5 return f().n, f()[6]",
    "local N <const> = 2 * 3 local function f() return N end return f()",
    "local n local function f() n = { m = function(self) return self == n end } end "
    "f() return n:m()",
    "local n = 0 repeat local m = n local f = function() m = m + 1 end f() n = m until m > 2 "
    "return n",
    "local s = '' local function add(x) s = s .. x end "
    "local function f() add'a'add'b';(add)('c');(add)('d') end f() return s",
    "local n = 0 -- n\r\nlocal function f()\r\n n = debug.getinfo(1).currentline end f() return n",
]


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_rewritten_program_gives_the_same(program):
    text, _ = rewrite(program.encode())
    assert b"__cell_" in text
    assert LuaRuntime().execute(text) == LuaRuntime().execute(program)


def test_calls_that_share_a_line_are_told_apart_or_reported():
    text, facts = rewrite(b"function f()\nwait(1) wait(2) say(3)\nx = ask() + ask()\nt[1]() end")
    assert text.count(b"__site_") == 2
    assert {line: set(names) for line, names in json.loads(facts)["ambiguous"].items()} == {
        "2": {""},
        "3": {"ask", ""},
    }
