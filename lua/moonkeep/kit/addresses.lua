-- What `tostring` and `%p` show for a table or a function, made the same after a load.
local addresses = require "moonkeep.persist.addresses"
local effects = require "moonkeep.base.effects"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local printing = require "moonkeep.sandbox.printing"
local recording = require "moonkeep.kit.scripts.recording"
local resuming = require "moonkeep.kit.resuming"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local variables = require "moonkeep.kit.variables"
local writer = require "moonkeep.persist.writer"

local UNSAVED = "the address of a function that play has made is not saved, so a load gives it "
  .. "another. Give it a name of your own, or declare it at a file's top level."

local known = tracking.addresses
-- How many addresses the story has given out, and how many each other giver has.
local given, counts = 0, {}

resuming.keep("addresses", function() return given > 0 and given or nil end, function(count)
  given = math.tointeger(count) or 0
end)

local function next_of(giver)
  counts[giver] = (counts[giver] or 0) + 1
  return printing.address_of_name(giver .. " " .. counts[giver])
end

-- Scenery and dry runs change nothing that is saved.
local passing = setmetatable({}, { __mode = "k" })

local function for_now(object)
  passing[object] = known[object] or passing[object] or next_of "scenery"
  return passing[object]
end

local in_the_story = recording.opaque("address", function(object)
  local script = scheduler.current
  if known[object] or not (script and script.id and effects.allow "row") then
    return for_now(object)
  end
  given = given + 1
  return addresses.give(object, string.format("0x55d1%08x", given * 64))
end, for_now)

local function of_the_kit(object)
  local info = type(object) == "function" and debug.getinfo(object, "S")
  return info and info.what == "Lua" and string.find(info.source, "^=%[")
    and printing.address_of_name(info.source .. info.linedefined)
end

printing.set_addresser(function(object)
  local by_name = addresses.by_name(object) or of_the_kit(object)
  if by_name then return known[object] or by_name end
  local is_saved = entities.owner(object)
  if entities.declaring then
    if is_saved then return for_now(object) end
    known[object] = known[object] or next_of(variables.running().title)
    return known[object]
  end
  if hooks.loss and writer.closures[object] then hooks.loss(UNSAVED) end
  local address = in_the_story(object)
  -- A replay, or a `setup` that runs again, has made the object anew.
  if not is_saved and (scheduler.current or {}).tape then known[object] = address end
  return address
end)
