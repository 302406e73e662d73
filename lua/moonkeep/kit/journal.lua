-- The journal of a kit game: which script was started or woken, in what order, with what value.
local host = require "moonkeep.base.host"
local reader = require "moonkeep.persist.reader"
local writer = require "moonkeep.persist.writer"

local journal = {}

local pending, position = {}, 1

function journal.write(step)
  host.step(writer.encode(step))
end

--- Takes the step that answers this question. An edited script may ask others, or in a new order.
local function take_answer(what, subject)
  for index = position, #pending do
    local step = pending[index]
    if not step.learned then return nil end
    if step.learned == what and (step.of == nil or step.of == subject) then
      table.move(pending, position, index - 1, position + 1)
      position = position + 1
      return step
    end
  end
end

--- A value from outside the game, such as the profile's for the key `subject`. A replay gives the
--- one that was learnt then.
function journal.learn(what, value, subject)
  local step = take_answer(what, subject)
  if step then value = step.value end
  journal.write { learned = what, of = subject, value = value }
  return value
end

--- Calls `apply` with each step. A value that an edited script no longer asks for is passed over.
function journal.replay(entries, apply)
  for index, entry in ipairs(entries) do pending[index] = reader.decode(entry) end
  while pending[position] do
    local step = pending[position]
    position = position + 1
    if not step.learned then apply(step) end
    if position % 500 == 0 then host.progress(position, #pending) end
  end
  pending, position = {}, 1
end

return journal
