-- Follows the steps that the solver found in a real game, with its own dice and its own timing, and
-- says what has to be typed.
local blame = require "moonkeep.base.blame"
local clock = require "moonkeep.kit.clock"
local commands = require "moonkeep.kit.commands"
local dialogue = require "moonkeep.kit.dialogue"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local kit_requests = require "moonkeep.kit.requests"
local loading = require "moonkeep.persist.loading"
local panels = require "moonkeep.kit.panels"
local parser = require "moonkeep.kit.parser"
local scheduler = require "moonkeep.kit.scheduler"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"
local world = require "moonkeep.kit.world"

local requests = {}

local records = tracking.records

local MOST_TRIES, MOST_WAITS, MOST_WAKES = 300, 12, 5000

local spawns, lines, expects, begin = {}, json.list(), {}, nil

hooks.around("begin", function(work) begin = work end)

local function is_live(spawn)
  return spawn and not tracking.contents(spawn).removed
end

--- The slot that the search gave a new spawn: one that this step fills, or else the first free.
local function slot_for(key)
  for _, it in ipairs(expects) do
    local is_spawned = it.of and it.of.template and it.keys[1] == "removed" and not it.value
    if is_spawned and it.of.template .. it.of.place == key
      and not is_live(spawns[key][it.of.slot]) then
      return it.of.slot
    end
  end
  for slot = 1, math.huge do
    if not is_live(spawns[key][slot]) then return slot end
  end
end

hooks.on("spawn", function(number, template)
  local key = template.name .. (blame.caller() or "?")
  local kind, name = string.match(template.name, "^[^/]*"), template.short_name .. "#" .. number
  spawns[key] = spawns[key] or {}
  spawns[key][slot_for(key)] = entities.named(kind, name).entity
end)

local function find(reference)
  if not reference.template then
    return (loading.search(reference.kind, reference.name) or {}).entity
  end
  return (spawns[reference.template .. reference.place] or {})[reference.slot]
end

local function value_at(field)
  local value = find(field.of)
  for _, key in ipairs(field.keys) do
    if type(value) ~= "table" then return nil end
    value = tracking.contents(value)[key]
  end
  return value
end

local function holds(expected)
  if expected.of then
    return expected.of.template and not find(expected.of) or value_at(expected) == expected.value
  end
  local thing = find(expected.thing)
  for _, player in ipairs(world.players()) do
    if thing and player:has(thing) then return records[player].name == expected.carrier end
  end
  return not expected.carrier
end

local function is_done(step)
  if step.ending or engine.story.ending then return step.ending == engine.story.ending end
  for _, expected in ipairs(step.expects) do
    if not holds(expected) then return false end
  end
  return step.leads_to == world.player.room and step.asks == (input.chooser() ~= nil)
end

local function note(index, line, label)
  lines[#lines + 1] = { step = index - 1, line = line, label = label }
end

local function wait_line(ms)
  return "/wait " .. string.gsub(string.format("%.3f", ms / 1000), "%.?0*$", "")
end

--- The ms until a timer or a script of this name is due, or with no name the first.
local function time_to(name)
  local soonest
  local function consider(title, due)
    if due and title == (name or title) then
      soonest = math.min(due - scheduler.now, soonest or math.huge)
    end
  end
  for _, timer in ipairs(timers.all()) do
    consider(records[timer.entity].title .. ": " .. timer.method, timer.due)
  end
  for _, script in ipairs(scheduler.stories) do
    local root = script
    while root.parent do root = root.parent end
    consider(root.title or root.name or "a script", script.action.ends)
  end
  return soonest
end

local function wait(index, ms)
  if not ms or ms < 0 then return false end
  note(index, wait_line(ms))
  kit_requests.wait { ms = ms }
  return true
end

local function linger(index, step)
  local began = scheduler.now
  note(index, "/wait 0")
  for _ = 1, MOST_WAKES do
    if is_done(step) or not clock.next_wake() then break end
    lines[#lines].line = wait_line(scheduler.now + clock.next_wake() - began)
    clock.advance(clock.next_wake())
  end
  clock.run_while(input.blocked)
  return true
end

local function words_for(given)
  local asking = input.chooser()
  if given.text or given.option then
    if input.wanted() ~= (given.text and "text" or "choice") then return nil end
    local field = string.match(given.text or "", "^/(.*)")
    if given.text then return field and tostring(value_at(json.decode(field))) or given.text end
    local option, number = dialogue.option(asking.action, given.option)
    -- A list that is made from the inventory has another order in a real game.
    for index, other in ipairs(asking.action.options) do
      if other[1] == given.words and (option or {})[1] ~= given.words then
        option, number = other, index
      end
    end
    return option and tostring(number), option and translation.source(option[1])
  end
  local point = given.point or {}
  local command = { act = given.act, back = given.back and panels.closeup() }
  for _, field in ipairs { "target", "item", "switch", "drag" } do
    command[field] = given[field] and find(given[field])
    if given[field] and not command[field] then return nil end
  end
  command.x, command.y, command.walk =
    point[1], point[2], given.walk and { x = point[1], y = point[2] }
  return input.wanted() == "command" and commands.is_possible(command) and parser.words_for(command)
end

--- Returns whether the step could be tried.
local function try(index, step)
  local command = step.command
  if command.linger then return linger(index, step) end
  if command.wait then
    local ms = time_to(command.wait)
    return wait(index, ms and math.max(0, ms - (command.short_by or 0)))
  end
  local line, label = words_for(command)
  if not line then return false end
  note(index, line, label)
  kit_requests.type { text = line }
  -- Each command has the time that a request has.
  host.ask("progress", "0", "0")
  return true
end

--- A step that was unlucky is made again, and one that came at a bad moment after a wait.
local function follow(index, step)
  local waits = 0
  expects = step.expects
  if step.command.wait and step.expects[1] and is_done(step) then return true end
  for _ = 1, MOST_TRIES do
    local was_tried = try(index, step)
    if not step.fails and (was_tried or step.command.wait) and is_done(step) then return true end
    if input.ended() then return false end
    if not (was_tried and step.has_dice) then
      waits = waits + 1
      if waits > MOST_WAITS then return false end
      -- Trying takes time too, so the same wait could lead to the same moment again and again.
      for _ = 1, was_tried and step.command.wait and 0 or (waits + 1) // 2 do
        if not wait(index, time_to()) then return false end
      end
    end
  end
end

local function follow_all(steps)
  expects = steps[1].expects
  if begin then begin() end
  kit_requests.resume {}
  if steps[1].fails or steps[1].has_dice and not is_done(steps[1]) then return false end
  for index = 2, #steps do
    if not follow(index, steps[index]) then return false end
  end
  return true
end

--- Tells the `lines`, each { step, line, label }; whether they `arrived`; or the `error` met.
function requests.follow(request)
  local ok, result = pcall(follow_all, request.path)
  local report = { lines = lines, arrived = ok and result or false }
  report.error = not ok and tostring(result) or nil
  host.event { kind = "finding", speaker = "solver", text = json.encode(report) }
  if not ok then error(result, 0) end
end

return requests
