-- Runs `setup` after a load without letting it count twice: the save wins, its functions stay.
local bytecode = require "moonkeep.kit.scripts.bytecode"
local closures = require "moonkeep.kit.scripts.closures"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local reach = require "moonkeep.kit.scripts.reach"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local records, contents_of = tracking.records, tracking.contents

local NIL = {}

local function unboxed(old)
  if not rawequal(old, NIL) then return old end
end

local function is_plain_table(value)
  return type(value) == "table" and not records[value]
end

--- Whether a row leaves this out, so that only `setup` can give it back.
local function is_unsaved(value)
  return writer.is_nameless_function(value) or type(value) == "thread"
    or is_plain_table(value) and reach.has_own_class(value)
end

--- Gives the saved table what `setup` put in its replacement and a row leaves out.
local function graft(saved, fresh, undoing)
  if undoing.saved_for[fresh] or rawequal(saved, fresh) then return end
  undoing.saved_for[fresh] = saved
  for key, value in next, contents_of(fresh) do
    local kept = contents_of(saved)[key]
    if is_unsaved(value) and kept == nil then
      tracking.set(saved, key, value)
      table.insert(undoing.staying, value)
    elseif is_plain_table(value) and is_plain_table(kept) then
      graft(kept, value, undoing)
    end
  end
end

local function is_same_function(a, b)
  if type(a) ~= "function" or bytecode.number(a) ~= bytecode.number(b) then return false end
  for index, _, value in reach.upvalues(a) do
    local other = select(2, debug.getupvalue(b, index))
    if not (is_plain_table(value) or is_unsaved(value) or tracking.same(value, other)) then
      return false
    end
  end
  return true
end

local function stays(t, key, old, new, undoing)
  local record, descriptor = records[t], writer.closures[old or false]
  if descriptor and not rawequal(closures.made_from(descriptor), old) then return false end
  -- A second run's equal is the better, since it shares its locals with the scenery.
  if undoing.has_functions and type(new) == "function" then return is_same_function(old, new) end
  if is_unsaved(old) then return true end
  if record then return tracking.same(old, record.template and record.template[key]) end
  return old == nil or type(old) == "function"
end

--- Whether a value is something that the dry run spawned, or a table with one inside.
local function has_stand_in(value, visited)
  if records[value] then return records[value].stand_in end
  if type(value) ~= "table" or visited[value] then return false end
  visited[value] = true
  for key, item in next, contents_of(value) do
    if has_stand_in(key, visited) or has_stand_in(item, visited) then return true end
  end
  return false
end

--- Whether a write belongs to something that a dry run leaves undone: the engine's own counts and
--- queues, a spawn, the removal of the one that it replaces, or a change of scene.
local function is_half_done(t, key, new)
  local record, owner = records[t], entities.owner(t)
  if owner and owner.kind == "engine" then return t ~= engine.stage end
  if record and key == "room" and record.kind == "player" then return true end
  if record and key == "removed" and record.spawned then return record.spawned.has_stand_ins end
  return has_stand_in({ key, new }, {})
end

local function put_back(t, key, old, undoing)
  local new, record = rawget(contents_of(t), key), records[t]
  if not is_half_done(t, key, new) and undoing.stands(t, key) then return end
  if record and record.transient and record.transient[key] then return end
  if is_unsaved(new) and stays(t, key, old, new, undoing) then
    return table.insert(undoing.staying, new)
  end
  if is_plain_table(new) and is_plain_table(old) and undoing.is_new[new] then
    graft(old, new, undoing)
  end
  tracking.set(t, key, old)
end

--- Runs `fn`, then takes back what it wrote, but for the fields of which `stands(t, key)` holds.
--- With `has_functions`, an earlier run has made the functions.
return function(fn, stands, has_functions)
  local before, metatables, is_new = {}, {}, {}

  local function note(t, key, value)
    if key == nil then
      metatables[t] = metatables[t] or tracking.metatable(t) or NIL
      return
    end
    if is_plain_table(value) and not entities.owner(value) then is_new[value] = true end
    before[t] = before[t] or {}
    if before[t][key] == nil then
      local old = rawget(contents_of(t), key)
      if old == nil then old = NIL end
      before[t][key] = old
    end
  end

  local mode, stop = effects.set_mode "dry_run", hooks.on("change", note)
  fn()
  stop()
  local undoing = {
    stands = stands or function() return false end, saved_for = {}, staying = {},
    has_functions = has_functions, is_new = is_new,
  }
  for t, old in next, metatables do
    if not undoing.stands(t) then tracking.set_metatable(t, unboxed(old)) end
  end
  for t, olds in next, before do
    for key, old in next, olds do put_back(t, key, unboxed(old), undoing) end
  end
  for _, script in ipairs(scheduler.ambients) do table.insert(undoing.staying, script.fn) end
  reach.replace(undoing.staying, undoing.saved_for)
  effects.set_mode(mode)
end
