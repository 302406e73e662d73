-- What only the host can tell of a game's pictures, fonts and sounds. Each is asked once.
local host = require "moonkeep.base.host"

local lookups = {}

local ANSWERS_KEPT = 20000

local answers, count = {}, 0

local function ask(...)
  local key = table.concat({ ... }, "\0")
  if not answers[key] then
    if count == ANSWERS_KEPT then answers, count = {}, 0 end
    answers[key], count = host.ask(...), count + 1
  end
  return answers[key]
end

--- Its width and height and whether it is opaque, or nil if there is no such picture.
function lookups.picture(name)
  local answer = ask("picture", name)
  if answer[1] then return tonumber(answer[1]), tonumber(answer[2]), answer[3] == "opaque" end
end

--- The width and the height, or nil if there is no such font. `size` is a string.
function lookups.text_size(size, font, style, text)
  local answer = ask("text_size", size, font, string.format("%d", style), text)
  if answer[1] then return tonumber(answer[1]), tonumber(answer[2]) end
end

local colours = {}

--- Eight hex digits, or nil for what is no colour.
function lookups.colour(name)
  if string.find(name, "^#%x%x%x%x%x%x$") then return string.sub(name, 2) .. "ff" end
  colours[name] = colours[name] or ask("colour", name)[1]
  return colours[name]
end

--- A theme's key and value as INSTEAD would give them back, or nil if it would refuse them.
function lookups.theme_value(key, value)
  local answer = ask("theme_value", key, value)
  return answer[1], answer[2]
end

--- In milliseconds, or nil if that cannot be told.
function lookups.duration(name)
  return tonumber(ask("duration", name)[1] or "")
end

return lookups
