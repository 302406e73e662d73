-- The usual way to save: the whole state, encoded at once.
-- lua5.4 peers.lua LIBRARY STATE.json OUT.json; for each line of input it encodes and writes the
-- state ("save") or reads and decodes it ("load"), then answers. The caller times it and syncs.
local library, source, target = require(arg[1]), arg[2], arg[3]

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return library.decode(file:read "a")
end

local state = read(source)
for order in io.lines() do
  if order == "save" then
    local file <close> = assert(io.open(target, "wb"))
    assert(file:write(library.encode(state)))
  elseif order == "load" then
    assert(read(target))
  else
    collectgarbage()
  end
  print(order)
  io.stdout:flush()
end
