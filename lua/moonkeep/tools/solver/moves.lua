-- Every move that is worth trying at a site. A move is { id, command, perform }, with its rules.
-- `perform` returns whether it set the game going.
local agenda = require "moonkeep.tools.solver.agenda"
local asking = require "moonkeep.tools.solver.asking"
local cells = require "moonkeep.tools.solver.cells"
local clock = require "moonkeep.kit.clock"
local commanding = require "moonkeep.tools.solver.commanding"
local entities = require "moonkeep.persist.entities"
local figures = require "moonkeep.tools.solver.figures"
local order = require "moonkeep.base.order"
local panels = require "moonkeep.kit.panels"
local scenery = require "moonkeep.tools.solver.scenery"
local stage = require "moonkeep.tools.solver.stage"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local world = require "moonkeep.kit.world"

local moves = {}

local records, CARRIED, NONE = tracking.records, cells.CARRIED, {}

-- Past this, a refusal that is a function is tried with every item on the player alone.
local MOST_PAIRS = 2000

--- Every move so far.
moves.all = {}

local by_id, tries_every_pair = {}, false

function moves.define(id, command, perform, ...)
  if by_id[id] then return by_id[id] end
  local arguments = table.pack(...)
  by_id[id] = { id = id, command = command, version = 0, epoch = 0,
    tested = {}, written = {}, site_cells = {},
    perform = function() return perform(table.unpack(arguments, 1, arguments.n)) end }
  table.insert(moves.all, by_id[id])
  return by_id[id]
end

local define = moves.define

local function can_act(t, key)
  for _, handler in ipairs(cells.values(t, key)) do
    if type(handler) ~= "string" then return true end
  end
end

local function has_own_refusal(field, verbs_own)
  for _, player in ipairs(world.players()) do
    for _, refusals in ipairs(cells.values(player, "refusals")) do
      if can_act(refusals, field) then return true end
    end
  end
  return type(verbs_own) == "function"
end

local function verb_move(verb, target, item)
  local id = verb.name .. " " .. records[target].title
    .. (item and " with " .. records[item].title or "")
  return define(id, { act = verb.name, target = target, item = item }, commanding.verb, verb,
    target, item)
end

local function is_carriable(thing)
  return cells.find(CARRIED, thing) ~= nil
end

local function add_singles(add, verb)
  local refuses, wanders = has_own_refusal(verb.name, verb.refusal), has_own_refusal "reach"
  for _, player in ipairs(world.players()) do wanders = wanders or stage.is_followed(player) end
  for _, figure in ipairs(figures.all) do
    local is_method = verb.field == "go" and records[figure].kind ~= "thing"
    local handlers = is_method and NONE or cells.values(figure, verb.field)
    local may_leave = (verb.name == "go" or verb.name == "use" and not verbs.named.go)
      and (cells.values(figure, "exit")[1] or wanders)
    if refuses or may_leave or handlers[1] then add(verb_move(verb, figure), figure) end
  end
end

