-- Barks: lines that nobody waits for. Each is { actor, text, began, ends }.
local api = require "moonkeep.kit.api"
local clock = require "moonkeep.kit.clock"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local hooks = require "moonkeep.base.hooks"
local recording = require "moonkeep.kit.scripts.recording"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local view = require "moonkeep.kit.view"
local voice = require "moonkeep.kit.voice"
local world = require "moonkeep.kit.world"

-- A story's barks are saved. Scenery's are not, as a load begins it afresh.
local saved, unsaved = engine.define "barks", {}

local NONE = {}

local function drop(test, homes)
  for _, home in ipairs(homes or { saved, unsaved }) do
    local lines = home.lines or NONE
    for index = #lines, 1, -1 do
      if test(lines[index]) then table.remove(lines, index) end
    end
    if home.lines and not lines[1] then home.lines = nil end
  end
end

local function add(home, line)
  drop(function(other) return other.actor == line.actor end, { home })
  home.lines = home.lines or {}
  table.insert(home.lines, line)
end

--- Newest first, and then the longest.
local function all()
  local lines = {}
  for _, home in ipairs { saved, unsaved } do
    for _, line in ipairs(home.lines or NONE) do lines[#lines + 1] = line end
  end
  table.sort(lines, function(a, b)
    return a.began > b.began or a.began == b.began and a.ends > b.ends
  end)
  return lines
end

-- A line that the clock does not wait for stays on show, for a player who reads slowly.
local function keep_on_show(line)
  local ends = line.began + math.ceil(speech.showing_time(line))
  local copy = { actor = line.actor, text = line.text, began = line.began, ends = ends }
  voice.share(line, copy)
  if ends > line.ends then add(unsaved, copy) end
end

clock.on_unread(keep_on_show)

local function next_end()
  if not (saved.lines or unsaved.lines) then return nil end
  local first
  for _, line in ipairs(all()) do first = math.min(first or line.ends, line.ends) end
  return first
end

local function is_over(line)
  return line.ends <= scheduler.now
end

clock.add_source(next_end, function() drop(is_over) end)

hooks.on("room", function(stage)
  if stage == "arrive" or stage == "switch" then drop(function() return true end) end
end)

--- Speaks a line, and goes on at once.
---@param actor table
---@param text string
local function bark(actor, text)
  local script = scheduler.running("bark")
  if not world.is_figure(actor) then
    error('write bark(actor, "text"), with the figure who speaks', 0)
  end
  local line = { actor = actor, text = speech.text_of(text, "bark"), began = scheduler.now }
  line.ends = line.began + speech.game_time(line)
  if not effects.allow "output" then return end
  speech.announce(line)
  add(script.ambient and unsaved or saved, line)
  keep_on_show(line)
end

api.define_global("bark", recording.opaque("bark", bark))

api.extend_view(function(seen)
  local is_speaking = {}
  for _, line in ipairs(seen.lines) do is_speaking[line.ref or ""] = true end
  for _, line in ipairs(all()) do
    local shown = view.line(line, true)
    if not (is_speaking[shown.ref or ""] or line.actor and line.actor.removed) then
      shown.bark, is_speaking[shown.ref or ""] = true, true
      table.insert(seen.lines, shown)
    end
  end
end)
