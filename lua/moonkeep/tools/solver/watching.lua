-- Listens to every way in which a script can read or write saved state, and tells the trace.
local blame = require "moonkeep.base.blame"
local cells = require "moonkeep.tools.solver.cells"
local clock = require "moonkeep.kit.clock"
local effects = require "moonkeep.base.effects"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local line_at = require "moonkeep.tools.solver.lines"
local scenery = require "moonkeep.tools.solver.scenery"
local scheduler = require "moonkeep.kit.scheduler"
local scripts = require "moonkeep.tools.solver.scripts"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"

local contents_of, records = tracking.contents, tracking.records

local POSITION = { x = true, y = true, facing = true }
local NO_CELLS = { shared = true, script = true }

local editing_lists = 0

--- Calls `note` with the arguments of the game's calls of `name`, while a move is watched.
local function before(name, note)
  hooks.around_call(name, function(call, ...)
    if trace.watching then note(...) end
    return call(...)
  end)
end

local function open(record)
  if record.kind == "engine" and record.name ~= "story" or NO_CELLS[record.kind] then return end
  contents_of(record.entity)
  trace.open(record)
  return record
end

--- The cell that `t[key]` is, and whether it is only part of that cell. Nil if it is not saved.
local function cell_of(t, key)
  local record = records[t]
  if record then return open(record) and cells.name(record.title, key) end
  record = not trace.places[t] and cells.owner(t)
  if record then open(record) end
  local place = trace.places[t]
  if not place or place.whole then return place and place.cell, true end
  return cells.name(place.cell, key)
end

--- A local may lead straight to a table, which is as if each on the way there had been read.
local function read_way_to(t)
  local cell = editing_lists == 0 and trace.places[t] and trace.places[t].cell
  while cell and string.find(cell, "\t") do
    trace.read(cell, t)
    cell = string.match(cell, "^(.*)\t")
  end
end

local function read_all(t, is_edit)
  local record = records[t]
  cell_of(t, "")
  local cell = record and record.title or trace.places[t] and trace.places[t].cell
  if not cell then return end
  local note = (is_edit or editing_lists > 0) and trace.touch or trace.read
  if not is_edit then read_way_to(t) end
  note(cell, t)
  note(cell .. "\t")
end

--- `level` is that of the reader on the stack.
local function read(t, key, level)
  if type(t) ~= "table" or key == nil then return end
  local cell, is_part = cell_of(t, key)
  if not cell then return end
  if string.find(cell, "^dialogue ") then return trace.touch(string.match(cell, "^[^\t]*\t")) end
  if is_part then return read_all(t) end
  read_way_to(t)
  if key == "inventory" and editing_lists > 0 then return end
  local value = contents_of(t)[key]
  local may_count = POSITION[key] or not value or type(value) == "number"
  local reader = may_count and debug.getinfo(level, "Sl")
  local file = reader and string.match(reader.source, "^@(.*)")
  -- The kit reads positions for every walk, which at most changes how long it takes.
  if POSITION[key] and not file then return trace.touch(cell) end
  local counter = file and line_at(file .. ":" .. reader.currentline).counters[key]
  if counter then return trace.count(cell, counter.limits, counter.is_added_to) end
  trace.read(cell, value)
end

hooks.on("read", function(t, key)
  if not trace.watching then return end
  -- Below `read` are this function, the hook and the metamethod.
  if key == nil then read_all(t, line_at(blame.caller()).appends) else read(t, key, 5) end
end)

before("rawget", function(t, key) read(t, key, 4) end)
for _, name in ipairs { "pairs", "next", "rawlen", "json.encode" } do
  before(name, function(t) return type(t) == "table" and read_all(t) end)
end

--- A thing that is given by its name may be any.
local function touch_whole(thing)
  if not records[thing] then return trace.touch("") end
  trace.touch(records[thing].title .. "\t")
  trace.touch(cells.carried(thing))
end

--- Whether the window would have let the player act before now, though the text front does not.
local function is_hurried(script)
  return script and scripts.just_started(script) and clock.settling and clock.settling.deadline
    and not input.blocked()
end

hooks.on("write", function(t, key, value)
  if key == nil or not (trace.watching and effects.allow "row") then return end
  local cell, is_part = cell_of(t, key)
  if not cell then return end
  local old, script = contents_of(t)[key], scheduler.current
  if is_part then return read_all(t, old == nil and line_at(blame.caller()).appends) end
  trace.write(cell)
  if key == "removed" and records[t] then touch_whole(t) end
  if type(old) == "table" or type(value) == "table" then trace.touch(cell .. "\t") end
  if is_hurried(script) and old ~= value then
    table.insert(trace.now.glimpsed, { cell, cells.token(value), cells.token(old) })
  end
  if script and script.ambient and old ~= value then
    scenery.note(cell, cells.token(value), cells.token(old))
    if key == "room" then trace.remark("ambient") end
  end
end)

hooks.around("lookup", trace.unwatched)
hooks.around("file", trace.run_file)

-- The kit's use of the inventory depends on what is carried, but not on the order.
hooks.around_call(":has", function(has, ...)
  local _, thing = ...
  if trace.watching then trace.touch(records[thing] and cells.carried(thing) or "carried ") end
  return trace.unwatched(has, ...)
end)

--- For a function that adds to a list or takes from it, whatever else the list holds.
local function edits_a_list(name, touch)
  hooks.around_call(name, function(edit, ...)
    if not trace.watching then return edit(...) end
    touch(...)
    editing_lists = editing_lists + 1
    local _ <close> = setmetatable({}, {
      __close = function() editing_lists = editing_lists - 1 end,
    })
    return edit(...)
  end)
end

for _, name in ipairs { ":pick_up", ":drop" } do
  edits_a_list(name, function(_, thing) touch_whole(thing) end)
end
edits_a_list(":remove", touch_whole)
edits_a_list("table.insert", function(list, ...)
  local thing = select(-1, list, ...)
  if records[thing] then touch_whole(thing) end
end)

for _, name in ipairs { ":npcs", ":things" } do
  before(name, function()
    trace.touch("")
    trace.remark("census")
  end)
end

before(":chosen", function(self, id)
  if not records[self] or type(id) ~= "string" then return end
  local chosen = contents_of(open(records[self]).entity).ids
  trace.read(cells.name(records[self].title .. "\tids", id), chosen and contents_of(chosen)[id])
end)
