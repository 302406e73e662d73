-- The points at which the engine lets others listen in. Tools reach it in no other way.
--
-- `hooks.read` and its kin are nil until someone subscribes, so the engine pays one test:
--   if hooks.read then hooks.read(t, key) end
local hooks = {}

-- An event's subscribers are called in turn, and the last answer that is not nil counts.
local EVENTS = {
  read = "(t, key): a field of an entity or a saved table is read. No key means its length",
  write = "(t, key, value): such a field or a new global is assigned, even to the value it has",
  change = "(t, key, value): saved state is about to change. No key means its metatable",
  table_key = "(t, key, value): saved state is about to change under a key that is a table",
  declare = "(record): its file has ended, and it is as declared",
  load = "(record): its saved fields are in place",
  unsaved = "(record, path, what): a value there is left out of the save. `what` says what it is",
  loss = "(text, place): the game leans on what a load would not give back. No place means here",
  roll = "(value, ...): a story script has called math.random(...). An answer takes its place",
  spawn = "(number, template): a story script is numbering a spawn. An answer takes its place",
  script_start = "(script, fn): a script is made",
  script_run = "(script): it is about to run, at its start or as its `action` ends",
  script_stop = "(script): it has begun an `action`, or else has ended",
  script_load = '(title, "goes on"|"moved"|"caught up"|"guessed"|"goes back"|"dropped")',
  learn = "(what, subject): a story script asks the world outside. An answer { value } stands",
  handler = "(handler): a function is about to run, or a string to be spoken, for a verb or timer",
  room = '(stage, name): "arrive", "enter" (after setup), "entered", "leave", "switch", "rebuild"',
}

-- A span's subscriber is given the work and its arguments, and decides how to call it.
local SPANS = {
  begin = "(work): a new game enters its first room",
  file = "(work): a file's top level runs, and what it declares is loaded",
  validate = "(work, place, record): a name, an asset or a record's fields are checked",
  lookup = "(work, ...): state is read only to find words or a path",
  profile = "(work, key): a profile value's JSON is fetched",
}

local subscribers, calls = {}, {}

local function publish(name, list)
  subscribers[name] = list
  local first = list[1]
  hooks[name] = list[2] and function(...)
    local answer = first(...)
    for index = 2, #list do
      local given = list[index](...)
      if given ~= nil then answer = given end
    end
    return answer
  end or first
end

local function all_but(list, unwanted)
  local kept = {}
  for _, other in ipairs(list or {}) do kept[#kept + 1] = other ~= unwanted and other or nil end
  return kept
end

--- Subscribes to an event.
---@param name string
---@param subscriber function
---@return function unsubscribe
function hooks.on(name, subscriber)
  assert(EVENTS[name], "no such event")
  local list = all_but(subscribers[name])
  list[#list + 1] = subscriber
  publish(name, list)
  return function() publish(name, all_but(subscribers[name], subscriber)) end
end

--- For a subscriber to "read" to call: the function that indexed the table.
function hooks.reader()
  -- Between them are the metamethod and, if there are several subscribers, what calls each.
  return debug.getinfo(subscribers.read[2] and 5 or 4, "f").func
end

--- Subscribes to a span, in place of any earlier subscriber.
---@param name string
---@param subscriber fun(work: function, ...): ...
function hooks.around(name, subscriber)
  assert(SPANS[name], "no such span")
  hooks[name] = subscriber
end

--- Does a span's work, through its subscriber if it has one.
---@param name string
---@param work function
function hooks.run(name, work, ...)
  if hooks[name] then return hooks[name](work, ...) end
  return work(...)
end

--- Subscribes to the game's calls of one function of its API, as to a span. Do it before the game
--- starts.
---@param name string such as "pairs", "os.time" or, for a method, ":has"
---@param subscriber fun(work: function, ...): ...
function hooks.around_call(name, subscriber)
  assert(not calls[name], "one subscriber for each call")
  calls[name] = subscriber
end

--- What the game is to be given for a function of its API: `fn` itself, unless someone listens.
---@param name string
---@param fn function
---@return function
function hooks.callable(name, fn)
  local subscriber = calls[name]
  return subscriber and function(...) return subscriber(fn, ...) end or fn
end

return hooks
