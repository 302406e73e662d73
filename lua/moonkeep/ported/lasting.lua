-- The lasting copy of each file that a game wrote, which outlives every slot and which a new game
-- starts from. The host keeps it, and merges each run's changes into it: kinds/ported/lasting.py.
local bytes = require "moonkeep.ported.bytes"
local host = require "moonkeep.base.host"

local lasting = {}

-- No file is "", and any other is "+" and its bytes.
local function pack(data)
  return data and "+" .. data or ""
end

local function unpack(packed)
  return packed ~= "" and string.sub(packed, 2) or nil
end

--- A list of { name, data, merged }, with no `data` for a file that was removed.
function lasting.all()
  local parts, found = host.ask("lasting_files"), {}
  for at = 1, #parts, 3 do
    local name, data, merged = bytes.from_text(parts[at]), unpack(parts[at + 1]), parts[at + 2]
    found[#found + 1] = { name = name, data = data, merged = merged ~= "" or nil }
  end
  return found
end

-- `foreign` says that the bytes may come from someone else's save.
local function change(question, name, foreign, ...)
  local news = host.ask(question, bytes.to_text(name), foreign and "foreign" or "", ...)
  if news[1] then host.event { kind = news[1], text = news[2] } end
end

function lasting.append(name, text, foreign)
  change("append_to_file", name, foreign, text)
end

--- For a file that the run wrote without a look at what it held. Nil removes it.
function lasting.replace(name, data, foreign)
  change("replace_file", name, foreign, pack(data))
end

--- Makes the change from `base` to `data`, and keeps what other runs have written since `base`.
function lasting.merge(name, base, data, foreign)
  change("merge_file", name, foreign, pack(base), pack(data))
end

return lasting
