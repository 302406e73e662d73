-- Listens to every way in which a script can read or write state, and tells the trace.
local blame = require "moonkeep.base.blame"
local cells = require "moonkeep.tools.solver.cells"
local clock = require "moonkeep.kit.clock"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local figures = require "moonkeep.tools.solver.figures"
local gestures = require "moonkeep.tools.gestures"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local saved_values = require "moonkeep.persist.values"
local scheduler = require "moonkeep.kit.scheduler"
local stage = require "moonkeep.tools.solver.stage"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local values = require "moonkeep.tools.solver.values"
local world = require "moonkeep.kit.world"

local watching = {}

local contents_of, records, sort_of, is_watching = tracking.contents, tracking.records,
  trace.sort_of, trace.watching
local CARRIED, PLACES = cells.CARRIED, cells.PLACES

local NONE = {}
local PLACING = { x = true, y = true, facing = true }
local SPECIAL = { x = true, y = true, facing = true, room = true, inventory = true }
local IS_FIGURE = { player = true, npc = true, thing = true }

--- By table, the keys whose reads are of no account.
watching.ignored = {}

local ignored, asked = watching.ignored, {}

local function is_figure(t)
  return records[t] and IS_FIGURE[records[t].kind]
end

local is_games = setmetatable({}, { __mode = "k", __index = function(known, fn)
  known[fn] = blame.definition(fn) ~= nil
  return known[fn]
end })

--- Whether the game's own code has read where this figure is, or which way it faces.
function watching.is_asked(figure)
  return trace.rely_on(asked, figure)
end

local function ask_about(run, figure, key)
  cells.switch_on(asked, figure)
  if key == "facing" then return trace.note(figure, key) end
  if not run.moved[figure] then trace.note(PLACES, figure) end
  if not world.is_player(figure) then return end
  stage.follow_place(figure)
  trace.remark("position", "")
end

