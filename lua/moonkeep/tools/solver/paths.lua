-- Finds the moves that lead to a state, and tells each as a step that a real game can follow.
local cells = require "moonkeep.tools.solver.cells"
local figures = require "moonkeep.tools.solver.figures"
local json = require "moonkeep.base.json"
local search = require "moonkeep.tools.solver.search"
local sets = require "moonkeep.tools.solver.sets"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local world = require "moonkeep.kit.world"

local paths = {}

local records, NONE = tracking.records, {}

-- The work that may go into proving paths shortest.
local MOST_STEPS = 800000

--- Searches a round's links again breadth first, so that its histories give the shortest paths.
--- Returns whether that was cheap enough to finish.
function paths.shorten(round)
  local histories = { [round.root] = { round.root.history[1] } }
  local limit, layer, time = sets.steps() + MOST_STEPS, { { round.root, sets.FIRST } }, 0
  while layer[1] do
    local following = {}
    for _, it in ipairs(layer) do
      for _, link in ipairs(it[1].links) do
        local target = link.target
        local history = target and (histories[target] or {})
        local known = target and (history[#history] or NONE).set
        local news = target and sets.difference(sets.image(it[2], link.edge.relation), known)
        if news then
          time, histories[target] = time + 1, history
          history[#history + 1] = { set = sets.union(known, news), link = link, from = it[2], time =
            time }
          if not following[target] then
            following[target] = { target }
            following[#following + 1] = following[target]
          end
          following[target][2] = sets.union(following[target][2], news)
        end
      end
      if sets.steps() > limit then return false end
    end
    layer = following
  end
  for site, history in next, histories do site.history = history end
  return true
end

--- The first entry of a history that has any of these states.
local function first_with(history, states)
  local low, high = 1, #history
  while low < high do
    local middle = (low + high) // 2
    if sets.intersection(history[middle].set, states) then high = middle else low = middle + 1 end
  end
  return history[low]
end

local function one_of(set)
  return sets.only(sets.pick(set))
end

local function traced_back(goals)
  local best, entry
  for _, goal in ipairs(goals) do
    local first = first_with(goal.site.history, goal.states)
    if not entry or first.time < entry.time then best, entry = goal, first end
  end
  local last, path = one_of(sets.intersection(entry.set, best.states)), {}
  local state = last
  while entry.link do
    local before = one_of(sets.preimage(entry.from, entry.link.edge.relation, state))
    table.insert(path, 1, { link = entry.link, before = before, after = state })
    state, entry = before, first_with(entry.link.source.history, before)
  end
  return path, best, last
end

local function traced_forward(round, goals, trail)
  local region, path, site, state = {}, {}, round.root, sets.FIRST
  for _, goal in ipairs(goals) do region[goal.site] = sets.union(region[goal.site], goal.states) end
  trail = trail or select(2, search.back(round, region, true))
  if not trail[site] then return nil end
  local entry = trail[site][1]
  while entry.link do
    local after = one_of(sets.intersection(sets.image(state, entry.link.edge.relation), entry.to))
    path[#path + 1] = { link = entry.link, before = state, after = after }
    site, state = entry.link.target, after
    entry = first_with(trail[site], state)
  end
  for _, goal in ipairs(goals) do
    if goal.site == site and sets.intersection(goal.states, state) then return path, goal, state end
  end
end

--- A way to one of some goals, as a list of { link, before, after }; or nil if play reaches none.
--- A goal has a `site` and `states`. It may have a `link` to take from there, into `region`.
--- A loose round follows a `trail` of `search.back`, which may be given.
function paths.to(round, goals, region, trail)
  if not goals[1] then return nil end
  local path, goal, state
  if round.is_loose then path, goal, state = traced_forward(round, goals, trail) else
    path, goal, state = traced_back(goals)
  end
  if path and goal.link then
    local after = sets.image(state, goal.link.edge.relation)
    after = region and sets.intersection(after, region[goal.link.target]) or after
    path[#path + 1] = { link = goal.link, before = state, after = one_of(after) }
  end
  return path
end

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
      local is_needed = not sets.image(sets.only(before), it.link.edge.relation)
      before[level] = now
      local first = cell.step and not cell.is_code and 1 or #written
      if is_needed then table.move(written, first, #written, #needs + 1, needs) end
    end
  end
  needs[#needs + 1] = (move.command or NONE).wait and writers.agenda or nil
  return needs
end

--- A path's steps, which have the fields of Step in solve/requests.py.
function paths.steps(round, path)
  if not path then return nil end
  local steps, writers = json.list(), {}
  for index, it in ipairs(path) do
    local edge, source, target = it.link.edge, it.link.source, it.link.target
    local before, after = sets.pick(it.before), sets.pick(it.after)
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
    for level, cell in ipairs(round.levels) do
      local old, new = cell.values[before[level] or 0], cell.values[after[level] or 0]
      local is_deed = before[level] ~= after[level] and cell.t ~= cells.PLACES
        and cell.t ~= cells.AWAY
      if target and (is_deed or edge.has_dice and edge.move.written[cell]) then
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

return paths
