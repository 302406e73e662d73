-- Adds the likely fix to Lua's own errors: about a nil name, or a common slip of syntax.
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local host = require "moonkeep.base.host"
local tracking = require "moonkeep.base.tracking"

local function add_keys(known, t)
  for key in next, t or {} do known[key] = true end
end

local function members()
  local known = {}
  for _, methods in next, entities.methods do add_keys(known, methods) end
  for _, kind in ipairs { "global", "player", "npc" } do
    for _, record in next, entities.all[kind] do add_keys(known, record.fields) end
  end
  return known
end

-- What became of Lua 5.1's functions, which older tutorials use.
local REPLACED = {
  loadstring = "load", getn = "the # operator", pow = "the ^ operator", mod = "the % operator",
  gfind = "string.gmatch", log10 = "math.log(x, 10)", atan2 = "math.atan(y, x)",
}

--- A function that was called as a global, but is in a library or has been replaced.
local function library_advice(sort, name)
  if REPLACED[name] then return " In Lua 5.4, use " .. REPLACED[name] .. "." end
  for _, library in ipairs(sort == "global" and { "table", "string", "math" } or {}) do
    if _G[library][name] then return string.format(' Did you mean "%s.%s"?', library, name) end
  end
end

local FINDERS = { { "npc", "Npc" }, { "player", "Player" }, { "global", "Global" } }

--- A name that is no variable here, but that the author has reason to expect.
local function scope_advice(name)
  if name == "self" then return " Give the function that parameter: function(self)." end
  for _, finder in ipairs(FINDERS) do
    if entities.all[finder[1]][name] then
      return string.format(' To use it in this file, write: local %s = %s.get "%s"',
        name, finder[2], name)
    end
  end
end

local SYNTAX = {
  { "'}' expected .*near '[%a_][%w_]*'$", "Is a comma missing before it?" },
  { "near '<\\[12]%d%d>'$", "Outside text, Lua takes only ASCII. Look for a curly quote, "
    .. "an accent in a name, or a no-break space." },
  { "'then' expected near '='$", "To compare, write ==." },
  { "near '!'$", 'Lua writes ~= for "is not", and `not` for "!".' },
}

return function(message)
  for _, slip in ipairs(SYNTAX) do
    if string.find(message, slip[1]) then return message .. ". " .. slip[2] end
  end
  local sort, name = string.match(message, "a nil value %((%a+) '([%w_]+)'%)$")
  if sort ~= "global" and sort ~= "method" and sort ~= "field" then return message end
  if sort == "method" and entities.methods.npc[name] then
    return message .. ". Only the player and NPCs have it. To move a thing, set its room, x and y."
  end
  local known = sort == "global" and tracking.contents(files.env) or members()
  local suggestion = string.find(message, "attempt to call") and library_advice(sort, name)
    or sort == "global" and scope_advice(name)
    or rawget(known, name) == nil and host.suggest(name, known) or ""
  if suggestion == "" and sort == "global" then
    suggestion = " If it is a local, declare it above the function that uses it."
  end
  return suggestion == "" and message or message .. "." .. suggestion
end
