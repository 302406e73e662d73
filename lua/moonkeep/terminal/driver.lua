-- Runs a terminal game. The game has the main loop, so requests are served from inside `io.read`.
local advice = require "moonkeep.ported.advice"
local changes = require "moonkeep.terminal.changes"
local environment = require "moonkeep.sandbox.environment"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local journal = require "moonkeep.terminal.journal"
local library = require "moonkeep.ported.library"
local platforms = require "moonkeep.terminal.platforms"
local ported = require "moonkeep.ported.journal"
local screen = require "moonkeep.terminal.screen"
local snapshot = require "moonkeep.terminal.snapshot"

local unpack = table.unpack or unpack

local GAME_OVER = "The game has ended. /undo takes back your last move, /load SLOT goes to a save, "
  .. "and /restart begins again."
local DID_NOTHING = "%s ended without printing or reading anything. If another file starts the "
  .. "game, play that one."

local keyboard = { text = "", readable = true, binary = true }
local watch_at_next_read = false

local ANSWERS = {
  view = function() host.answer {} end,
  changed_tables = function() host.answer(changes.list()) end,
}

local function finish_turn()
  screen.flush()
  journal.end_turn()
end

-- Returns the first "type" request that the game can take.
local function serve(ended)
  if ported.replaying then screen.show_again() end
  journal.settle()
  while true do
    local request = host.wait { room = "", ended = ended, moment = ported.MOMENT }
    local action = request["do"]
    if action == "type" and not ended then return request end
    if action == "type" then host.event { kind = "hint", text = GAME_OVER } end
    if ANSWERS[action] then ANSWERS[action]() end
  end
end

function keyboard.more()
  finish_turn()
  if watch_at_next_read then changes.watch() end
  watch_at_next_read = false
  local line = journal.replay_turn()
  if not line then
    local request = serve(nil)
    line = request.text
    journal.begin_turn(line, request)
  end
  if string.find(line, "[\128-\255]") then line = host.ask("encode", line)[1] end
  screen.echo(line)
  keyboard.text = string.sub(keyboard.text, keyboard.at + 1) .. line .. "\n"
  keyboard.at, keyboard.failures = 0, 0
end

-- It never returns, so no `pcall` or coroutine of the game's outlives `os.exit`.
local function exit()
  finish_turn()
  if watch_at_next_read then changes.watch() end
  serve("over")
end

-- Always from the disk, so that no file in a save can take the game's place.
local function compile(name, env)
  local source = host.read("game", name) or error("cannot open " .. name, 0)
  local chunk, problem = environment.compile_file(source, name, env)
  return chunk or error(problem, 0)
end

local function run(config, args, env)
  if config.prelude then compile(config.prelude, env)() end
  compile(config.entry, env)(unpack(args))
end

local function module_path(usual, config)
  local path = { usual, unpack(config.path) }
  for _, folder in ipairs(config.modules) do
    local prefix = "[" .. folder .. "]/"
    files.mount(prefix, folder)
    path[#path + 1] = prefix .. "?.lua;" .. prefix .. "?/init.lua"
  end
  return table.concat(path, ";")
end

local function start(request)
  local config = request.config
  local args = journal.start(request, config.args)
  local env = library.new {
    keyboard = keyboard,
    write = screen.write,
    complain = screen.complain,
    warn = screen.warn,
    pause = screen.pause,
    exit = exit,
  }
  env.arg = { [-1] = "lua", [0] = config.entry, unpack(args) }
  env.package.path = module_path(env.package.path, config)
  for _, name in ipairs(config.platforms) do platforms[name](env) end
  advice.note_source(config.roots, config.broken)
  local given_globals = snapshot.copy(env)
  env.package.preload.moonkeep = function()
    return require("moonkeep.terminal.checkpoints")(env, given_globals, keyboard, request.dev)
  end
  watch_at_next_read = request.dev
  local ok, problem = xpcall(function() run(config, args, env) end, advice.explain)
  if ok and screen.is_blank() then
    host.event { kind = "notice", text = string.format(DID_NOTHING, config.entry) }
  end
  if ok then exit() end
  screen.flush()
  error(problem, 0)
end

return function(request)
  if request["do"] == "migrate" then ported.migrate(request) else start(request) end
  return {}
end
