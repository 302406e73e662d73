-- One run of a move in this VM: puts a state in place, notes what is read and written, and takes
-- the writes back.
local blame = require "moonkeep.base.blame"
local cells = require "moonkeep.tools.solver.cells"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local trace = {}

local contents_of, records, cells_of, type = tracking.contents, tracking.records, cells.of, type
local ALL, LENGTH, PLACES, depend = cells.ALL, cells.LENGTH, cells.PLACES, cells.depend

local run, is_muted, installed = nil, true, {}
-- The first length of each table whose length has been asked for, and so can be a cell.
local lists = {}
-- Those that have been seen with holes, of which the length says little.
local sparse = {}

local sorts = setmetatable({ [engine.story] = "state", [engine.players] = "state" },
  { __mode = "k" })

--- "state" for a table whose fields can be cells, and "kit" for one whose writes are only taken
--- back. Nil for one that a script has made.
function trace.sort_of(t)
  if sorts[t] then return sorts[t] end
  local owner = cells.homes[t] or entities.owner(t)
  sorts[t] = owner and ((owner.kind == "engine" or owner.kind == "script") and "kit" or "state")
  return sorts[t]
end

function trace.set_sort(t, sort)
  sorts[t] = sort
end

local function put(t, key, value)
  if t == PLACES then
    local fields = contents_of(key)
    fields.x, fields.y = value.x, value.y
  elseif key ~= LENGTH then
    contents_of(t)[key] = value
    if key == "room" and records[t] then world.place(records[t], value) end
  end
end

--- Gives every cell the value that it has in `state`.
function trace.install(state)
  for cell in next, installed do
    if not state[cell] then
      installed[cell] = nil
      put(cell.t, cell.key, cell.values[0])
    end
  end
  for cell, number in next, state do
    if number ~= (installed[cell] or 0) then
      installed[cell] = number
      put(cell.t, cell.key, cell.values[number])
    end
  end
end

--- Begins a run, whose first choices fall as in `throw`.
function trace.begin(move, state, throw)
  run = {
    move = move, state = state, throw = throw, choices = {}, reads = {}, seen = {}, log = {},
    written = {}, outcome = { writes = {} }, moved = {}, paced = {}, started = {}, passing = {},
    handles = {}, spawned = {},
  }
  is_muted = false
  return run
end

--- The run under way, if there is one and its reads count.
function trace.watching()
  return not is_muted and run
end

function trace.current()
  return run
end

local function unmute(was, ok, ...)
  is_muted = was
  if not ok then error((...), 0) end
  return ...
end

--- Calls `fn`, which must not yield, without noting what it reads.
function trace.muted(fn, ...)
  local was = is_muted
  is_muted = true
  return unmute(was, pcall(fn, ...))
end

--- Calls `fn` as if no run were under way.
function trace.aside(fn)
  local paused = run
  run = nil
  trace.muted(fn)
  run = paused
end

--- Gives `t[key]`, which is no state. The move is learnt again if that is invalidated.
function trace.rely_on(t, key)
  if run then depend(run.move, t, key) end
  return t[key]
end

