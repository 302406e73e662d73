"""Pieces of Lua for a quay with a lamp, in a game with a `state`."""

import pytest

STATE = 'state = Global "state" { lit = false, rings = 0, list = {} }\n'
ROOM = 'local quay = Room "quay" {}\n'


def lamp(body):
    return f'\nlocal lamp = Thing "lamp" {{}}\nfunction lamp:use()\n  {body}\nend\n'


def case(name, *expected, quay="", main="", steps="use lamp", **more):
    parts = {"quay": ROOM + quay, "main": STATE + main, "steps": steps, **more}
    return pytest.param(*expected, parts, id=name)


def in_setup(body):
    return f"\nfunction quay:setup()\n  {body}\nend\n"


def scenery(body):
    return in_setup(f"ambient(function() while true do\n wait(20)\n {body}\n end end)")
