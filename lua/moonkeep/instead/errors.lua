-- What the player is told of a game that cannot run here.
local advice = require "moonkeep.ported.advice"
local blame = require "moonkeep.base.blame"
local host = require "moonkeep.base.host"
local modules = require "moonkeep.ported.modules"

local errors = {}

local MODULES = "https://github.com/instead-hub/stead3-modules"
local PARSER_MODULES = { parser = true, morph = true }

function errors.encryption(name)
  host.abort("This game is encrypted (" .. tostring(name) .. "), and Moonkeep runs only plain "
    .. "Lua. Play it in INSTEAD itself, or ask its author for the source.")
end

function errors.no_library()
  host.abort("This game runs on INSTEAD's Lua library, which is not installed. Install INSTEAD "
    .. "(on Debian or Ubuntu: apt install instead-data), or download "
    .. "https://github.com/instead-hub/instead and name its stead folder with --stead DIR.")
end

local function about_missing(name)
  local from = PARSER_MODULES[string.match(name, "^%a*")]
      and "It is part of the parser: download https://github.com/instead-hub/metaparser"
    or "Get it from the game's author or from " .. MODULES
  return 'This game needs the module "' .. name .. '", which is not in its folder. ' .. from
    .. " and name the folder that holds it with --modules DIR."
end

--- A message handler for xpcall.
function errors.explain(problem)
  local message = blame.handler(problem)
  for _, module in ipairs(modules.missing) do
    if string.find(message, module.message, 1, true) then return about_missing(module.name) end
  end
  -- `loadmod` and `include` look only in the game's folder.
  local file = string.match(message, "^%[stead%][^ ]* cannot open (.-): No such file")
  if file then
    return 'This game needs the file "' .. file .. '", which is not in its folder. Download the '
      .. "game again. If it is a module, copy it there from " .. MODULES .. "."
  end
  return advice.explain(problem)
end

return errors
