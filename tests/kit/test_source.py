"""The one reader of Lua source."""

import pytest

from moonkeep.core.source import Source, function_around, line, number, path, text


def globals_called(code):
    return [call.name for call in Source(code.encode()).global_calls()]


@pytest.mark.parametrize(
    ("code", "called"),
    [
        ('Room "a" {} io.read() io["write"]() p:go "b"', ["Room", "io.read", "io.write", "p:go"]),
        ('-- Room "a" {}\nx = [[ Room "a" {} ]] .. "Room()"', []),
        ("local Room = Room() Room()", ["Room"]),
        ("local function Room() Room() end Room()", []),
        ("do local Room end Room()", ["Room"]),
        ("function f(Room) Room() end for _, g in all() do g() end g()", ["all", "g"]),
        ("for i = i(), 2 do i() end", ["i"]),
        ("repeat local done = f until done()", []),
        ("local t = { Room = 1 } t.Room() Room()", ["Room"]),
        ('\ufeffPlayer "a" { room = "b" x = 1 }', ["Player"]),
    ],
)
def test_a_global_is_told_from_locals_comments_and_strings(code, called):
    assert globals_called(code) == called


def test_each_target_of_an_assignment_has_its_value_and_line():
    source = Source(b"local a <const>, b = -0x10\r\nfunction t.f()\rc.d, e = 1.5, a end")
    found = [
        (path(it.target), number(it.value), line(it.target), bool(function_around(it.target)))
        for it in source.assignments
    ]
    assert found == [
        ("a", -16, 1, False),
        ("b", None, 1, False),
        ("t.f", None, 2, False),
        ("c.d", 1.5, 3, True),
        ("e", None, 3, True),
    ]
    assert source.globals_assigned() == {"e"}


def test_a_field_or_a_label_is_no_variable():
    source = Source(b"::top:: a.b[c] = { d = e, [f] = g, h } i:j() goto top")
    assert "".join(map(text, source.variables)) == "acefghi"
