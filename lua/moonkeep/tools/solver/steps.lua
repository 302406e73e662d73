-- Tells each move of a path as a step that a real game can follow, and that the chart can draw.
local cells = require "moonkeep.tools.solver.cells"
local figures = require "moonkeep.tools.solver.figures"
local json = require "moonkeep.base.json"
local relations = require "moonkeep.tools.solver.relations"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local world = require "moonkeep.kit.world"

local records, NONE = tracking.records, {}

--- A figure as the follower finds it. A spawn has another number in a real game.
local function reference(figure)
  local record, origin = records[figure], figures.origins[figure]
  if not origin then return { kind = record.kind, name = record.name } end
  return { template = record.spawned.name, place = origin.place, slot = origin.slot }
end

local function short_name(figure)
  return records[figure].short_name or records[figure].default_label or records[figure].name
end

--- What a real game must hold in a cell, if that can be said.
local function expectation(cell, value)
  if cell.t == cells.CARRIED then
    return { thing = reference(cell.key), carrier = value and records[value].name }
  end
  local record, keys = cells.path(cell.t, cell.key)
  local is_text = type(value) ~= "string" or utf8.len(value) and not timers.is_handle(value)
  if record and record.kind ~= "engine" and types.SCALAR[type(value)] and is_text
    and not cell.is_cut then
    return { of = reference(record.entity), keys = keys, value = value }
  end
end

local function in_words(cell, old, new)
  if cell.t == cells.CARRIED then
    local by = world.players()[2]
    return records[cell.key].title .. (new and " is carried" or " is no longer carried")
      .. (by and " by " .. records[new or old].name or "")
  end
  if cell.key == "removed" and figures.origins[cell.t] and not new then
    return records[cell.t].title .. " is spawned"
  end
  if records[new] then return cells.name(cell) .. " = " .. records[new].title end
  if not types.SCALAR[type(new)] then
    return cells.name(cell) .. (old == nil and " is set" or " changes")
  end
  return cells.name(cell) .. " = " .. (new == nil and "nil" or json.encode(new))
end

local function agenda_names(site)
  local names = {}
  for index, entry in ipairs(site.agenda or NONE) do names[index] = entry.name end
  table.sort(names)
  return table.concat(names, "\n")
end

--- The earlier steps but for which this one could not be made.
local function needs_of(round, it, before, writers)
  local needs, move = json.list(), it.link.edge.move
  for _, level in ipairs(move.levels) do
    local cell, written = round.levels[level], writers[level]
    if written and cell.t ~= cells.PLACES then
      local now = before[level]
      before[level] = written.old
      local is_needed = true
      for _, rule in ipairs(it.link.rules) do
        is_needed = is_needed and not relations.apply(rule, before)
      end
      before[level] = now
      local first = cell.step and not cell.is_code and 1 or #written
      if is_needed then table.move(written, first, #written, #needs + 1, needs) end
    end
  end
  needs[#needs + 1] = (move.command or NONE).wait and writers.agenda or nil
  return needs
end

--- A path's steps, which have the fields of Step in solve/requests.py.
return function(round, path)
  if not path then return nil end
  local steps, writers = json.list(), {}
  for index, it in ipairs(path) do
    local edge, source, target = it.link.edge, it.link.source, it.link.target
    local before, after = it.before, it.after
    local step = {
      move = edge.move.id, command = { text = edge.text, point = edge.point }, has_dice =
        edge.has_dice,
      room = source.room, leads_to = target and target.room, asks =
        target and target.question ~= nil,
      ending = target and target.ending, fails = not target, expects = json.list(),
      needs = needs_of(round, it, before, writers), changes = json.list(), gains = json.list(),
    }
    for field, value in next, edge.move.command or NONE do
      step.command[field] = records[value] and reference(value) or value
    end
    local function value_of(cell) return cell.level and cell.values[after[cell.level]] end
    for level, cell in ipairs(round.levels) do
      local old, new = cell.values[before[level]], cell.values[after[level]]
      local is_deed = before[level] ~= after[level] and cell.t ~= cells.PLACES
        and cell.t ~= cells.AWAY
      if target and (is_deed or edge.has_dice and edge.move.written[cell])
        and cells.is_at_home(cell.t, value_of) then
        step.expects[#step.expects + 1] = expectation(cell, new)
      end
      if cell.t == cells.PLACES and old ~= new and step.command.linger then
        for _, key in ipairs { "x", "y" } do
          table.insert(step.expects, { of = reference(cell.key), keys = { key }, value = new[key] })
        end
      elseif is_deed then
        writers[level] = writers[level] or {}
        writers[level].old = before[level]
        table.insert(writers[level], index - 1)
        step.is_deed = true
        step.changes[#step.changes + 1] = cell.t ~= cells.KIT and in_words(cell, old, new) or nil
        step.gains[#step.gains + 1] =
          cell.t == cells.CARRIED and new and short_name(cell.key) or nil
      end
    end
    if target and agenda_names(source) ~= agenda_names(target) then
      writers.agenda, step.is_deed = index - 1, true
    end
    table.sort(step.changes)
    steps[index] = step
  end
  return steps
end