-- The kit reads positions for every walk, which mostly decides only how long that takes.
local function read_special(run, t, key, by_game)
  if PLACING[key] then
    if by_game then return ask_about(run, t, key) end
    if key == "facing" or run.moved[t] or run.paced[t] then return end
    run.paced[#run.paced + 1], run.paced[t] = t, true
  elseif not world.is_player(t) then
    trace.note(t, key)
  elseif key == "room" and (by_game or t ~= run.player or cells.KIT.followers) then
    stage.note_room(t, run)
  end
end

hooks.on("room", function()
  if trace.current() then trace.note(cells.KIT, "room") end
end)

hooks.on("read", function(t, key)
  local run = is_watching()
  local sort = run and sort_of(t)
  if sort == "inventory" then return trace.read_all(CARRIED) end
  if sort ~= "state" or ignored[t] and ignored[t][key] then return end
  if key == nil then return trace.read_length(t) end
  if SPECIAL[key] and is_figure(t) then
    return read_special(run, t, key, is_games[hooks.reader()])
  end
  if run.heard then run.heard[#run.heard + 1] = { t, key } end
  trace.read(t, key)
end)

--- Whether the window would have let the player act before now, though the text front does not.
local function is_hurried(run)
  local script = scheduler.current
  return script and run.started[script] and clock.settling and clock.settling.deadline
    and not input.blocked()
end

local function write_state(run, t, key, value)
  local old, earlier = contents_of(t)[key], (run.written[t] or NONE)[key]
  local is_change = not tracking.same(old, value)
  if run.happened and is_change and (not (PLACING[key] and records[t]) or watching.is_asked(t)) then
    run.happened[values.token(t, {}) .. values.token(key, {}) .. values.token(value, {})] = true
  end
  if (key == "x" or key == "y") and is_figure(t) then
    if not run.moved[t] then
      local fields, room = contents_of(t), (run.written[t] or NONE).room
      run.moved[t] = { x = fields.x, y = fields.y, room = room and room[3] or fields.room }
      run.moved[#run.moved + 1] = t
    end
    run.moved[t]["has_new_" .. key] = true
    return trace.keep(t, key)
  end
  if earlier and types.SCALAR[type(old)] and is_change then
    table.insert(run.passing, { t, key, old, is_hurried(run) })
  end
  if key == "room" and world.is_player(t) then stage.note_room(t, run) end
  if key == "inventory" and world.is_player(t) then
    run.has_handled = true
    trace.read_all(CARRIED)
  end
  trace.write(t, key)
end

hooks.on("write", function(t, key, value)
  local run = trace.current()
  if not run or entities.declaring or key == nil or key ~= key then return end
  local sort = sort_of(t)
  if sort == "state" then
    write_state(run, t, key, value)
  elseif sort == "inventory" then
    run.has_handled = true
    if is_watching() then trace.read_all(CARRIED) end
  elseif sort or values.captured[t] and not run.own[t] then
    trace.keep(t, key)
    if not (sort or (scheduler.current or NONE).ambient) then
      trace.remark("unsaved", values.captured[t])
    end
  end
end)

hooks.on("change", function(t, key)
  if key == nil and trace.current() then
    trace.remark("unsaved", "the new metatable of " .. entities.owner(t).title)
  end
end)

--- Notes the value that the run has left in each field that it wrote, and those in `passing`.
function watching.store(run)
  for _, entry in ipairs(run.log) do
    local t, key = entry[1], entry[2]
    if entry.is_write and not ((key == "room" or key == "inventory") and world.is_player(t)) then
      local value = contents_of(t)[key]
      values.store(t, key, value, entry[3])
      if type(key) == "number" then trace.assign_length(t, contents_of(t)) end
      figures.notice(t, key, value)
    end
  end
  for _, it in ipairs(run.passing) do
    local t, key, outcome = it[1], it[2], run.outcome
    if not (key == "facing" or key == "removed" or key == "room" and world.is_player(t)) then
      local cell = cells.find(t, key) or cells.new(t, key, run.written[t][key][3])
      outcome.passing = outcome.passing or {}
      table.insert(outcome.passing, { cell, cells.number(cell, it[3]), is_hurried = it[4] })
    end
  end
end

--- Calls `note` with the arguments of the game's calls of `name`. The call's own reads then count
--- for nothing.
local function reads(name, note)
  hooks.around_call(name, function(call, ...)
    if not is_watching() then return call(...) end
    note(...)
    return trace.muted(call, ...)
  end)
end

local function read_all(t, seen)
  local sort = type(t) == "table" and sort_of(t)
  if sort == "inventory" then trace.read_all(CARRIED) end
  if sort ~= "state" then return end
  trace.read_all(t)
  for _, inner in next, seen and contents_of(t) or NONE do
    if type(inner) == "table" and not (records[inner] or seen[inner]) then
      seen[inner] = true
      read_all(inner, seen)
    end
  end
end

for _, name in ipairs { "pairs", "next", "rawlen", "rawget", "json.encode" } do
  hooks.around_call(name, function(call, ...)
    if is_watching() then read_all((...), name == "json.encode" and {} or nil) end
    return call(...)
  end)
end

local function each_meant(thing)
  return ipairs(type(thing) == "string" and figures.group("named", thing)
    or { records[thing] and thing or nil })
end

reads(":has", function(_, thing)
  for _, it in each_meant(thing) do
    if trace.read(CARRIED, it) or trace.current().has_handled then trace.note(it, "removed") end
  end
end)

local function handles(player, thing)
  for index, it in each_meant(thing) do
    trace.note(CARRIED, it)
    trace.note(it, "removed")
    if index > 1 then
      for _, namesake in each_meant(thing) do trace.note(namesake, "room") end
      stage.note_room(player, trace.current())
    end
  end
end

reads(":pick_up", handles)
reads(":remove", function(thing) trace.note(CARRIED, thing) end)
reads(":drop", function(player, thing)
  handles(player, thing)
  stage.note_room(player, trace.current())
  read_special(trace.current(), player, "x")
end)
reads(":current_position", function(actor) ask_about(trace.current(), actor, "x") end)

for _, name in ipairs { ":npcs", ":things" } do
  reads(name, function(room)
    for _, figure in ipairs(records[room] and figures.group("within", records[room].name)
      or NONE) do
      local is_of_kind = ":" .. records[figure].kind .. "s" == name
      if is_of_kind and not trace.read(figure, "removed") then trace.note(figure, "room") end
    end
  end)
end

reads(":chosen", function(dialogue, id)
  local ids = records[dialogue] and contents_of(dialogue).ids
  if ids and id ~= nil then trace.note(ids, id) end
end)

--- Whether it matters where in this room an actor is.
local function has_obstacles(room)
  local walk = trace.read(world.get("room", room), "walk")
  local found = type(walk) == "string"
    or type(walk) == "table" and type(contents_of(walk)[1]) == "table"
    and type(contents_of(contents_of(walk)[1])[1]) == "table"
  for _, figure in ipairs(figures.group("blocking", true)) do
    local is_here = figures.group("within", room)[figure] or world.is_player(figure)
    if is_here and figure.room == room and not figure.removed then
      found = figure.footprint and not figure.hidden or found
    end
  end
  return found
end

local function note_walk(run, actor)
  local room = contents_of(actor).room
  if not room then return end
  read_special(run, actor, "room", true)
  local region = gestures.live_regions(actor)[1]
  if region then trace.remark("region", records[region.entity].title) end
  run.is_positional = has_obstacles(room) or region or run.is_positional
end

hooks.on("script_stop", function(script)
  local run, action = is_watching(), script.action
  if run and action and action.kind == "walk_to" and action.to then
    tracking.unobserved(note_walk, run, action.actor)
  end
end)

-- What outlives a game, or lies in a row of the game's own, is kept with the story.
local story = engine.story

hooks.around("profile", function(_, key)
  trace.remark("profile", "")
  return story["profile " .. key]
end)

hooks.around_call("profile.set", function(set, key, value)
  set(key, value)
  tracking.unobserved(function()
    story["profile " .. key] = value ~= nil and saved_values.encode(value) or nil
  end)
end)

--- Takes over the game's `luaController`.
function watching.keep_raw_rows(controller)
  for _, kind in ipairs { "room", "player", "npc", "global" } do
    local fetch = controller["fetch_" .. kind]
    controller["persist_" .. kind] = function(name, text) story[kind .. " " .. name] = text end
    controller["fetch_" .. kind] = function(name)
      return story[kind .. " " .. name] or fetch(name)
    end
  end
end

return watching
