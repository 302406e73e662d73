-- What `require "moonkeep"` gives a terminal game, so that it is saved as rows.
-- A load runs the game's opening again, and at its first checkpoint the saved rows take over.
local bytes = require "moonkeep.ported.bytes"
local entities = require "moonkeep.persist.entities"
local flush = require "moonkeep.persist.flush"
local handles = require "moonkeep.ported.handles"
local journal = require "moonkeep.ported.journal"
local marks = require "moonkeep.terminal.marks"
local screen = require "moonkeep.terminal.screen"
local writer = require "moonkeep.persist.writer"

function entities.persist(record)
  marks.take_templates()
  record.written = true
  if not journal.seeking_checkpoint() then flush() end
end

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

--- Takes the game's globals, a copy of them from before it ran, and its keyboard stream.
--- Returns the module.
return function(env, given_globals, keyboard)
  marks.given_globals = given_globals
  local moonkeep = { persistable = marks.persistable, register_class = writer.register_class }

  --- Says that the marked tables hold all that a save needs. Call it at the top of the main loop.
  function moonkeep.checkpoint()
    marks.end_opening()
    if not left_open then note_open_files() end
    if journal.seeking_checkpoint() then
      local saved = journal.reach_checkpoint()
      keyboard.text, keyboard.at = bytes.from_text(saved.unread), 0
      screen.restore(saved.screen)
      restore_positions(saved.positions or {})
      marks.load()
    end
    flush()
    local unread = bytes.to_text(string.sub(keyboard.text, keyboard.at + 1))
    journal.rest { unread = unread, screen = screen.save(), positions = moved_positions() }
  end

  for name, value in next, moonkeep do
    if rawget(env, name) == nil then rawset(env, name, value) end
  end
  return moonkeep
end
