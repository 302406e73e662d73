-- Live scripts as values. One is put away as its record, and comes back by a replay, as at a load.
-- A family is a script and those that it waits for: { name, lines, token, members, tables }.
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local input = require "moonkeep.kit.input"
local reach = require "moonkeep.kit.scripts.reach"
local recording = require "moonkeep.kit.scripts.recording"
local records = require "moonkeep.kit.scripts.records"
local replay = require "moonkeep.kit.scripts.replay"
local scheduler = require "moonkeep.kit.scheduler"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local values = require "moonkeep.tools.solver.values"

local scripts = {}

local TRAITS = { "name", "title", "by_player", "by_timer", "ends_at_wait" }

local copy = values.copy

local function add_variables(parts, found, variables)
  for _, name, value in variables do
    parts[#parts + 1] = name .. "=" .. values.token(value, found)
  end
end

--- The kit goes on from what it holds of the game: the option that was chosen, the room to go to.
local function add_subjects(parts, frame)
  for _, _, value in reach.locals(frame) do
    if entities.all.room[value] or type(value) == "table" and trace.sort_of(value) == "state" then
      parts[#parts + 1] = values.token(value)
    end
  end
end

local function add_stack(family, parts, found, script)
  local action, is_ambiguous = script.action, false
  for _, frame in ipairs(reach.frames(script.thread)) do
    if frame.is_games then
      local callee = frame.callee and frame.callee.name
      is_ambiguous = is_ambiguous or files.is_ambiguous(frame.source, frame.currentline, callee)
      parts[#parts + 1] = string.format("%s:%d:%s", frame.short_src, frame.currentline, callee)
      family.lines = family.lines .. " " .. parts[#parts]
      add_variables(parts, found, reach.locals(frame))
      add_variables(parts, found, reach.upvalues(frame.func))
    else
      add_subjects(parts, frame)
    end
  end
  parts[#parts + 1] = action.kind .. (action.trail or "")
  if action.options or action.prompt then parts[#parts + 1] = action.about end
  -- Where a stack cannot tell two calls apart, the length of the record does.
  if is_ambiguous and action.kind ~= "choice" then
    parts[#parts + 1] = #script.tape.record.segments
  end
end

local function put_away(script, members)
  local record = script.tape.record
  local member = {
    record = { begins = record.begins, segments = copy(record.segments), done = record.done,
      models = record.models and copy(record.models) },
    action = script.action, parent = members[script.parent], traits = {},
    in_command = input.held("command", script) ~= nil,
  }
  for _, trait in ipairs(TRAITS) do member.traits[trait] = script[trait] end
  members[#members + 1], members[script] = member, member
end

local function family_of(root)
  local members, parts, found = {}, {}, {}
  local family = { name = root.title or root.name or "a script", lines = "", tables = {} }
  for _, script in ipairs(scheduler.stories) do
    if script == root or members[script.parent] then
      local action = script.action
      put_away(script, members)
      add_stack(family, parts, found, script)
      if script == input.chooser() then family.question = action end
      if action.ends and action.ends < (family.ends or math.huge) then
        family.ends, family.whole = action.ends, action.ends - action.began
      end
    end
  end
  for _, it in ipairs(found) do
    if tracking.is_tracked(it[1]) then family.tables[it[1]] = copy(tracking.contents(it[1])) end
  end
  family.members, family.token = table.move(members, 1, #members, 1, {}), table.concat(parts, " ")
  return family
end

--- The families of the live story scripts.
function scripts.capture()
  local families = {}
  for _, script in ipairs(scheduler.stories) do
    if not script.parent then families[#families + 1] = family_of(script) end
  end
  return families
end

local function later(action, delay)
  action = copy(action)
  action.began, action.ends = action.began + delay, action.ends and action.ends + delay
  action.crossings = records.copy(action.crossings)
  for _, crossing in ipairs(action.crossings or {}) do crossing.at = crossing.at + delay end
  return action
end

--- Brings a family back, to go on at `due`. `own` gains the tables that its locals hold.
--- Returns whether it came back.
function scripts.restore(family, due, own)
  local made = {}
  for t, contents in next, family.tables do own[t] = copy(contents, tracking.contents(t)) end
  for _, member in ipairs(family.members) do
    local run = replay.script(member.record)
    if not (run and run.is_exact) then return false end
    local script, newest = run.script, scheduler.stories[#scheduler.stories]
    for trait, value in next, member.traits do script[trait] = value end
    script.id, script.parent = newest and newest.id + 1 or 1, made[member.parent]
    script.action, made[member] =
      later(member.action, family.ends and due - family.ends or 0), script
    reach.replace({ script.thread }, values.adopted)
    scheduler.adopt(script, recording.tape(run.record))
    if member.in_command then input.hold("command", script) end
  end
  scheduler.count_children()
  return true
end

function scripts.cancel_all()
  for _, list in ipairs { scheduler.stories, scheduler.ambients } do
    while list[1] do scheduler.cancel(list[1]) end
  end
end

return scripts
