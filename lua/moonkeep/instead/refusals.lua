-- What the player is told of a game that cannot run here.
local advice = require "moonkeep.terminal.advice"
local blame = require "moonkeep.blame"
local host = require "moonkeep.host"
local modules = require "moonkeep.terminal.modules"

local refusals = {}

local PARSER_MODULES = { parser = true, morph = true }

function refusals.sprites()
  host.abort("This game draws with INSTEAD's sprite API, which Moonkeep does not have. "
    .. "Play it in INSTEAD itself.")
end

function refusals.encryption(name)
  host.abort("This game is encrypted (" .. tostring(name) .. "), and Moonkeep runs only plain "
    .. "Lua. Play it in INSTEAD itself, or ask its author for the source.")
end

function refusals.no_library()
  host.abort("This game runs on INSTEAD's Lua library, which is not installed. Install INSTEAD "
    .. "(on Debian or Ubuntu: apt install instead-data), or download "
    .. "https://github.com/instead-hub/instead and name its stead folder with --stead DIR.")
end

local function about_missing(name)
  local from = PARSER_MODULES[string.match(name, "^%a*")]
      and "It is part of the parser: download https://github.com/instead-hub/metaparser"
    or "Get it from the game's author or from https://github.com/instead-hub/stead3-modules"
  return 'This game needs the module "' .. name .. '", which is not in its folder. ' .. from
    .. " and name the folder that holds it with --modules DIR."
end

--- A message handler for xpcall.
function refusals.explain(problem)
  local message = blame.handler(problem)
  for _, module in ipairs(modules.missing) do
    if string.find(message, module.message, 1, true) then return about_missing(module.name) end
  end
  return advice.explain(problem)
end

return refusals
