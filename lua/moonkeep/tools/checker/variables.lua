-- Watches what a game keeps outside its entities: locals that its functions hold, Lua globals,
-- modules, and the tables inside them.
--
-- A variable is { id, scope, name, place, read, first }. Once it or a table inside it has changed,
-- it has `authors`, the set of those who changed it, and `changes`, which tells a cache from state:
--   { names of the tables that changed, last key, whether a value was `replaced`, whether a
--     boolean was `flagged`, whether a table was `filled` by its own __index }
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local faults = require "moonkeep.tools.checker.faults"
local files = require "moonkeep.kit.files"
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local snapshot = require "moonkeep.terminal.snapshot"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"

local variables = {}

local next, rawequal, records, same, type = next, rawequal, tracking.records, tracking.same, type

variables.all = {}
--- Who is running: "story", "ambient", "arrival" (a room's setup and enter) or "file".
variables.author = "file"
--- For each table and function that has been seen, the number of the file load that was under way.
variables.seen_in, variables.load = { [files.env] = 0 }, 0

local all, seen_in = variables.all, variables.seen_in
local watched, known_upvalues, queue, defined_at = {}, {}, {}, {}
-- Tables that no other variable may take for its own.
local claimed = { [files.env] = true }

--- Looks into `value` at the next scan. Its tables are watched if they belong to a `variable`.
local function reach(value, variable, key)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" or records[value] then return end
  if seen_in[value] and (claimed[value] or not variable or kind == "function") then return end
  seen_in[value], claimed[value] = seen_in[value] or variables.load, variable ~= nil
  queue[#queue + 1] = { value, variable, type(key) == "string" and key or nil }
end
variables.reach = reach

--- Watches what `read()` gives. `place` is that of its declaration, or of a function after it.
function variables.add(scope, name, place, read)
  local file = scope == "local" and string.match(place, "^(.*):") or ""
  local variable = {
    id = file .. " " .. scope .. " " .. name, scope = scope, name = name, place = place,
    read = read, last = read(), first = fingerprint(read()), load = variables.load,
  }
  all[#all + 1] = variable
  reach(variable.last, variable)
end

local function add_upvalues(fn)
  local place = blame.definition(fn)
  for index = 1, place and debug.getinfo(fn, "u").nups or 0 do
    local name, id = debug.getupvalue(fn, index), debug.upvalueid(fn, index)
    if name ~= "_ENV" and not known_upvalues[id] then
      known_upvalues[id] = true
      variables.add("local", name, place, function()
        return (select(2, debug.getupvalue(fn, index)))
      end)
    end
  end
end

local function look_into(t, variable, name)
  if entities.holders[t] or templates.declarers(t)[1] then variable = nil end
  local contents = tracking.contents(t)
  watched[t] = variable and { variable = variable, name = name, last = snapshot.copy(contents) }
  for key, value in next, contents do reach(value, variable, key) end
  reach(tracking.metatable(t), variable)
end

--- Starts to watch all that has been reached.
function variables.take_in()
  for _, item in ipairs(queue) do
    local value, variable, name = item[1], item[2], item[3]
    if type(value) == "function" then add_upvalues(value) else look_into(value, variable, name) end
  end
  queue = {}
end

local AMBIENT_WRITE = "%s: an ambient script changes %s. "
  .. 'Start a story script for that: start(entity, "method").'

--- `t` and `key` say where inside the variable, if it was not the variable itself.
local function note_change(variable, old, new, t, key)
  local author = entities.holders[t] and "state" or variables.author
  -- A persistable table notices no writes, so the kit cannot report these itself.
  if variable.record then
    if variables.author ~= "ambient" then return end
    local text = string.format(AMBIENT_WRITE, variables.ambient, entities.describe(variable.record))
    return faults.note(text, "ambient-write")
  end
  reach(new, variable, key)
  if author == "file" then
    variable.first = not variable.authors and fingerprint(variable.read()) or variable.first
    return
  end
  local changes, class = variable.changes or { names = {} }, t and tracking.metatable(t)
  variable.changes, variable.authors = changes, variable.authors or {}
  variable.authors[author], changes.names[t and watched[t].name or variable.name] = true, true
  changes.key = type(key) == "string" and key or nil
  changes.replaced = changes.replaced or old ~= nil and new ~= nil and type(new) ~= "table"
  changes.flagged = changes.flagged or type(new) == "boolean"
  changes.filled = class and type(rawget(class, "__index")) == "function"
end

local function compare(t, watch)
  local contents, last = tracking.contents(t), watch.last
  for key, value in next, contents do
    if not rawequal(value, last[key]) and not same(value, last[key]) then
      note_change(watch.variable, last[key], value, t, key)
      last[key] = value
    end
  end
  for key, value in next, last do
    if rawget(contents, key) == nil then
      note_change(watch.variable, value, nil, t, key)
      last[key] = nil
    end
  end
end

--- Puts every change since the last scan down to the present author.
function variables.scan()
  for _, variable in ipairs(all) do
    local value = variable.read()
    if not same(value, variable.last) then
      note_change(variable, variable.last, value)
      variable.last = value
    end
  end
  for t, watch in next, watched do compare(t, watch) end
  variables.take_in()
end

--- From now on, changes are this author's. Returns the one before.
--- `script` names the script that is about to run.
function variables.hand_to(author, script)
  local before = variables.author
  if author ~= before then variables.scan() end
  variables.author, variables.ambient = author, author == "ambient" and script or variables.ambient
  if author == "file" and before ~= "file" then variables.load = variables.load + 1 end
  return before
end

--- Starts to watch what a file has just declared, and the Lua globals that it made.
function variables.add_declared(record)
  for key, value in next, record.fields do
    reach(value)
    if type(value) == "table" and record.transient and record.transient[key] then
      claimed[value], watched[value] = true, nil
    end
  end
  if record.plain then
    watched[record.fields] = { variable = { record = record }, last = snapshot.copy(record.fields) }
  end
  reach(record.class)
  reach(record.nodes)
  for name, place in next, defined_at do
    defined_at[name] = nil
    variables.add("global", tostring(name), place, function() return rawget(files.env, name) end)
  end
  variables.take_in()
end

--- Each table that play has put in an entity from a variable, as { scope, name, place, holder }.
function variables.in_saves()
  local found = json.list()
  for t, watch in next, watched do
    local variable, holder = watch.variable, entities.holders[t]
    if holder and variable.name and not templates.declarers(t)[1] then
      table.insert(found, {
        scope = variable.scope, name = variable.name, place = variable.place,
        holder = holder.holders and order.keys(holder.holders)[1] or entities.describe(holder),
      })
    end
  end
  return found
end

hooks.on("write", function(t, name)
  if rawequal(t, files.env) and rawget(t, name) == nil then defined_at[name] = blame.caller() end
end)

local modules = {}

hooks.around_call("require", function(load_module, name)
  local module, place = load_module(name), blame.caller()
  if type(module) == "table" and not modules[module] then
    modules[module] = true
    -- The module's own name for its table comes first, if its functions have one.
    reach(module)
    variables.take_in()
    variables.add("module", name, place, function() return module end)
  end
  return module
end)

return variables
