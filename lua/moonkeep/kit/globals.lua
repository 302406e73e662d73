-- The kit's whole Lua API, as a game's globals. docs/lua.md is its reference.
require "moonkeep.kit.methods"
local bridge = require "moonkeep.persist.bridge"
local declarations = require "moonkeep.kit.declarations"
local dialogue = require "moonkeep.kit.dialogue"
local engine = require "moonkeep.kit.engine"
local files = require "moonkeep.kit.files"
local migrations = require "moonkeep.persist.migrations"
local outside = require "moonkeep.kit.outside"
local scripting = require "moonkeep.kit.scripting"
local speech = require "moonkeep.kit.speech"
local writer = require "moonkeep.persist.writer"

local env = files.env

local function print(...)
  local parts = {}
  for index = 1, select("#", ...) do parts[index] = env.tostring((select(index, ...))) end
  speech.describe(table.concat(parts, "\t"))
end

local others = {
  Dialogue = dialogue.declare,
  persistable = declarations.persistable,
  register_class = declarations.top_level_only("register_class", writer.register_class),
  migrate = declarations.top_level_only("migrate", migrations.declare),
  profile = outside.profile,
  json = bridge.json,
  luaController = bridge.controller(engine.raw),
  require = files.require,
  print = print,
}

for _, group in ipairs { declarations.kinds, scripting, others } do
  for name, value in next, group do rawset(env, name, value) end
end
env.math.random, env.math.randomseed = outside.random, outside.randomseed
env.os.time, env.os.date, env.os.clock = outside.time, outside.date, outside.clock
