-- What the text of a line of the game's code shows, where Lua's debug library cannot.
local host = require "moonkeep.base.host"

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

--- Whether a line uses `#` only as in `log[#log + 1] = entry`.
function source.appends(place)
  local line = line_at(place)
  local appends = count(line, "%f[%w_.]([%w_.]+)%[%s*#%1%s*%+%s*1%s*%]%s*=%f[^=]")
  return appends > 0 and appends == count(line, "#")
end

local BEFORE_A_TEST = {
  ["if"] = true, ["elseif"] = true, ["while"] = true, ["and"] = true, ["or"] = true,
  ["return"] = true, ["("] = true, ["="] = true,
}

--- Whether an expression is over where `rest` begins.
local function ends(rest)
  return rest == "" or string.find(rest, "^[%a;),]") ~= nil
end

--- If all that a line does with a field is to add a number to it, or compare it with one: the
--- numbers that it is compared with, and whether it is added to.
function source.plain_use(place, key)
  if type(key) ~= "string" or not string.find(key, "^[%w_]+$") then return nil end
  local line = string.gsub(line_at(place), "%(([%w_.]+) or 0%)", "%1")
  local field, limits, sums = "%f[%w_.]([%w_.]+%." .. key .. ")%s*", {}, 0
  for _, rest in string.gmatch(line, field .. "=%s*%1%s*[+-]%s*%d+%f[^%w_.]%s*(%S*)") do
    if ends(rest) and rest ~= "and" and rest ~= "or" then sums = sums + 1 end
  end
  local test = "(%a*[(=]?)%s*" .. field .. "[<>=~]=?%s*(%-?%d+)%f[^%w_.]()"
  for before, _, limit, at in string.gmatch(line, test) do
    local is_whole = BEFORE_A_TEST[string.match(before, "[(=]$") or before]
    if is_whole and ends(string.match(line, "%S*", string.find(line, "%S", at) or at)) then
      limits[#limits + 1] = tonumber(limit)
    end
  end
  local uses = count(line, "%." .. key .. "%f[^%w_]")
  if uses == 0 or uses ~= 2 * sums + #limits or string.find(line, "%[") then return nil end
  return limits, sums > 0
end

return source
