-- The tweens that are under way. A figure's fields change when its tween ends, not on the way.
--
-- A tween is an action with an `actor`, an `ease`, and by key the values that it goes `from` and
-- `to`. It may have had a `lead` of some milliseconds before it `began`.
local edits = require "moonkeep.persist.edits"
local effects = require "moonkeep.base.effects"
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local scheduler = require "moonkeep.kit.scheduler"
local sprites = require "moonkeep.kit.sprites"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"

local tweens = {}

local NONE = {}

--- As in kinds/kit/motion.py.
tweens.EASES = {
  linear = function(share) return share end,
  ["in"] = function(share) return share ^ 2 end,
  out = function(share) return share * (2 - share) end,
  in_out = function(share) return share ^ 2 * (3 - 2 * share) end,
}

tweens.PLACE = { x = true, y = true }
--- The keys of `visuals` that can be animated, as they are when absent.
tweens.USUAL = { opacity = 1, tint = "#ffffff", zoom = 1, rotation = 0, parallax = 1 }

--- A value as the numbers that a tween moves, or nil if it is no value for that key.
function tweens.numbers(key, value)
  if tweens.PLACE[key] then return { value } end
  local numbers = {}
  for index, text in ipairs(sprites.ask("visual_numbers", key, value)) do
    numbers[index] = tonumber(text)
  end
  return numbers[1] and numbers
end

local function value_from(key, numbers)
  if key == "parallax" then return numbers end
  if key ~= "tint" then return math.tointeger(numbers[1]) or numbers[1] end
  for index, part in ipairs(numbers) do numbers[index] = math.floor(part + 0.5) end
  return string.format("#%02x%02x%02x", table.unpack(numbers))
end

--- A figure's value for a key, leaving aside any tween.
function tweens.get(figure, key)
  if tweens.PLACE[key] then return figure[key] end
  local value = type(figure.visuals) == "table" and figure.visuals[key]
  return value and tweens.numbers(key, value) and sprites.plain(value) or tweens.USUAL[key]
end

local is_setting = false

--- The field in which a figure with a copy of its declared `visuals` has the JSON of each key then.
tweens.COPIED = "copied visuals"

local COPIED = tweens.COPIED

local function text_of(value)
  return value ~= nil and json.encode(sprites.plain(value) or false) or nil
end

local function as_declared(value)
  if not templates.nodes[value] then return value end
  local copy = {}
  for key, inner in next, edits.originals(value) do
    local node = templates.nodes[inner]
    copy[key] = node and templates.is_home(node, value, key) and as_declared(inner) or inner
  end
  return copy
end

local function declared_visuals(record)
  local visuals, texts = as_declared(record.template.visuals), {}
  if type(visuals) ~= "table" then visuals = NONE end
  for key, value in next, visuals do texts[key] = text_of(value) end
  return texts, visuals
end

-- An update reaches each key of the copy that play has left as it was.
hooks.on("load", function(record)
  local copied, own = rawget(record.fields, COPIED), rawget(record.fields, "visuals")
  if not (copied and type(own) == "table") then return end
  local texts, declared = declared_visuals(record)
  for _, keys in ipairs { texts, sprites.plain(copied) } do
    for key in next, keys do
      if texts[key] ~= copied[key] and text_of(own[key]) == copied[key] then
        own[key], copied[key] = sprites.plain(declared[key]), texts[key]
      end
    end
  end
end)

--- Gives a figure these values. It gets `visuals` of its own, since figures may share theirs.
function tweens.set(figure, values)
  local visuals
  for key in next, tweens.USUAL do
    if values[key] then
      visuals = visuals or type(figure.visuals) == "table" and sprites.plain(figure.visuals) or {}
      visuals[key] = sprites.plain(values[key])
    end
  end
  is_setting = true
  if values.x then figure.x = values.x end
  if values.y then figure.y = values.y end
  local record = tracking.records[figure]
  if visuals and rawequal(figure.visuals, record.template.visuals) then
    figure[COPIED] = declared_visuals(record)
  end
  if visuals then figure.visuals = visuals end
  is_setting = false
end

--- How many milliseconds of it have passed, and how many it has in all.
function tweens.progress(tween)
  local began = tween.began - (tween.lead or 0)
  return scheduler.now - began, tween.ends - began
end

--- The values that a tween has got to.
function tweens.reached(tween)
  local elapsed, whole = tweens.progress(tween)
  local share, values = tweens.EASES[tween.ease](math.min(1, elapsed / math.max(1, whole))), {}
  for key, goal in next, tween.to do
    local from, numbers = tweens.numbers(key, tween.from[key]), tweens.numbers(key, goal)
    for at, to in ipairs(numbers) do numbers[at] = from[at] + (to - from[at]) * share end
    values[key] = value_from(key, numbers)
  end
  return values
end

--- The scripts that animate this figure, or any figure.
function tweens.scripts(figure)
  local found
  for _, list in ipairs(scheduler.lists) do
    for _, script in ipairs(list) do
      local action = script.action
      if action and action.kind == "animate" and action.actor == (figure or action.actor) then
        found = found or {}
        found[#found + 1] = script
      end
    end
  end
  return found or NONE
end

--- A figure's x and y on the way.
function tweens.position(figure)
  local x, y = figure.x, figure.y
  for _, script in ipairs(tweens.scripts(figure)) do
    local reached = tweens.reached(script.action)
    x, y = reached.x or x, reached.y or y
  end
  return { x, y }
end

--- Takes these keys from the figure's tweens, which go on with the rest. Returns where they were.
--- Scenery can take nothing from a story.
local function release(figure, keys)
  local released, is_scenery = {}, scheduler.current and scheduler.current.ambient
  for _, script in ipairs(tweens.scripts(figure)) do
    local kept, loses_any = {}, false
    for key, value in next, tweens.reached(script.action) do
      if keys[key] == nil or is_scenery and script.id then kept[key] = script.action.to[key] else
        released[key], loses_any = value, true
      end
    end
    if loses_any then
      local tween = scheduler.edit_action(script)
      tween.to, tween.interrupted = kept, true
    end
  end
  return released
end

--- Stops these keys where they have got to.
function tweens.stop(figure, keys)
  tweens.set(figure, release(figure, keys))
end

local ENDED_BY = { x = { x = true }, y = { y = true }, visuals = tweens.USUAL }

local function release_written(t, key)
  if key == "visuals" and rawget(tracking.contents(t), COPIED) then t[COPIED] = nil end
  if ENDED_BY[key] then return release(t, ENDED_BY[key]) end
  for _, script in ipairs(tweens.scripts()) do
    local figure = script.action.actor
    local is_its_own = rawequal(tracking.contents(figure).visuals, t)
    if is_its_own then release(figure, { [key] = true }) end
  end
end

-- What a script assigns stays, as it does in a walk.
hooks.on("write", function(t, key)
  if (ENDED_BY[key] or tweens.USUAL[key]) and not is_setting and effects.allow "row" then
    tracking.unobserved(release_written, t, key)
  end
end)

return tweens
