-- What the text of a line of the game's code shows, where Lua's debug library cannot.
local host = require "moonkeep.host"

local source = {}

local ACTIONS = { "wait", "say", "walk_to", "play", "fade" }

local lines_of = {}

local function line_at(place)
  local file, number = string.match(place or "", "^(.*):(%d+)$")
  if not file then return "" end
  if not lines_of[file] then
    lines_of[file] = {}
    for line in string.gmatch((host.read("game", file) or "") .. "\n", "(.-)\n") do
      table.insert(lines_of[file], line)
    end
  end
  return lines_of[file][tonumber(number)] or ""
end

local function count(text, pattern)
  return select(2, string.gsub(text, pattern, ""))
end

--- How many actions the line at "file:line" seems to hold, and at least one.
function source.actions(place)
  local line, total = line_at(place), 0
  for _, name in ipairs(ACTIONS) do total = total + count(line, name) end
  return math.max(total, 1)
end

--- Whether all that the line does with a field is `a.key = a.key + 1`, or the like.
function source.only_counts(place, key)
  if type(key) ~= "string" or not string.find(key, "^[%w_]+$") then return false end
  local line = string.gsub(line_at(place), "%(([%w_.]+) or 0%)", "%1")
  local _, rest = string.match(line,
    "%f[%w_.]([%w_.]+%." .. key .. ")%s*=%s*%1%s*[+-]%s*%d+%f[^%w_.]%s*(%S*)")
  return rest and count(line, "%." .. key .. "%f[^%w_]") == 2 and not string.find(line, "%[")
    and rest ~= "and" and rest ~= "or" and (rest == "" or string.find(rest, "^[%a;]") ~= nil)
end

return source
