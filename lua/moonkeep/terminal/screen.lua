-- A terminal game's output: events for the front, or in a replay only the last screenful.
local bytes = require "moonkeep.ported.bytes"
local clock = require "moonkeep.ported.clock"
local host = require "moonkeep.base.host"
local journal = require "moonkeep.terminal.journal"
local ported = require "moonkeep.ported.journal"

local screen = {}

local SCREENFUL = 1600
local MAX_TURN_BYTES = 4 * 2 ^ 20
-- The player cannot save during a pause.
local LONGEST_PAUSE = 10

local pieces, stream, turn_bytes = {}, nil, 0
local warned = false

-- The last screenful, as { kind, bytes } for each piece of "output" and line of "input".
local recent, recent_size = {}, 0

local function scroll(kind, data)
  if #data > SCREENFUL then
    data = string.sub(data, -SCREENFUL)
    data = string.match(data, "\n(.+)") or data
  end
  recent[#recent + 1], recent_size = { kind, data }, recent_size + #data + 1
  while recent_size - #recent[1][2] > SCREENFUL do
    recent_size = recent_size - #table.remove(recent, 1)[2] - 1
  end
end

local function show(kind, data, again, speaker)
  local answer = host.ask("decode", data)
  host.event { kind = kind, text = answer[1], again = again, speaker = speaker }
  if answer[2] and kind == "output" and not (warned or again) then
    warned = true
    host.event { kind = "notice", text = answer[2] }
  end
end

function screen.flush()
  if not pieces[1] then return end
  local text = table.concat(pieces)
  pieces = {}
  journal.note_output(text)
  scroll("output", text)
  if not ported.replaying then show("output", text, false, stream) end
end

function screen.pause(seconds)
  if ported.replaying then return end
  screen.flush()
  host.event { kind = "pause", text = string.format("%g", math.min(seconds, LONGEST_PAUSE)) }
end

local function add(text, to)
  local waited = clock.busy_wait()
  if waited then screen.pause(waited) end
  if text == "" then return end
  if to ~= stream then screen.flush() end
  stream, turn_bytes = to, turn_bytes + #text
  if turn_bytes > MAX_TURN_BYTES then
    host.abort("The game wrote over 4 MB without asking for input, so it was stopped.")
  end
  pieces[#pieces + 1] = text
end

function screen.write(text)
  add(text, nil)
end

--- Writes to io.stderr.
function screen.complain(text)
  add(text, "stderr")
end

--- Shows what `warn` was given. No save's checksum has ever counted that.
function screen.warn(text)
  screen.flush()
  if not ported.replaying then show("output", text, false, "stderr") end
end

--- Shows a line that the game was given.
function screen.echo(line)
  turn_bytes = 0
  clock.busy_wait()
  scroll("input", line)
  if not ported.replaying then show("input", line, false) end
end

--- Whether the game has neither written nor read.
function screen.is_blank()
  return not (pieces[1] or recent[1])
end

--- Shows where a replay has got to.
function screen.show_again()
  for _, piece in ipairs(recent) do show(piece[1], piece[2], true) end
end

--- The last screenful, fit for JSON.
function screen.save()
  screen.flush()
  local saved = {}
  for index, piece in ipairs(recent) do saved[index] = { piece[1], bytes.to_text(piece[2]) } end
  return saved
end

--- Puts a saved screenful in place of all that has been written.
function screen.restore(saved)
  pieces, recent, recent_size = {}, {}, 0
  for _, piece in ipairs(saved) do
    scroll(piece[1] == "input" and "input" or "output", bytes.from_text(piece[2]))
  end
end

return screen
