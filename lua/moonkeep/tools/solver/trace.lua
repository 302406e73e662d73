-- What one move reads, touches and changes. A name that is empty, or ends in a tab or a space,
-- stands for every cell whose name begins with it.
local cells = require "moonkeep.tools.solver.cells"
local files = require "moonkeep.kit.files"
local json = require "moonkeep.base.json"
local tracking = require "moonkeep.base.tracking"
local unsaved = require "moonkeep.tools.unsaved"
local world = require "moonkeep.kit.world"

local trace = {}

--- The report on the move under way, or nil between moves. solve/run.py describes its fields.
trace.now = nil
--- Whether reads are being noted.
trace.watching = false
--- The place of each table inside the records that this move has opened.
trace.places = {}

local before, written

--- Calls `fn`, which must not yield, without noting what it reads.
function trace.unwatched(fn, ...)
  local was = trace.watching
  trace.watching = false
  local _ <close> = setmetatable({}, { __close = function() trace.watching = was end })
  return fn(...)
end

--- Notes a record's cells before the move can change them.
function trace.open(record)
  if before[record] then return end
  local tokens, places = trace.unwatched(cells.of, record)
  before[record] = tokens
  for t, place in next, places do trace.places[t] = place end
end

--- Runs a file's top level. The globals that it makes are declared, and no change of the move's.
function trace.run_file(work)
  local globals = trace.watching and tracking.records[files.env]
  local old = globals and before[globals] and trace.unwatched(cells.of, globals)
  local result = trace.unwatched(work)
  if not old then return result end
  local tokens, places = trace.unwatched(cells.of, globals)
  for cell, token in next, tokens do
    if token ~= old[cell] then before[globals][cell] = token end
  end
  for t, place in next, places do trace.places[t] = trace.places[t] or place end
  return result
end

--- The move depends on this cell, as the kit's own use of a position does, but learns nothing new.
function trace.touch(cell)
  trace.now.touched[cell] = true
end

function trace.read(cell, value)
  local reads = trace.now.reads
  if written[cell] or reads[cell] then return end
  reads[cell] = type(value) == "table" and "<" or cells.token(value)
end

--- The move adds to this cell or compares it with `limits`, and learns nothing else from it.
function trace.count(cell, limits, is_added_to)
  local now = trace.now
  now.counted[cell] = now.counted[cell] or is_added_to or nil
  trace.touch(cell)
  for _, limit in ipairs(written[cell] and {} or limits) do
    now.limits[cell] = now.limits[cell] or {}
    table.insert(now.limits[cell], limit)
  end
end

function trace.write(cell)
  written[cell] = not trace.now.counted[cell]
  trace.touch(cell)
end

--- Notes that play came to something that the catalogue lists.
function trace.mark(name)
  if trace.now then trace.now.marks[name] = true end
end

--- Counts time that a player cannot skip.
function trace.spend(ms)
  if trace.now then trace.now.effort = trace.now.effort + ms end
end

--- Notes a way in which the move went beyond what the search follows.
function trace.remark(kind, detail)
  if trace.now then trace.now.remarks[kind] = detail or "" end
end

function trace.begin(suppose)
  for cell, token in next, suppose do cells.set(cell, token) end
  before, written, trace.places, trace.watching = {}, {}, {}, true
  trace.now = {
    reads = {}, touched = {}, counted = {}, limits = {}, changes = {}, marks = {}, remarks = {},
    glimpsed = json.list(), happenings = json.list(), rolls = json.list(), effort = 0,
  }
  for _, player in ipairs(world.players()) do trace.open(tracking.records[player]) end
end

function trace.finish()
  local report = trace.now
  local value, variable = unsaved.values[1], unsaved.locals()[1]
  trace.now, trace.watching = nil, false
  report.remarks.unsaved = value and value.what .. " in " .. value.title
    or variable and "the local " .. variable.name .. " (" .. variable.place .. ")"
  for record, old in next, before do
    local new = cells.of(record)
    for cell, token in next, new do
      if token ~= old[cell] then report.changes[cell] = { old[cell] or "null", token } end
    end
    for cell, token in next, old do
      if not new[cell] then report.changes[cell] = { token, "null" } end
    end
  end
  return report
end

return trace
