-- The cells for what the kit keeps in a form that would tie all moves together: the room on show,
-- the inventory, positions, open panels and followers. Sets the kit up from them, and reads it
-- back.
local cells = require "moonkeep.tools.solver.cells"
local engine = require "moonkeep.kit.engine"
local scene = require "moonkeep.kit.scene"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local values = require "moonkeep.tools.solver.values"
local world = require "moonkeep.kit.world"

local stage = {}

local contents_of = tracking.contents
local AWAY, CARRIED, KIT, PLACES = cells.AWAY, cells.CARRIED, cells.KIT, cells.PLACES

local NONE = {}

--- The cells that say where play stands, as opposed to what has been done. A search keeps one set
--- of states for each combination of their values, which it calls a site.
stage.cells = {}

local function define(name, first, t, key)
  local cell = cells.new(t or KIT, key or name, first)
  if not t then KIT[name] = first end
  cell.is_site, stage.cells[#stage.cells + 1], stage.cells[name] = name, cell, cell
end

local function with_token(value)
  value.token = values.token(value, {})
  return value
end

local function copy(list)
  return list and values.copy(contents_of(list))
end

local function open_panels()
  local panels = contents_of(engine.panels)
  return (panels.open or panels.closed)
    and with_token { open = copy(panels.open), closed = copy(panels.closed) }
end

local function followers()
  local list = {}
  for index, pair in ipairs(contents_of(engine.following).pairs or NONE) do
    list[index] = { follower = pair.follower, leader = pair.leader }
  end
  return list[1] and with_token(list)
end

local function place(x, y)
  return { x = x, y = y, token = tostring(x) .. " " .. tostring(y) }
end

--- A thing that is `removed` counts too: that is another cell, which the run may not have read.
local function carriers()
  local found = {}
  for _, player in ipairs(world.players()) do
    for _, thing in ipairs(player.inventory or NONE) do
      if tracking.records[thing] then found[#found + 1], found[thing] = thing, player end
    end
  end
  return found
end

function stage.start()
  local carried = carriers()
  define("room", world.player.room)
  define("player", contents_of(engine.players).current, engine.players, "current")
  define("ending", contents_of(engine.story).ending, engine.story, "ending")
  define("panels", open_panels())
  for _, name in ipairs { "begun", "question", "agenda", "scenery" } do define(name) end
  KIT.followers = followers()
  for _, thing in ipairs(carried) do
    CARRIED[thing] = cells.new(CARRIED, thing, carried[thing]).values[0]
  end
  for _, player in ipairs(world.players()) do
    AWAY[player] = player ~= world.player and player.room or nil
    trace.set_sort(player.inventory, "inventory")
  end
end

--- Calls `fn` with these panels open.
function stage.with_panels(value, fn)
  local panels = contents_of(engine.panels)
  panels.open, panels.closed = (value or NONE).open, (value or NONE).closed
  return fn and fn()
end

--- Call it once a state is installed, before its run begins.
function stage.set()
  local current, lists = world.player, {}
  for _, player in ipairs(world.players()) do
    local fields = contents_of(player)
    fields.room, lists[player] =
      player ~= current and AWAY[player] or KIT.room, contents_of(fields.inventory)
    for index = #lists[player], 1, -1 do lists[player][index] = nil end
  end
  for _, cell in ipairs(cells.inside(CARRIED)) do
    if CARRIED[cell.key] then table.insert(lists[CARRIED[cell.key]], cell.key) end
  end
  scene.set_room((KIT.begun or engine.story.begun) and KIT.room or nil)
  stage.with_panels(KIT.panels)
  local following = contents_of(engine.following)
  following.pairs = KIT.followers and {}
  for index, pair in ipairs(KIT.followers or NONE) do
    local leader = pair.leader
    following.pairs[index] = { follower = pair.follower, leader = leader, room = leader.room }
  end
end

--- Notes that the run rests on where a player was as it began.
function stage.note_room(player, run)
  if player == run.player then trace.note(KIT, "room") else trace.note(AWAY, player) end
end

local followed = {}

--- Notes that where a figure stands decides more than how long a walk takes.
function stage.follow_place(figure)
  if not followed[figure] then cells.note_change() end
  followed[figure] = true
end

function stage.is_followed(figure)
  return followed[figure]
end

function stage.is_followed_place(cell)
  return cell.t == PLACES and followed[cell.key]
end

--- A likely value for a position that is not tracked: where its figure was first seen in its room.
function stage.likely_place(cell, state)
  local figure, player = cell.key, stage.cells.player
  local is_current = figure == (player.values[state[player] or 0] or world.players()[1])
  local room = is_current and stage.cells.room or cells.find(AWAY, figure)
    or cells.find(figure, "room")
  return room and cell.first_in[room.values[state[room] or 0] or false] or 0
end

local function store_places(run)
  for _, figure in ipairs(run.is_positional and run.paced or NONE) do
    stage.follow_place(figure)
    trace.note(PLACES, figure)
  end
  for _, figure in ipairs(run.moved) do
    local fields, old = contents_of(figure), run.moved[figure]
    local cell = cells.find(PLACES, figure)
    if not cell then
      cell = cells.new(PLACES, figure, place(old.x, old.y))
      cell.first_in = { [old.room or false] = 0 }
    end
    if not (old.has_new_x and old.has_new_y) then trace.note(PLACES, figure) end
    trace.assign(PLACES, figure, place(fields.x, fields.y))
    local room = fields.room or false
    cell.first_in[room] = cell.first_in[room] or cells.number(cell, place(fields.x, fields.y))
  end
end

local function store_rooms(run)
  local current = world.player
  for _, player in ipairs(world.players()) do
    local has_moved, room = (run.written[player] or NONE).room, contents_of(player).room
    if has_moved or (player == current) ~= (player == run.player) then
      if not has_moved then stage.note_room(player, run) end
      if player == current then trace.assign(KIT, "room", room) end
      if player ~= current or player ~= run.player then
        trace.assign(AWAY, player, player ~= current and room or nil, AWAY[player])
      end
    end
  end
end

--- Notes what the run has changed of all this.
function stage.store(run)
  store_rooms(run)
  store_places(run)
  trace.note(KIT, "panels")
  trace.note(KIT, "followers")
  trace.assign(KIT, "panels", open_panels())
  local pairs = followers()
  if (pairs or NONE).token ~= (KIT.followers or NONE).token then
    trace.assign(KIT, "followers", pairs, KIT.followers)
  end
  if not run.has_handled then return end
  local carried = carriers()
  for _, cell in ipairs(cells.inside(CARRIED)) do carried[#carried + 1] = cell.key end
  for _, thing in ipairs(carried) do
    if carried[thing] ~= CARRIED[thing] then trace.assign(CARRIED, thing, carried[thing]) end
  end
end

return stage
