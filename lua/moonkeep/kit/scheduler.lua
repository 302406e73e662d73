-- Runs scripts, each a coroutine that yields an action and is woken when that has finished.
--
-- A script is { thread, name, action }. A story script has an `id`; an ambient one has none.
-- An action is { kind, began, ends }; one with no `ends` waits for the player or for other scripts.
local blame = require "moonkeep.base.blame"
local effects = require "moonkeep.base.effects"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local journal = require "moonkeep.kit.journal"

local scheduler = {}

--- Game time in milliseconds.
scheduler.now = 0
--- The live scripts of each sort, oldest first.
scheduler.stories, scheduler.ambients = {}, {}
--- The script that is running now.
scheduler.current = nil

local last_id, last_action = 0, 0
local ACTION, MOST_SKIPPED = {}, 10000
-- An error on its way out through the scripts that started the failed one, past any `pcall`.
local failure

function scheduler.set_time(ms)
  scheduler.now = ms
end

local function unlist(script)
  script.ended = true
  local list = script.id and scheduler.stories or scheduler.ambients
  for index, other in ipairs(list) do
    if other == script then return table.remove(list, index) end
  end
end

local function resume(script, value)
  local outer = scheduler.current
  if hooks.script_run then hooks.script_run(script) end
  scheduler.current, script.action = script, nil
  local ok, result = coroutine.resume(script.thread, value)
  scheduler.current = outer
  if ok and coroutine.status(script.thread) == "suspended" and result ~= ACTION then
    ok, result = false, "a script cannot call coroutine.yield. Use wait(seconds) instead."
  end
  if not ok then
    failure = failure or blame.describe(result, blame.caller(script.thread) or script.name)
  end
  if failure then
    local message = failure
    failure = outer and failure
    unlist(script)
    error(message, 0)
  end
  if hooks.script_stop then hooks.script_stop(script) end
  if script.action then return end
  unlist(script)
  local parent = script.parent
  if not parent then return end
  parent.children = parent.children - 1
  if parent.children == 0 and parent.action and not parent.cancelled then resume(parent) end
end

--- Restarts the numbering of scripts, which a replay must repeat. Only for a game at rest.
function scheduler.restart_ids()
  last_id = 0
end

local function begin_action(script, action)
  last_action = last_action + 1
  action.began, action.order, script.action = scheduler.now, last_action, action
  action.ends = action.duration and scheduler.now + action.duration
end

--- Makes a script of `traits`. A story runs at once, up to its first action.
function scheduler.start(fn, traits)
  local script = traits or {}
  script.thread, script.name = coroutine.create(fn), script.name or blame.definition(fn)
  if hooks.script_start then hooks.script_start(script, fn) end
  if script.ambient then
    table.insert(scheduler.ambients, script)
    -- It first runs when the clock does, so never inside a replay or another script's `setup`.
    if not script.parent then return begin_action(script, { kind = "wait", duration = 0 }) end
  else
    -- A dry run happens in the load alone, so it must not shift the numbers that follow.
    if not script.id and effects.allow "script" then last_id = last_id + 1 end
    script.id = script.id or last_id
    table.insert(scheduler.stories, script)
  end
  resume(script)
end

--- The running script. `what` names the caller, for when there is none.
function scheduler.running(what)
  local script = scheduler.current
  if entities.declaring or not script then
    error(what .. " works only inside a handler, not at the top level of a file", 0)
  end
  return script
end

--- Suspends the running script until the action has finished, and returns the value it wakes with.
function scheduler.perform(action)
  local script = scheduler.running(action.kind)
  if not (script.ambient or effects.allow "action") then
    script.skipped = (script.skipped or 0) + 1
    if script.skipped > MOST_SKIPPED then error("setup waits for what a load cannot give", 0) end
    return nil
  end
  if coroutine.running() ~= script.thread then
    error(action.kind .. " cannot run inside a coroutine of your own. Use start or together.", 0)
  end
  begin_action(script, action)
  return coroutine.yield(ACTION)
end

--- Ends a script's action, and lets it run to its next.
scheduler.wake = resume

--- Ends a script where it stands.
function scheduler.cancel(script)
  script.cancelled = true
  unlist(script)
end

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

--- A value from outside the game, journalled if a story script asks.
function scheduler.learn(what, value, subject)
  local script = scheduler.current
  if script and script.ambient or not effects.allow "journal" then return value end
  return journal.learn(what, value, subject)
end

--- Lets the subscribers of `hook` replace a value that a story script has drawn.
function scheduler.offer(hook, value, ...)
  local script = hooks[hook] and effects.allow "journal" and scheduler.current
  local chosen = script and script.id and hooks[hook](value, ...)
  return chosen and journal.learn(hook, chosen) or value
end

return scheduler
