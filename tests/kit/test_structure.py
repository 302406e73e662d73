"""The rules that keep the Lua modules apart."""

from pathlib import Path

import pytest

from moonkeep.core.source import Source, children, line, part, root, string, text

LUA = Path(__file__).parents[2] / "lua" / "moonkeep"
# A layer may require those before it, and nothing beside it.
LAYERS = {
    "base": 0,
    "sandbox": 1,
    "persist": 2,
    "kit": 3,
    "ported": 4,
    "terminal": 5,
    "instead": 5,
    "tools": 6,
}
ENGINE_AND_TOOLS = ("base/", "persist/", "kit/", "tools/", "sandbox/", "ported/", "terminal/")
EDITS = ("rawset", "setmetatable", "table.insert", "table.remove")


@pytest.fixture(scope="module")
def modules():
    files = sorted(LUA.glob("*/**/*.lua"))
    return [Source(file.read_bytes(), file.relative_to(LUA).as_posix()) for file in files]


def required(source):
    """The layer of each module that it requires, by the local that holds the module."""
    return {
        it.target: name.split(".")[1]
        for it in source.assignments
        if text(part(it.value, "name")) == "require"
        and (name := string(children(part(it.value, "arguments"))[0]))
        and name.count(".") > 1
    }


def trespasses(source):
    """Where it sets a field of another module; or, in a tool, anything inside an engine module."""
    imports = required(source)
    edited = [call.arguments[0] for call in source.calls if call.name in EDITS]
    for target in [it.target for it in source.assignments] + edited:
        layer = imports.get(source.declaration_of(root(target)))
        is_field = part(target, "table") == root(target) and target not in edited
        is_tools = source.name.startswith("tools/") and layer != "tools" and target not in imports
        if layer and (is_field or is_tools):
            yield f"{source.name}:{line(target)}: {text(target)}"


def test_each_layer_requires_only_those_before_it(modules):
    against = [
        f"{source.name}: {call.string}"
        for source in modules
        for call in source.global_calls()
        if call.name == "require" and (call.string or "").count(".") > 1
        for own, other in [(source.name.split("/")[0], call.string.split(".")[1])]
        if other != own and LAYERS[other] >= LAYERS[own]
    ]
    assert against == []


def test_no_module_assigns_into_another(modules):
    held = [source for source in modules if source.name.startswith(ENGINE_AND_TOOLS)]
    assert [place for source in held for place in trespasses(source)] == []


@pytest.mark.parametrize(
    "code",
    ["function m.f() end", "m.a, b = 1", "m[k] = 1", "m.env.print = f", "table.insert(m.list, f)"],
)
def test_a_tool_that_did_would_be_caught(code):
    source = Source(f'local m = require "moonkeep.kit.files" {code}'.encode(), "tools/x.lua")
    assert len(list(trespasses(source))) == 1
