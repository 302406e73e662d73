-- animate and shake, and their places in saves and in the view.
local api = require "moonkeep.kit.api"
local clock = require "moonkeep.kit.clock"
local effects = require "moonkeep.base.effects"
local findings = require "moonkeep.kit.findings"
local host = require "moonkeep.base.host"
local laps = require "moonkeep.kit.scripts.laps"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local recording = require "moonkeep.kit.scripts.recording"
local resuming = require "moonkeep.kit.resuming"
local scheduler = require "moonkeep.kit.scheduler"
local sprites = require "moonkeep.kit.sprites"
local tracking = require "moonkeep.base.tracking"
local tweens = require "moonkeep.kit.tweens"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local KEYS = { x = true, y = true }
for key in next, tweens.USUAL do KEYS[key] = true end
local FARTHEST, STRONGEST_SHAKE = 1000000, 1000

local function check_goal(figure, key, value)
  if not KEYS[key] then
    local advice = host.suggest(tostring(key), KEYS)
    error(string.format('animate cannot change "%s".%s', tostring(key), advice ~= "" and advice
      or " It takes x, y, opacity, tint, zoom, rotation and parallax."), 0)
  elseif not tweens.PLACE[key] then
    if tweens.numbers(key, value) then return end
    error(string.format("in animate, `%s` must be %s", key, sprites.ask("visual_wants", key)[1]), 0)
  elseif not (type(value) == "number" and math.abs(value) <= FARTHEST) then
    error("in animate, `" .. key .. "` must be a number, no larger than 1,000,000", 0)
  elseif type(figure[key]) ~= "number" then
    error(string.format("%s has no `%s` for animate to start from. Give it one.", figure, key), 0)
  end
end

local function table_of(options, call, known)
  if options ~= nil and type(options) ~= "table" then
    error(string.format("the options of %s are a table, such as { %s = ... }", call, known), 0)
  end
  findings.check_options(call, options, { [known] = true })
  return options or {}
end

-- The tweens that ambient scripts had under way when the game was saved.
local left_off = {}

--- An ambient script begins again after a load. If it asks for the same tween, that goes on.
local function take_up(tween)
  local saved = scheduler.current.ambient and left_off[tween.actor]
  for index, was in ipairs(saved or {}) do
    local is_same = was.whole == tween.duration and was.ease == tween.ease
    for key, goal in next, tween.to do
      is_same = is_same and was.to[key] ~= nil and (type(goal) == "table" or was.to[key] == goal)
    end
    if is_same and was.at == scheduler.now then
      tween.from, tween.lead = was.from, math.tointeger(was.elapsed)
      tween.duration = tween.duration - tween.lead
      return table.remove(saved, index)
    end
  end
end

local function begin(tween)
  local figure, given = tween.actor, tracking.contents(tween.to)
  tween.ease = table_of(tween.given, "animate", "ease").ease or "linear"
  if not tweens.EASES[tween.ease] then
    error('in animate, `ease` must be "linear", "in", "out" or "in_out"', 0)
  end
  tween.from, tween.to, tween.given = {}, {}, nil
  for _, key in ipairs(order.keys(given)) do
    check_goal(figure, key, given[key])
    tween.to[key] = sprites.plain(given[key])
  end
  -- Scenery leaves alone what a story is moving.
  for _, other in ipairs(scheduler.current.ambient and tweens.scripts(figure) or {}) do
    for key in next, other.id and other.action.to or {} do tween.to[key] = nil end
  end
  if tween.to.x or tween.to.y then
    if walking.must_yield(figure) then tween.to.x, tween.to.y = nil, nil else
      walking.halt(figure)
    end
  end
  tweens.stop(figure, tween.to)
  for key in next, tween.to do tween.from[key] = tweens.get(figure, key) end
  take_up(tween)
end

scheduler.define_action("animate", {
  begin = begin,
  finish = function(tween)
    if not tween.actor.removed then tweens.set(tween.actor, tween.to) end
    return not tween.interrupted
  end,
  if_added = true,
})

--- Changes a figure's `x`, `y` or keys of its `visuals` smoothly, and waits for the end.
---@param figure table
---@param goals table
---@param seconds number
---@param options? { ease: "linear"|"in"|"out"|"in_out" }
---@return boolean finished false if something else took over one of the values
local function animate(figure, goals, seconds, options)
  if not (world.is_figure(figure) and type(goals) == "table") then
    error("write animate(figure, { x = 10, opacity = 0 }, seconds)", 0)
  end
  return (scheduler.perform {
    kind = "animate", actor = figure, to = goals, given = options,
    about = tracking.records[figure].name,
    duration = math.max(1, clock.milliseconds(seconds, "animate")),
  })
end

api.define_global("animate", laps.leaf(animate))

resuming.keep("tweens", function()
  local kept = {}
  for _, script in ipairs(tweens.scripts()) do
    local tween = script.action
    local record, elapsed, whole = tracking.records[tween.actor], tweens.progress(tween)
    kept[#kept + 1] = script.ambient and next(tween.to) and {
      kind = record.kind, name = record.name, from = tween.from, to = tween.to, ease = tween.ease,
      reached = tweens.reached(tween), elapsed = elapsed, whole = whole, at = scheduler.now,
    } or nil
  end
  return kept[1] and kept
end, function(kept)
  for _, was in ipairs(kept) do
    local figure = (loading.find(was.kind, was.name) or {}).entity
    if figure then
      tweens.set(figure, was.reached)
      left_off[figure] = left_off[figure] or {}
      table.insert(left_off[figure], was)
    end
  end
end)

-- Like the time, shakes belong to a save's moment and not to its rows: no script can depend on one.
local shakes = {}

local function shakes_under_way()
  for index = #shakes, 1, -1 do
    if shakes[index].ends <= scheduler.now then table.remove(shakes, index) end
  end
  return shakes[1] and shakes
end

--- Shakes the scene, and goes on at once.
---@param seconds number
---@param options? { strength: number } how far it moves, in pixels
local function shake(seconds, options)
  scheduler.running("shake")
  local ends = scheduler.now + clock.milliseconds(seconds, "shake")
  local strength = table_of(options, "shake", "strength").strength
  if strength and not (math.type(strength) and strength >= 0 and strength <= STRONGEST_SHAKE) then
    error("in shake, `strength` must be a number of pixels, from 0 to " .. STRONGEST_SHAKE, 0)
  end
  if not effects.allow "output" then return end
  shakes_under_way()
  table.insert(shakes, { began = scheduler.now, ends = ends, strength = strength or nil })
end

api.define_global("shake", recording.opaque("shake", shake))

resuming.keep("shakes", shakes_under_way, function(saved) shakes = saved end)

api.extend_view(function(seen, figures)
  seen.shakes = shakes_under_way()
  for _, script in ipairs(tweens.scripts()) do
    local tween = script.action
    local shown = next(tween.to) and figures[tween.actor]
    if shown then
      local own = { began = tween.began - (tween.lead or 0), ends = tween.ends, ease = tween.ease }
      own.start, own["end"] = {}, {}
      for key, goal in next, tween.to do
        own.start[key] = tweens.numbers(key, tween.from[key])
        own["end"][key] = tweens.numbers(key, goal)
      end
      shown.tweens = shown.tweens or {}
      table.insert(shown.tweens, own)
    end
  end
end)
