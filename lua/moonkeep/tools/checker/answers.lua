-- What is worth typing at an `ask`: a wrong answer, and each short text or number that the asking
-- functions hold, in their source, their variables, or a field that they name.
local entities = require "moonkeep.persist.entities"
local environment = require "moonkeep.sandbox.environment"
local order = require "moonkeep.base.order"
local reach = require "moonkeep.kit.scripts.reach"

local WRONG, LONGEST = "xyzzy?", 40

local function source_of(frame)
  local _, whole = environment.find_file { string.sub(frame.source, 2) }
  local lines, number = {}, 0
  for line in string.gmatch(whole or "", "[^\n]*") do
    number = number + 1
    if number >= frame.linedefined and number <= frame.lastlinedefined then
      lines[#lines + 1] = line
    end
  end
  return table.concat(lines, "\n")
end

local function add(found, value)
  local text = (type(value) == "string" or type(value) == "number") and tostring(value)
  local can_be_typed = text and utf8.len(text) and string.find(text, "^[^%s/#][^%c]*$")
  -- A sentence is a line to speak.
  if can_be_typed and #text <= LONGEST and not string.find(text, "[.?!:]$") then
    found[text] = true
  end
end

local function add_fields(found, name)
  for kind, records in next, entities.all do
    for _, record in next, kind ~= "engine" and kind ~= "script" and records or {} do
      if record.fields then add(found, rawget(record.fields, name)) end
    end
  end
end

local function add_frame(found, frame)
  local source = source_of(frame)
  for _, text in string.gmatch(source, "([\"'])(.-)%1") do add(found, text) end
  for word in string.gmatch(string.gsub(source, "([\"']).-%1", ""), "[%w_]+") do
    if tonumber(word) then add(found, word) else add_fields(found, word) end
  end
  for _, variables in ipairs { reach.locals(frame), (reach.upvalues(frame.func)) } do
    for _, _, value in variables do add(found, value) end
  end
end

--- The answers to try on a script that waits at an `ask`.
return function(script)
  local found = { [WRONG] = true }
  for _, frame in ipairs(reach.frames(script.thread)) do
    if frame.is_games then add_frame(found, frame) end
  end
  return order.keys(found)
end