--- Has a field put back as the run ends.
function trace.keep(t, key)
  local entry = { t, key, contents_of(t)[key] }
  run.log[#run.log + 1] = entry
  return entry
end

--- A state that is only supposed may give a list other items than its length allows.
local function fit_list(t, length)
  local items, filler, last = contents_of(t), false, length
  for _, cell in ipairs(cells.inside(t)) do
    if math.type(cell.key) == "integer" then
      filler, last = filler or cell.values[1] or cell.values[0], math.max(last, cell.key)
    end
  end
  for index = 1, last do
    if (items[index] == nil) == (index <= length) then
      trace.keep(t, index)
      items[index] = index <= length and (filler or "") or nil
    end
  end
end

--- Notes that the run rests on a field.
function trace.note(t, key)
  local written = run.written[t]
  if written and written[key] then return end
  local cell = cells_of[t]
  cell = cell and cell[key]
  if not cell then return depend(run.move, t, key) end
  if not run.seen[cell] then run.seen[cell], run.reads[#run.reads + 1] = true, cell end
end

local note = trace.note

local function note_length(t)
  if run.seen[t] or sparse[t] then return end
  local cell = cells.find(t, LENGTH)
  run.seen[t] = true
  depend(run.move, t, sparse)
  note(t, LENGTH)
  fit_list(t, cell and cell.values[run.state[cell] or 0] or lists[t])
end

--- Reads a field, unknown to any script's record.
function trace.read(t, key)
  if lists[t] and type(key) == "number" then note_length(t) end
  note(t, key)
  return contents_of(t)[key]
end

function trace.read_all(t)
  depend(run.move, t, ALL)
  if lists[t] then note_length(t) end
  for _, cell in ipairs(cells.inside(t)) do note(t, cell.key) end
end

local function has_holes(items, length)
  for key in next, items do
    if math.type(key) == "integer" and key > 0 then length = length - 1 end
  end
  return length ~= 0
end

function trace.read_length(t)
  if not lists[t] then
    local first = {}
    for key in next, contents_of(t) do first[key] = true end
    for _, cell in ipairs(cells.inside(t)) do first[cell.key] = cell.values[0] ~= nil or nil end
    lists[t], sparse[t] = #first, has_holes(first, #first)
    if run.written[t] then depend(run.move, t, lists) end
    cells.invalidate(t, lists)
  end
  if not sparse[t] then return note_length(t) end
  trace.read_all(t)
  -- Such a list remembers its length, but not from another run. Emptied, it forgets.
  local items, held = contents_of(t), {}
  for key, item in next, items do held[key], items[key] = item, nil end
  tracking.border(items)
  for key, item in next, held do items[key] = item end
end

--- Notes that a field is about to be assigned.
function trace.write(t, key)
  if type(key) == "number" and lists[t] then note_length(t) end
  local written = run.written[t] or {}
  run.written[t] = written
  written[key] = written[key] or trace.keep(t, key)
  written[key].is_write = true
end

--- Notes the value that the run leaves in a field, which held `old`.
function trace.assign(t, key, value, old)
  local cell = cells.find(t, key)
  if not cell and tracking.same(value, old) then return depend(run.move, t, key) end
  cell = cell or cells.new(t, key, old)
  local number = cells.number(cell, value)
  local is_known = run.seen[cell] and number == (run.state[cell] or 0)
  run.outcome.writes[cell] = not is_known and number or nil
  return cell
end

--- Notes the length of the items that the run leaves in a table, in case that is ever asked for.
function trace.assign_length(t, items)
  if not lists[t] then return depend(run.move, t, lists) end
  if sparse[t] then return end
  local length = tracking.border(items)
  sparse[t] = has_holes(items, length)
  if sparse[t] then cells.invalidate(t, sparse) else trace.assign(t, LENGTH, length, lists[t]) end
end

--- One of `count` ways for the run to go, from 1. Each will be tried in a run of its own.
function trace.choose(count, usual)
  local at = #run.choices + 1
  local way = math.min(run.throw[at] or usual or 1, count)
  run.choices[at] = { way = way, count = count }
  return way
end

--- Adds to one of an outcome's sets.
function trace.add(outcome, field, key, value)
  outcome[field] = outcome[field] or {}
  outcome[field][key] = value or true
end

--- Notes that play came to something that the catalogue lists.
function trace.mark(name)
  if run then trace.add(run.outcome, "marks", name) end
end

--- As `mark`, for what is seen only in passing. No cell is tracked for its sake.
function trace.glimpse(name)
  if run then trace.add(run.outcome, "glimpses", name) end
end

--- Notes a way in which the run went beyond what is searched in full. See solve/caveats.py.
function trace.remark(kind, detail)
  if run then trace.add(run.outcome, "remarks", kind, detail or blame.caller() or "") end
end

--- Ends the run, and puts back all that it wrote.
function trace.finish()
  local log = run.log
  run, is_muted = nil, true
  for index = #log, 1, -1 do put(log[index][1], log[index][2], log[index][3]) end
end

hooks.around("lookup", trace.muted)

return trace
