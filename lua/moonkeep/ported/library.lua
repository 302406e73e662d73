-- The globals of a ported game: the standard library, such that the journal can replay it.
local arguments = require "moonkeep.sandbox.arguments"
local dialect = require "moonkeep.ported.dialect"
local dice = require "moonkeep.sandbox.dice"
local environment = require "moonkeep.sandbox.environment"
local journal = require "moonkeep.ported.journal"
local modules = require "moonkeep.ported.modules"
local new_io = require "moonkeep.ported.io"
local new_os = require "moonkeep.ported.os"

local library = {}

--- Whether the game has called `math.random`.
library.has_rolled = false

local function random(...)
  library.has_rolled = true
  return dice.roll(journal.dice, ...)
end

local function randomseed(seed, second)
  if seed == nil then seed = dice.roll(journal.dice, 2 ^ 31 - 1) end
  local number = tonumber(seed) or arguments.wrong_type(seed, 1, "randomseed", "number")
  if _VERSION == "Lua 5.1" then second = 0 else second = tonumber(second or 0) or 0 end
  dice.seed(journal.dice, number, journal.format > 1 and second ~= 0 and second)
  if _VERSION ~= "Lua 5.1" then return number, second end
end

--- New globals. `console` is what stands for the terminal: `write(text)`, `complain(text)` for
--- io.stderr, `pause(seconds)`, `exit()`, `keyboard`, a stream as formats.lua describes, and
--- perhaps `warn(text)`.
function library.new(console)
  local env = environment.new()
  env.io, env.os, env.debug = new_io(console), new_os(console), require "moonkeep.ported.debug"
  env.math.random, env.math.randomseed = random, randomseed
  modules.add_to(env)
  dialect.add_to(env, console)

  local to_string = env.tostring
  function env.print(...)
    local parts = { ... }
    -- Only Lua 5.1 looks `tostring` up each time.
    local show = _VERSION == "Lua 5.1" and env.tostring or to_string
    for index = 1, select("#", ...) do parts[index] = show(parts[index]) end
    console.write(table.concat(parts, "\t") .. "\n")
  end

  return env
end

return library
