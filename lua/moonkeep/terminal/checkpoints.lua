-- What `require "moonkeep"` gives a terminal game, so that it is saved as rows.
-- A load runs the game's opening again, and at its first checkpoint the saved rows take over.
-- So only that call is a checkpoint. What is played in any other loop stays in the journal.
local bytes = require "moonkeep.ported.bytes"
local changes = require "moonkeep.terminal.changes"
local entities = require "moonkeep.persist.entities"
local flush = require "moonkeep.persist.flush"
local handles = require "moonkeep.ported.handles"
local journal = require "moonkeep.terminal.journal"
local marks = require "moonkeep.terminal.marks"
local screen = require "moonkeep.terminal.screen"

local MAX_LEVELS = 200

entities.on_persist(function(record)
  marks.take_templates()
  record.written = true
  if not journal.seeking_checkpoint() then flush() end
end)

-- The files that the opening left open, such as a log: { stream, at } by label, as it left them.
local left_open

local function note_open_files()
  left_open = {}
  for label, stream in next, handles.on_files() do
    left_open[bytes.to_text(label)] = { stream = stream, at = stream.at }
  end
end

-- Nil if play has moved none.
local function moved_positions()
  local positions = {}
  for label, file in next, left_open do
    if file.stream.at ~= file.at then positions[label] = file.stream.at end
  end
  return next(positions) and positions
end

local function restore_positions(positions)
  for label, file in next, left_open do file.stream.at = positions[label] or file.at end
end

-- The game's calls that lead here. Two loops may share a function that calls `checkpoint`.
local function call_stack()
  local places = {}
  for level = 2, MAX_LEVELS do
    local info = debug.getinfo(level, "Sl")
    if not info then break end
    if info.currentline > 0 then places[#places + 1] = info.source .. ":" .. info.currentline end
  end
  return table.concat(places, " ")
end

local main_loop

--- Takes the game's globals, a copy of them from before it ran, its keyboard stream, and
--- whether `check` is playing. Returns the module.
return function(env, given_globals, keyboard, is_checked)
  marks.start(given_globals)
  local moonkeep = { persistable = marks.persistable, register_class = marks.register_class }

  --- Says that the marked tables hold all that a save needs. Call it at the top of the main loop.
  function moonkeep.checkpoint()
    local loop = call_stack()
    main_loop = main_loop or loop
    if loop ~= main_loop then return end
    marks.end_opening()
    if not left_open then note_open_files() end
    if journal.seeking_checkpoint() then
      local saved = journal.reach_checkpoint()
      keyboard.text, keyboard.at = bytes.from_text(saved.unread), 0
      screen.restore(saved.screen)
      restore_positions(saved.positions or {})
      marks.load()
      if is_checked then marks.report_leftovers() end
    end
    flush()
    changes.at_checkpoint()
    local unread = bytes.to_text(string.sub(keyboard.text, keyboard.at + 1))
    journal.rest { unread = unread, screen = screen.save(), positions = moved_positions() }
  end

  for name, value in next, moonkeep do
    if rawget(env, name) == nil then rawset(env, name, value) end
  end
  return moonkeep
end
