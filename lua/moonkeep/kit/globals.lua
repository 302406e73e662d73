-- The kit's whole Lua API, as a game's globals and methods. docs/lua.md is its reference.
local api = require "moonkeep.kit.api"
local audio = require "moonkeep.kit.audio"
local bridge = require "moonkeep.persist.bridge"
local declarations = require "moonkeep.kit.declarations"
local dialogue = require "moonkeep.kit.dialogue"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local hooks = require "moonkeep.base.hooks"
local methods = require "moonkeep.kit.methods"
local migrations = require "moonkeep.persist.migrations"
local nondeterminism = require "moonkeep.kit.nondeterminism"
local recording = require "moonkeep.kit.scripts.recording"
local scripting = require "moonkeep.kit.scripting"
local speech = require "moonkeep.kit.speech"

-- Each of these adds itself to the kit.
require "moonkeep.kit.addresses"
require "moonkeep.kit.animating"
require "moonkeep.kit.barks"
require "moonkeep.kit.cutaways"
require "moonkeep.kit.game_verbs"
require "moonkeep.kit.maps"
require "moonkeep.kit.movement"
require "moonkeep.kit.phrases"
require "moonkeep.kit.questions"
require "moonkeep.kit.renaming"
require "moonkeep.kit.showing"

local env = files.env

local function print(...)
  local parts = {}
  for index = 1, select("#", ...) do parts[index] = env.tostring((select(index, ...))) end
  speech.describe(table.concat(parts, "\t"))
end

local controller = bridge.controller(engine.raw)
for name, fn in next, controller do
  controller[name] = recording.opaque(name, fn, string.find(name, "^fetch") and fn)
end

local others = {
  Dialogue = dialogue.declare,
  persistable = declarations.persistable,
  register_class = declarations.register_class,
  migrate = declarations.top_level_only("migrate", migrations.declare),
  profile = nondeterminism.profile,
  json = { encode = recording.question("encode", bridge.json.encode), decode = bridge.json.decode },
  luaController = controller,
  require = files.require,
  print = print,
}

local function with_hooks(prefix, functions)
  for name, fn in next, functions do functions[name] = hooks.callable(prefix .. name, fn) end
  return functions
end

--- Gives the game its API. Call it once any tool has subscribed.
return function()
  for _, group in ipairs { declarations.kinds, scripting, audio, others, api.globals } do
    for name, value in next, group do rawset(env, name, value) end
  end
  env.math.random, env.math.randomseed = nondeterminism.random, nondeterminism.randomseed
  for _, name in ipairs { "time", "date", "clock" } do env.os[name] = nondeterminism[name] end
  with_hooks("", env)
  for _, name in ipairs { "json", "os", "profile", "table" } do
    with_hooks(name .. ".", env[name])
  end
  for kind, own in next, methods do entities.define_methods(kind, with_hooks(":", own)) end
end
