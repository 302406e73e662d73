-- What `require "moonkeep"` gives a terminal game, so that it is saved as rows.
-- A load runs the game's opening again, and at its first checkpoint the saved rows take over.
local bytes = require "moonkeep.terminal.bytes"
local flush = require "moonkeep.persist.flush"
local entities = require "moonkeep.persist.entities"
local journal = require "moonkeep.terminal.journal"
local marks = require "moonkeep.terminal.marks"
local screen = require "moonkeep.terminal.screen"
local writer = require "moonkeep.persist.writer"

function entities.persist(record)
  marks.take_templates()
  record.written = true
  if not journal.seeking_checkpoint() then flush() end
end

--- Takes the game's globals, a copy of them from before it ran, and its keyboard stream.
--- Returns the module.
return function(env, given_globals, keyboard)
  marks.given_globals = given_globals
  local moonkeep = { persistable = marks.persistable, register_class = writer.register_class }

  --- Says that the marked tables hold all that a save needs. Call it at the top of the main loop.
  function moonkeep.checkpoint()
    marks.end_opening()
    if journal.seeking_checkpoint() then
      local saved = journal.reach_checkpoint()
      keyboard.text, keyboard.at = bytes.from_text(saved.unread), 0
      screen.restore(saved.screen)
      marks.load()
    end
    flush()
    local unread = bytes.to_text(string.sub(keyboard.text, keyboard.at + 1))
    journal.rest { unread = unread, screen = screen.save() }
  end

  for name, value in next, moonkeep do
    if rawget(env, name) == nil then rawset(env, name, value) end
  end
  return moonkeep
end
