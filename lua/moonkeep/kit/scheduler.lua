-- Runs scripts, each a coroutine that yields an action and is woken when that has finished.
--
-- A script is { thread, name, action }. A story script has an `id`, and a `tape` that keeps its
-- record. An ambient one has neither.
-- An action is { kind, began, ends }; one with no `ends` waits for the player or for other scripts.
-- It is data, so that a load can give it to a script that has not done what began it.
local blame = require "moonkeep.base.blame"
local effects = require "moonkeep.base.effects"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local laps = require "moonkeep.kit.scripts.laps"
local recording = require "moonkeep.kit.scripts.recording"
local tracking = require "moonkeep.base.tracking"

local scheduler = {}

--- Game time in milliseconds.
scheduler.now = 0
--- The live scripts of each sort, oldest first.
scheduler.stories, scheduler.ambients = {}, {}
scheduler.lists = { scheduler.stories, scheduler.ambients }
--- The script that is running now.
scheduler.current = nil

local ACTION, NO_RULES, MOST_SKIPPED = {}, {}, 10000

local action_rules, excused = {}, {}
local beginnings = { { "call", function(begins) return begins.call end } }
-- An error on its way out through the scripts that started the failed one, past any `pcall`.
local failure

--- Says what an action does as it begins and ends, and what it returns if a replay passes over it.
---@param kind string
---@param rules { begin: fun(action)?, finish: fun(action): any?, if_added: any }
function scheduler.define_action(kind, rules)
  action_rules[kind] = rules
end