local function add_pairs(add, verb, items)
  local function add_pair(item, target)
    if item ~= target and is_carriable(item) then add(verb_move(verb, target, item), target) end
  end
  for _, owner in ipairs(figures.all) do
    for _, handlers in ipairs(cells.values(owner, verb.pair_field)) do
      local keys = type(handlers) == "table" and order.plain_keys(tracking.contents(handlers)) or {}
      for _, cell in ipairs(cells.inside(handlers)) do keys[#keys + 1] = cell.key end
      -- A metatable may answer for any item.
      keys[#keys + 1] = type(handlers) == "table" and tracking.metatable(handlers) and "*" or nil
      for _, key in ipairs(keys) do
        for _, other in ipairs(key == "*" and figures.all or figures.group("named", key)) do
          add_pair(other, owner)
          add_pair(owner, other)
        end
      end
    end
  end
  local refuses = has_own_refusal(verb.pair_field, verb.pair_refusal)
  local is_sample = refuses and not tries_every_pair and #items * #figures.all > MOST_PAIRS
  local targets = refuses and not is_sample and figures.all
    or (refuses or verb == verbs.for_giving() and world.players()[2]) and world.players() or NONE
  for _, target in ipairs(targets) do
    for _, item in ipairs(items) do
      add_pair(item.key, target)
      if is_sample then verb_move(verb, target, item.key).is_sample = true end
    end
  end
end

local in_room, anywhere, listed_at

--- Lists the moves of each figure under the rooms that it has been in. Returns whether there may be
--- new ones.
function moves.refresh()
  if listed_at == cells.changes() then return false end
  figures.gather()
  in_room, anywhere, listed_at = {}, {}, cells.changes()
  local is_listed = {}
  local function add(move, figure)
    if is_listed[move] then return end
    is_listed[move], move.figure = true, figure
    if is_carriable(figure) and (move.command or NONE).act ~= "take" or world.is_player(figure) then
      return table.insert(anywhere, move)
    end
    for _, room in ipairs(cells.values(figure, "room")) do
      in_room[room] = in_room[room] or {}
      table.insert(in_room[room], move)
    end
  end
  for _, verb in ipairs(verbs.targeted) do
    if verb.field then add_singles(add, verb) end
    if verb.preposition then add_pairs(add, verb, cells.inside(CARRIED)) end
  end
  for _, figure in ipairs(figures.all) do
    local title = records[figure].title
    add(define("see " .. title, nil, commanding.see, figure), figure)
    if cells.values(figure, "drag")[1] then
      add(define("drag " .. title, { drag = figure }, commanding.drag, figure), figure)
    end
    if world.is_player(figure) and world.players()[2] then
      -- It has no `figure`, since that need not be on show.
      anywhere[#anywhere + 1] =
        define("switch " .. title, { switch = figure }, commanding.switch, figure)
    end
  end
  return true
end

--- Gives up the sample of pairs.
function moves.try_every_pair()
  tries_every_pair, listed_at = true, nil
  for _, move in ipairs(moves.all) do move.is_sample = nil end
end

local function wait(name, short_by)
  clock.advance(agenda.left(cells.KIT.agenda, name) - short_by)
  return true
end

local function add_waits(list, entries)
  for _, entry in ipairs(agenda.awaited(entries)) do
    local name = entry.name
    list[#list + 1] = define("wait " .. name, { wait = name }, wait, name, 0)
    if entry.timer and entry.left > agenda.EVE_MS then
      list[#list + 1] = define("eve " .. name, { wait = name, short_by = agenda.EVE_MS },
        wait, name, agenda.EVE_MS)
    end
  end
end

local function add_answers(list, question, lines)
  if question.prompt then
    list[#list + 1] =
      define("answer " .. question.prompt .. lines, {}, asking.answer, question.prompt)
  end
  for _, option in ipairs(question.options and asking.options(question, lines) or NONE) do
    local command = { option = option.id, words = question.kind == "choose" and option.words }
    list[#list + 1] = define(option.name, command, asking.choose, option)
  end
end

-- A dead end is told once for each move, so what does different things in two places is two moves.
local function add_commands(list, site)
  local function add(...) list[#list + 1] = define(...) end
  local function add_all(more) table.move(more or NONE, 1, #(more or NONE), #list + 1, list) end
  local shown = stage.with_panels(site.panels, panels.shown)
  local closeup = panels.kind(shown[1]) == "closeup" and records[shown[1]].name
  add_all(not closeup and in_room[site.room])
  site.shown = { [site.room] = true }
  for _, room in ipairs(shown) do
    site.shown[records[room].name] = true
    add_all(in_room[records[room].name])
    add("see " .. records[room].title, nil, trace.mark, records[room].title)
  end
  add_all(anywhere)
  if can_act(entities.all.room[closeup or site.room].entity, "look") then
    add("look round " .. (closeup or site.room), { act = "look" }, commanding.look)
  end
  if closeup then add("back from " .. closeup, { back = true }, commanding.back) end
  for _, name in ipairs(closeup and NONE or order.keys(entities.all.region)) do
    if string.match(name, "^(.*)/") == site.room then
      add("walk " .. name, { walk = true }, commanding.walk, entities.all.region[name].entity)
    end
  end
  if site.scenery then add("linger in " .. site.room, { linger = true }, scenery.linger) end
end

--- The moves at a site, which has the value of each of the stage's cells by its name.
function moves.at(site)
  local list = {}
  -- A game ends only when the script that ended it does.
  if site.ending and not site.question then return list end
  if not site.begun then return { by_id.opening } end
  if site.question then
    add_answers(list, site.question.question or NONE, site.question.lines)
  else
    add_commands(list, site)
  end
  add_waits(list, site.agenda)
  return list
end

return moves
