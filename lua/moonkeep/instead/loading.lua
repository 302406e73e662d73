-- Brings a game to the end of a saved journal, by its shortcuts where it can.
local journal = require "moonkeep.instead.journal"
local json = require "moonkeep.base.json"
local moves = require "moonkeep.instead.moves"
local ported = require "moonkeep.ported.journal"
local replays = require "moonkeep.instead.replays"
local shortcuts = require "moonkeep.instead.shortcuts"
local state = require "moonkeep.instead.state"

local loading = {}

-- A row of shortcuts that skips fewer entries is not worth a snapshot.
local SHORTEST_CHAIN = 8

local has_differed = false

-- Whether a shortcut would leave out a plot that the game still needs after the last one.
local function plot_test(steps)
  local last = #steps
  while last > 1 and not shortcuts.skips(steps[last]) do last = last - 1 end
  local needs = last > 1 and shortcuts.needs(steps[last]) or {}
  return function(from, to)
    for _, distance in ipairs(shortcuts.has_plots(steps[to]) and needs or {}) do
      if distance == 0 or from <= last - distance and last - distance <= to then return true end
    end
  end, last
end

-- The shortcuts to take: where each is, by the place of the first entry that it skips. Then the
-- place of the journal's last, and the start and the length of the last unbroken row.
local function plan(steps)
  local furthest, leaves_out_a_plot, very_last = {}, plot_test(steps)
  for at = 2, #steps do
    local step, skips = steps[at], shortcuts.skips(steps[at]) or 0
    if skips > 0 and not leaves_out_a_plot(at - skips, at) then furthest[at - skips] = at end
    if string.find(step, '^{"prefs":') or string.find(step, '^{"restart":') then
      journal.expect_restart(json.decode(step))
    end
  end
  local route, last, chain, at = {}, 0, {}, 2
  while at <= #steps do
    if furthest[at] then
      if at ~= last + 1 then chain = { from = at, length = 0 } end
      route[at], last, chain.length = furthest[at], furthest[at], chain.length + 1
    end
    at = (furthest[at] or at) + 1
  end
  return route, very_last, chain
end

local function run_timer(ms, path, keep_alive)
  local done = 0
  for at = 1, path and #path or 0, 4 do
    journal.run_timer(path[at] - done, keep_alive)
    journal.point(path[at + 1], path[at + 2], path[at + 3])
    done = path[at]
  end
  journal.run_timer(ms - done, keep_alive)
end

local function is_blocked(entry)
  return entry.move and (state.over or not moves.possible(entry.move, true))
end

local function report_change(text)
  if not has_differed then ported.report_change(text .. state.moves) end
  has_differed = true
end

-- False if the game can no longer make the step's move.
local function replay_step(step, following, keep_alive)
  if shortcuts.skips(step) then return true end
  local entry = json.decode(step)
  if is_blocked(entry.turn and json.decode(following or "{}") or entry) then return false end
  if entry.turn then journal.begin_turn(entry.turn) end
  if entry.wait then run_timer(entry.wait, entry.path, keep_alive) end
  if entry.move and not journal.repeat_move(entry) then
    report_change "its text first differs at move "
  end
  return true
end

local function has_usable_shortcuts(steps)
  for _, step in ipairs(steps) do
    if shortcuts.skips(step) then return shortcuts.is_usable(step) end
  end
end

local function replay(steps, moment)
  local route, last, chain = plan(steps)
  if not has_usable_shortcuts(steps) then last = 0 end
  local at = 2
  local function keep_alive() journal.report(at, #steps) end
  while at <= #steps do
    journal.allow_shortcuts(at > last)
    local shortcut = at <= last and route[at]
    if shortcut then journal.end_wait() end
    if shortcut and at == chain.from and last - at > SHORTEST_CHAIN then
      shortcuts.begin_chain(journal.position(), chain.length)
    end
    if shortcut and shortcuts.take(steps[shortcut]) then
      for skipped = at, shortcut do journal.repeat_step(steps[skipped]) end
      at = shortcut + 1
      journal.allow_shortcuts(at > last)
      journal.add_shortcut_if(shortcuts.due())
    elseif shortcut then
      last = 0
    elseif at <= last and shortcuts.skips(steps[at]) then
      -- Later shortcuts count on every entry before them.
      journal.end_wait()
      journal.repeat_step(steps[at])
      at = at + 1
    elseif replay_step(steps[at], steps[at + 1], keep_alive) then
      if at <= last then journal.end_wait() end
      at = at + 1
    else
      has_differed = false
      report_change "it can be followed only as far as move "
      return journal.allow_shortcuts(true)
    end
    keep_alive()
  end
  journal.allow_shortcuts(true)
  run_timer(moment.waited or 0, moment.path, keep_alive)
end

--- Call it once the game has begun. Of a save that was imported, or that an earlier release made,
--- only the first load replays it all.
function loading.load(seed, steps, moment)
  if has_usable_shortcuts(steps) then return replay(steps, moment) end
  local identity = replays.identity(seed, steps, moment)
  local known, retold = replays.recall(identity), { steps[1] }
  if known then return replay(known, {}) end
  journal.copy_to(retold)
  replay(steps, moment)
  if not has_differed and has_usable_shortcuts(retold) then
    journal.end_wait()
    replays.remember(identity, retold)
  end
  journal.copy_to(nil)
end

return loading
