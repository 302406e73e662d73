-- What a script needs to know of a figure's sprite. The host reads sprites.
local geometry = require "moonkeep.kit.geometry"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local tracking = require "moonkeep.base.tracking"

local sprites = {}

local DEEPEST_FIELD = 5

local function plain(value, depth)
  if type(value) ~= "table" then return type(value) ~= "function" and value or nil end
  if depth > DEEPEST_FIELD or tracking.records[value] then return nil end
  local copy, count = {}, 0
  for key, item in next, tracking.contents(value) do
    copy[key] = plain(item, depth + 1)
    count = count + (math.type(key) and 1 or 0)
  end
  if count == 0 or copy[count] ~= nil and count == #copy then return copy end
  -- As a JSON list, { [1] = "a.ogg", [3] = "b.ogg" } would lose all after its gap.
  local by_name = {}
  for key, item in next, copy do by_name[tostring(key)] = item end
  return by_name
end

--- A copy of a field that JSON can hold.
function sprites.plain(value)
  return plain(value, 1)
end

--- Whether a value is the name of an Aseprite export.
function sprites.is_export(name)
  return type(name) == "string" and string.find(string.lower(name), "%.json$") ~= nil
end

--- The host's answer to one of the questions in kinds/kit/art/questions.py.
function sprites.ask(question, ...)
  local given = json.list()
  for index, value in ipairs { ... } do given[index] = sprites.plain(value) or false end
  return host.look_up(question, json.encode(given))
end

--- How many milliseconds it takes to play an animation once.
function sprites.length(figure, animation)
  local sprite = figure.sprite or false
  local answer = sprites.ask("play_length", sprite, animation, figure.facing or "south")[1]
  return tonumber(answer) or error(tostring(figure) .. " " .. answer, 0)
end

--- Which way a figure faces to look from one point to another: a diagonal if its sprite has any.
function sprites.direction(figure, from, to)
  local diagonal = geometry.diagonal(from, to)
  local sprite = diagonal and figure.sprite
  return sprite and sprites.ask("has_diagonals", sprite)[1] and diagonal
    or geometry.direction(from, to)
end

return sprites