--- Says which function a script runs whose `begins` has this field.
---@param field string
---@param function_for fun(begins: table): function
function scheduler.define_beginning(field, function_for)
  beginnings[#beginnings + 1] = { field, function_for }
end

function scheduler.result_if_added(action)
  return (action_rules[action.kind] or NO_RULES).if_added
end

--- Takes the messages of the errors that the player has met and has gone back from.
function scheduler.excuse(messages)
  excused = messages
end

function scheduler.set_time(ms)
  scheduler.now = ms
end

local function list_of(script)
  return script.ambient and scheduler.ambients or scheduler.stories
end

--- Ends a script where it stands.
function scheduler.cancel(script)
  script.ended = true
  for index, other in ipairs(list_of(script)) do
    if other == script then return table.remove(list_of(script), index) end
  end
end

--- The script that began all that this one is part of.
function scheduler.root_of(script)
  while script.parent do script = script.parent end
  return script
end

--- A command that fails can be left out by the player, but nothing else can.
local function is_excused(script, message)
  for _, known in ipairs(scheduler.root_of(script).by_player and {} or excused) do
    if string.sub(known, 1, #message) == message then return true end
  end
end

local function fail(script, problem, outer)
  local message = failure or blame.describe(problem, blame.caller(script.thread) or script.name)
  script.failure, script.action = message, nil
  scheduler.cancel(script)
  if script.tape and script.tape.replays then return end
  if not failure and is_excused(script, message) then
    return host.event { kind = "notice", text = "The game goes on without a script: " .. message }
  end
  failure = outer and message
  error(message, 0)
end

local function run(script, ...)
  local outer, observer = scheduler.current, tracking.observe(script.tape)
  scheduler.current, script.action = script, nil
  entities.set_scenery(script.ambient ~= nil)
  local ok, result = coroutine.resume(script.thread, ...)
  scheduler.current = outer
  entities.set_scenery(outer ~= nil and outer.ambient ~= nil)
  tracking.observe(observer)
  if ok and coroutine.status(script.thread) == "suspended" and result ~= ACTION then
    ok, result = false, "a script cannot call coroutine.yield. Use wait(seconds) instead."
  end
  return ok, result
end

--- Ends a script's action, and lets it run to its next.
function scheduler.wake(script, ...)
  local tape, action = script.tape, script.action
  local is_played = not (tape and tape.replays)
  if is_played and hooks.script_run then hooks.script_run(script) end
  if is_played and tape then tape.open(script.thread) end
  local ok, problem
  if action and not action.is_first then ok, problem = run(script, ..., action) else
    ok, problem = run(script)
  end
  if not ok or failure then fail(script, problem, scheduler.current) end
  if not is_played then return end
  if tape then tape.close(script.action) end
  if hooks.script_stop then hooks.script_stop(script) end
  if script.action then return end
  scheduler.cancel(script)
  local parent = script.parent
  if not parent then return end
  parent.children = parent.children - 1
  if parent.children == 0 and parent.action and not parent.ended then scheduler.wake(parent) end
end

-- Numbers follow from the live scripts alone, so that they are the same after a load.
local function begin_action(script, action)
  local order = 0
  for _, other in ipairs(list_of(script)) do
    order = math.max(order, other.action and other.action.order or 0)
  end
  action.began, action.order, script.action = scheduler.now, order + 1, action
  action.ends = action.duration and scheduler.now + action.duration
end

local function function_for(begins)
  for _, beginning in ipairs(beginnings) do
    if begins[beginning[1]] ~= nil then return beginning[2](begins) end
  end
  error("a saved script has no beginning", 0)
end

local function enlist(script)
  script.in_setup = script.in_setup or script.parent and script.parent.in_setup
  if hooks.script_start then hooks.script_start(script, script.fn) end
  table.insert(list_of(script), script)
end

--- Makes a script of `traits`. A story runs at once, up to its first action.
---@param begins table which function it runs, as data: { call = fn } or another beginning
function scheduler.start(begins, traits)
  local script, fn = traits or {}, function_for(begins)
  script.thread, script.fn = coroutine.create(fn), fn
  script.name = script.name or blame.definition(fn)
  if not script.ambient then
    local newest = scheduler.stories[#scheduler.stories]
    script.id, script.tape = newest and newest.id + 1 or 1, recording.tape(recording.new(begins))
  end
  enlist(script)
  -- Scenery first runs when the clock does, so never inside a load or another script's `setup`.
  if script.ambient and not script.parent then
    begin_action(script, { kind = "wait", duration = 0, is_first = true })
  else
    tracking.unobserved(scheduler.wake, script)
  end
  return script
end

--- Runs a script up to its first action on a tape that replays. Nothing lists it until `adopt`.
function scheduler.retrace(begins, tape)
  local fn = function_for(begins)
  local script = { thread = coroutine.create(fn), tape = tape, fn = fn, in_setup = begins.setup }
  scheduler.wake(script)
  return script
end

--- Lets a script that was replayed play on.
function scheduler.adopt(script, tape)
  script.tape, script.is_restored = tape, true
  enlist(script)
  if hooks.script_stop then hooks.script_stop(script) end
end

--- After a load: a script that waits for others goes on at once if none of them is left.
function scheduler.count_children()
  for _, script in ipairs(scheduler.stories) do
    script.children = 0
    if script.parent then script.parent.children = script.parent.children + 1 end
  end
  for _, script in ipairs(scheduler.stories) do
    local action = script.action
    if action.kind == "together" and script.children == 0 then action.ends = scheduler.now end
    if action.kind ~= "together" then script.children = math.huge end
  end
end

--- The running script. `what` names the caller, for when there is none.
function scheduler.running(what)
  local script = scheduler.current
  if entities.declaring or not script then
    error(what .. " works only inside a handler, not at the top level of a file", 0)
  end
  return script
end

--- As `running`, for what only a story script may do. `deed` follows "cannot".
function scheduler.running_story(what, deed)
  local script = scheduler.running(what)
  if not script.ambient then return script end
  error("an ambient script cannot " .. deed .. '. Use start(entity, "method").', 0)
end

--- A script's row is written again when it has another action, so one is changed as this copy.
function scheduler.edit_action(script)
  local copy = {}
  for field, value in next, script.action do copy[field] = value end
  script.action = copy
  return copy
end

local function apply(rule, action)
  local rules = action_rules[action.kind] or NO_RULES
  if rules[rule] then return tracking.unobserved(rules[rule], action) end
  return action.result
end

--- Suspends the running script until the action has finished, and returns its result.
function scheduler.perform(action)
  local script = scheduler.running(action.kind)
  if not (script.ambient or effects.allow "action") then
    script.skipped = (script.skipped or 0) + 1
    if script.skipped > MOST_SKIPPED then error("setup waits for what a load cannot give", 0) end
    apply("begin", action)
    return apply("finish", action)
  end
  if coroutine.running() ~= script.thread then
    error(action.kind .. " cannot run inside a coroutine of your own. Use start or together.", 0)
  end
  if script.tape and script.tape.replays then script.action = action else
    apply("begin", action)
    begin_action(script, action)
  end
  local result, ended = coroutine.yield(ACTION)
  if script.tape and script.tape.replays then return result end
  if result == nil then result = apply("finish", ended) end
  if script.tape then script.tape.woke(result) end
  return result
end
laps.leaf(scheduler.perform)

local start_children = recording.opaque("together", function(...)
  local parent = scheduler.current
  parent.children = select("#", ...)
  for _, begins in ipairs { ... } do
    scheduler.start(begins, { parent = parent, ambient = parent.ambient, in_setup = begins.setup })
  end
  return parent.children > 0
end)

--- Runs a script for each beginning, side by side, and waits for them all.
function scheduler.together(...)
  if start_children(...) then scheduler.perform { kind = "together" } end
end
laps.leaf(scheduler.together)

--- The first script in `list` of which `test` holds.
function scheduler.find(list, test)
  for _, script in ipairs(list) do
    if test(script) then return script end
  end
end

--- The script in `list` whose action, of this kind if one is given, ends first.
function scheduler.next_due(list, kind)
  local first
  for _, script in ipairs(list) do
    local action, best = script.action, first and first.action
    if action.ends and action.kind == (kind or action.kind) and (not best or action.ends < best.ends
      or action.ends == best.ends and action.order < best.order) then
      first = script
    end
  end
  return first
end

--- A value from outside the game, such as the profile's for the key `subject`.
function scheduler.learn(what, value, subject)
  local script = hooks.learn and effects.allow "row" and scheduler.current
  local known = script and script.id and hooks.learn(what, subject)
  if known then return known.value end
  return value
end

--- Lets the subscribers of `hook` replace a value that a story script has drawn.
function scheduler.offer(hook, value, ...)
  local script = hooks[hook] and effects.allow "row" and scheduler.current
  return script and script.id and hooks[hook](value, ...) or value
end

return scheduler
