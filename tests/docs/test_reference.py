"""The reference and the editor's annotations name exactly what the kit has."""

import dataclasses
import re

import pytest
from lupa.lua54 import LuaRuntime

from docs.pages import listed_under
from moonkeep.cli.new import ANNOTATIONS
from moonkeep.core.manifest import Manifest
from moonkeep.core.paths import LUA

PAGES = ("lua.md", "scenes.md", "scripts.md", "verbs.md", "updates.md")

# The kinds of entity that each word before a colon stands for.
KINDS = {
    "entity": ["entity"],
    "figure": ["thing", "npc", "player"],
    "actor": ["npc", "player"],
    "hero": ["player"],
}

# The kit is loaded with no host, because a game cannot list the methods of its entities.
SURVEY = """
package.path, package.loaded["moonkeep.pipe"] = ... .. "/?.lua", {}
require "moonkeep.kit.globals"()
local calls, fields = { "entity:persist" }, {}

local function upvalue(fn, wanted)
  for index = 1, 255 do
    local name, value = debug.getupvalue(fn, index)
    if name == wanted then return value end
  end
  error("the kit no longer has a local called " .. wanted)
end

local function add(list, prefix, names)
  for name in pairs(names) do list[#list + 1] = prefix .. name end
end

for name, value in pairs(require("moonkeep.kit.files").env) do
  if _G[name] == nil and type(value) == "table" then add(calls, name .. ".", value) end
  if _G[name] == nil and (type(value) == "function" or getmetatable(value)) then
    calls[#calls + 1] = name
  end
end
for kind, methods in pairs(require("moonkeep.persist.entities").methods) do
  add(calls, kind .. ":", methods)
end
add(calls, "save:", upvalue(require("moonkeep.persist.migrations").run, "save"))
for _, rules in pairs(require("moonkeep.kit.fields").RULES) do
  add(fields, "", rules)
end
return { calls = calls, checked_fields = fields }
"""


@pytest.fixture(scope="module")
def kit():
    found = LuaRuntime().execute(SURVEY, LUA.as_posix())
    return {key: set(names.values()) for key, names in found.items()}


def by_kind(calls):
    split = (call.rpartition(":") for call in calls)
    return {kind + colon + name for who, colon, name in split for kind in KINDS.get(who, [who])}


def annotated_classes():
    """The name, parent, comment lines and following line of each class."""
    pattern = r"^---@class (\w+)(?:: (\w+))?\n((?:---.*\n)*)(.*)"
    return re.findall(pattern, ANNOTATIONS.read_text("utf-8"), re.MULTILINE)


def fields_in(comments):
    return re.findall(r"@field (\w+)", comments)


def test_the_reference_lists_every_global_and_method(kit):
    calls = (re.match(r"[\w.:]+", call)[0] for call in listed_under("Call", *PAGES))
    assert by_kind(calls) == kit["calls"]


def test_the_annotations_declare_every_global_and_method(kit):
    calls = re.findall(r"^function ([\w:]+)", ANNOTATIONS.read_text("utf-8"), re.MULTILINE)
    calls += re.findall(r'^(\w+) = "', ANNOTATIONS.read_text("utf-8"), re.MULTILINE)
    for _, _, comments, code in annotated_classes():
        if table := re.fullmatch(r"(\w+) = \{\}", code):
            calls += [f"{table[1]}.{field}" for field in fields_in(comments)]
            calls += [table[1]] if "@overload" in comments else []
    assert by_kind(calls) == kit["calls"]


def test_both_have_the_same_fields_and_all_that_the_kit_checks(kit):
    annotated = {
        field
        for name, parent, comments, _ in annotated_classes()
        if parent or name == "Entity"
        for field in fields_in(comments)
    }
    assert set(listed_under("Field", *PAGES)) == annotated
    assert annotated >= kit["checked_fields"]


def test_the_reference_lists_every_key_of_game_toml():
    keys = [field.name for field in dataclasses.fields(Manifest)]
    assert sorted(listed_under("Key", "lua.md")) == sorted(keys)
