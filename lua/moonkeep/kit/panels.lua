-- Which close-ups and overlays are open. A panel is either: a room that is shown over the player's.
local engine = require "moonkeep.kit.engine"
local tracking = require "moonkeep.base.tracking"

local panels = {}

-- `open` lists the rooms that play has opened, oldest first, and `closed` those that it has closed
-- of the ones that a game begins with. `clicks` are the commands that wait for a script to end.
local state = engine.define "panels"

local NONE = {}

-- These are no saved state, so that an overlay that an update adds shows in old saves too.
local initial = {}

local function without(list, unwanted)
  local kept = {}
  for _, room in ipairs(list or NONE) do kept[#kept + 1] = room ~= unwanted and room or nil end
  return kept
end

local function all_open()
  local list = initial
  for _, room in ipairs(list[1] and state.closed or NONE) do list = without(list, room) end
  for _, room in ipairs(state.open or NONE) do
    list = without(list, room)
    list[#list + 1] = room
  end
  return list
end

function panels.begin_with(room)
  initial = without(initial, room)
  table.insert(initial, room)
end

--- Whether a room is a panel, and which. This runs its file, if need be.
---@return "closeup"|"overlay"|nil
function panels.kind(room)
  return tracking.records[room] and tracking.contents(room) and tracking.records[room].panel
end

--- The open panels of one kind, or of both, oldest first. An update may have made one a plain room.
---@param kind? "closeup"|"overlay"
function panels.open(kind)
  local list = {}
  for _, room in ipairs(all_open()) do
    local own = panels.kind(room)
    if own and own == (kind or own) then list[#list + 1] = room end
  end
  return list
end

--- The close-up that the player is looking at, or nil.
function panels.closeup()
  return table.remove(panels.open "closeup")
end

--- The panels that can be seen, from the bottom up.
function panels.shown()
  local list, closeup = panels.open "overlay", panels.closeup()
  if closeup then table.insert(list, 1, closeup) end
  return list
end

--- The panel on show in which a figure lies, or nil.
function panels.of(figure)
  for _, room in ipairs(panels.shown()) do
    if figure.room == tracking.records[room].name then return room end
  end
end

--- Opens a panel on top of the others, or closes it. Returns whether it was open.
function panels.set_open(room, is_open)
  local before, opened = all_open(), without(state.open, room)
  local was_open = #without(before, room) < #before
  if was_open == is_open and (not is_open or before[#before] == room) then return was_open end
  opened[#opened + 1] = is_open and room or nil
  state.open = opened[1] and opened
  if not is_open and #without(initial, room) < #initial then
    state.closed = { room, table.unpack(without(state.closed, room)) }
  end
  return was_open
end

function panels.queue_click(command)
  state.clicks = state.clicks or {}
  table.insert(state.clicks, command)
end

--- Takes the oldest click out of the queue.
function panels.next_click()
  local clicks = state.clicks
  if not clicks then return nil end
  local command = {}
  for key, value in next, tracking.contents(table.remove(clicks, 1)) do command[key] = value end
  if #clicks == 0 then state.clicks = nil end
  return command
end

return panels
