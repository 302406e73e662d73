-- Everything that Lua can say to the host or ask of it. docs/architecture.md has the protocol.
local blame = require "moonkeep.base.blame"
local json = require "moonkeep.base.json"
local memory = require "moonkeep.base.memory"
local pipe = require "moonkeep.pipe"

local host = {}

local send, receive = pipe.send, pipe.receive

local has_had_request = false

local function exchange(message)
  assert(has_had_request, "a module may not ask the host as it loads")
  send(message)
  local answer = receive()
  if table.remove(answer, 1) == "error" then error(answer[1], 0) end
  return answer
end

--- Asks a question and returns the parts of its answer. The host's refusal is raised.
function host.ask(...)
  return exchange { "ask", ... }
end

local answers = setmetatable({}, { __mode = "v" })

--- As `ask`, where the same question always has the same answer. Callers share the list.
function host.look_up(...)
  local key = table.concat({ ... }, "\0")
  local answer = answers[key] or exchange { "ask", ... }
  answers[key] = answer
  return answer
end

--- As `ask`, for a list of any length.
function host.ask_about(question, list)
  local message = { "ask", question }
  for index = 1, #list do message[index + 2] = list[index] end
  return exchange(message)
end

--- A file's bytes and their checksum, or nil. `folder` is "game" or another that the host named.
function host.read(folder, name)
  local answer = host.ask("read", folder, name)
  memory.note_source(answer[1] or "")
  return answer[1], tonumber(answer[2] or "")
end

--- ' Did you mean "lamp"?' for the nearest key of `known`, or "".
function host.suggest(name, known)
  local names = { tostring(name) }
  for candidate in next, known do
    if type(candidate) == "string" then names[#names + 1] = candidate end
  end
  return host.ask_about("suggest", names)[1]
end

--- `event` has the fields of the host's Event: kind, text, speaker, again, ambient.
function host.event(event)
  send { "event", json.encode(event) }
end

function host.answer(value)
  send { "answer", json.encode(value) }
end

--- Adds JSON text to the journal. Its first key must not be "turn", "rest", "barrier" or "was".
function host.step(text)
  send { "step", text }
end

--- Marks the start of a turn, which undo returns to: { turn = command, moment, continues }.
function host.turn(turn)
  send { "turn", json.encode(turn) }
end

--- Says that the rows told so far describe the game, so that no earlier step is needed.
function host.rest()
  send { "rest" }
end

--- Says that a player's undo must not go back across this point.
function host.barrier()
  send { "barrier" }
end

--- Writes rows, given as kind, name and JSON in threes. Empty JSON deletes the row.
function host.rows(changes)
  if #changes == 0 then return end
  table.insert(changes, 1, "rows")
  send(changes)
end

--- A value that outlives every slot, or nil.
function host.recall(space, key)
  return host.ask("recall", space, key)[1]
end

function host.remember(space, key, value)
  send { "remember", space, key, value }
end

--- Shows a long replay's progress, and gives the game its time anew.
function host.progress(done, total)
  host.ask("progress", tostring(done), tostring(total))
end

local function next_request()
  memory.tidy(pipe.flush)
  local parts = receive()
  if #parts == 0 then return nil end
  memory.begin_request()
  has_had_request = true
  local request = json.decode(table.remove(parts, 1))
  request.steps = parts
  return request
end

--- Ends a request from inside the game's own code, such as `io.read`, and returns the next one.
--- `status` has the fields of the host's Status.
function host.wait(status)
  send { "ready", json.encode(status), "" }
  return next_request()
end

--- Fails the request in a way that no `pcall` of the game's can catch. The host ends the process.
function host.abort(reason)
  send { "failed", "script", "", reason }
  while true do receive() end
end

local DIVERGED = {}
local raised = { message = "" }

--- Gives up a replay that the game no longer follows.
function host.diverge()
  error(DIVERGED)
end

--- Raises `message`. If that ends the request, the host's error has this `category`.
function host.fail(category, message)
  raised = { category = category, message = message }
  error(message, 0)
end

local function category_of(message)
  if memory.ran_out(message) then return "memory" end
  return string.find(message, raised.message, 1, true) and raised.category or "script"
end

--- Serves requests until the host dismisses this VM. The driver module is a function that takes
--- a request (`do` names it; `steps` holds journal entries) and returns the status.
--- It is loaded before the first request, which a spare worker has time for.
function host.run(driver)
  local is_loaded, serve = pcall(require, driver)
  local request = next_request()
  while request do
    local ok, result = xpcall(function()
      if not is_loaded then error(serve, 0) end
      return serve(request)
    end, function(problem)
      return rawequal(problem, DIVERGED) and problem or blame.handler(problem)
    end)
    local can_stop = memory.is_large() and "" or "can stop"
    if ok then
      send { "ready", json.encode(result), can_stop }
    elseif rawequal(result, DIVERGED) then
      send { "failed", "diverged", can_stop, "" }
    else
      send { "failed", category_of(result), can_stop, result }
    end
    request = next_request()
  end
end

return host
