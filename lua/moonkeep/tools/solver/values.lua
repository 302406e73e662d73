-- Makes what a run has made comparable with what another has. A table that is stored in a field
-- gives way to the one that stands for all such, and a function to the first that was like it.
local blame = require "moonkeep.base.blame"
local bytecode = require "moonkeep.kit.scripts.bytecode"
local cells = require "moonkeep.tools.solver.cells"
local order = require "moonkeep.base.order"
local reach = require "moonkeep.kit.scripts.reach"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"

local values = {}

local contents_of = tracking.contents

--- By each table that play has made and stored, the one that stands for it.
values.adopted = setmetatable({}, { __mode = "k" })
--- By each table that a stored function has captured, words for it. No cell holds what it does.
values.captured = setmetatable({}, { __mode = "k" })

--- A shallow copy, made in `into` if that is given.
function values.copy(t, into)
  into = into or {}
  for key in next, into do into[key] = nil end
  for key, value in next, t do into[key] = value end
  return into
end

local identities, last_identity = setmetatable({}, { __mode = "k" }), 0

local function identity(object)
  if not identities[object] then
    last_identity = last_identity + 1
    identities[object] = "@" .. last_identity
  end
  return identities[object]
end

local function is_new_table(value)
  return type(value) == "table" and not trace.sort_of(value)
    and (tracking.is_tracked(value) or reach.is_own_table(value))
end

--- Text that is the same for values that are alike. `found` gains each table and function of play's
--- making, as a list and by its place there.
function values.token(value, found, name)
  value = values.adopted[value] or value
  if types.SCALAR[type(value)] then return string.format("%q", value) end
  local is_function = reach.is_closure(value)
  if not (is_function or is_new_table(value)) then return identity(value) end
  if found[value] then return "#" .. found[value] end
  found[#found + 1], found[value] = { value, name }, #found + 1
  local parts = { is_function and blame.definition(value) .. " " .. bytecode.number(value) or "" }
  if is_function then
    for _, upvalue, item in reach.upvalues(value) do
      parts[#parts + 1] = values.token(item, found, upvalue)
    end
  else
    for _, key in ipairs(order.keys(contents_of(value))) do
      parts[#parts + 1] = values.token(key, found) .. "="
        .. values.token(contents_of(value)[key], found, name)
    end
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

local functions = {}

local function first_like(fn)
  if not reach.is_closure(fn) then return fn end
  reach.replace({ fn }, values.adopted)
  local found = {}
  local token = values.token(fn, found)
  functions[token] = functions[token] or fn
  for _, it in ipairs(functions[token] == fn and found or {}) do
    local name = string.gsub(it[2] or "?", "^__cell_", "")
    values.captured[it[1]] = "the local " .. name .. " (" .. blame.definition(fn) .. ")"
  end
  return functions[token]
end

--- Whether any cell holds a table, a spawn or a timer's handle now.
function values.is_held(value)
  cells.depend(trace.current().move, value, cells.HOLDERS)
  for _, cell in ipairs(cells.holders(value)) do
    if rawequal(trace.read(cell.t, cell.key), value) then return true end
  end
end

local stand_ins = {}

local function stand_in_for(fresh, t, key)
  stand_ins[t] = stand_ins[t] or {}
  stand_ins[t][key] = stand_ins[t][key] or {}
  local known, class = stand_ins[t][key], tracking.metatable(fresh)
  for _, it in ipairs(known) do
    local is_alike = values.token(tracking.metatable(it), {}) == values.token(class, {})
    if is_alike and not values.is_held(it) then return it end
  end
  local new = setmetatable({}, class)
  tracking.track(new)
  known[#known + 1], cells.homes[new] = new, { t = t, key = key }
  return new
end

local function adopt(fresh, t, key)
  local stand_in, items = stand_in_for(fresh, t, key), contents_of(fresh)
  values.adopted[fresh] = stand_in
  cells.depend(trace.current().move, stand_in, cells.ALL)
  for _, cell in ipairs(cells.inside(stand_in)) do
    if cell.key ~= cells.LENGTH then trace.assign(stand_in, cell.key, nil) end
  end
  for _, inner in ipairs(order.keys(items)) do values.store(stand_in, inner, items[inner]) end
  trace.assign_length(stand_in, items)
  return stand_in
end

--- As `trace.assign`, for any value.
function values.store(t, key, value, old)
  if is_new_table(key) or type(value) == "thread" then
    return trace.remark("unsaved",
      "a coroutine or a table's key in " .. cells.name { t = t, key = "?" })
  elseif is_new_table(value) then
    value = values.adopted[value] or adopt(value, t, key)
  elseif type(value) == "function" then
    value = first_like(value)
  end
  return trace.assign(t, key, value, old)
end

return values
