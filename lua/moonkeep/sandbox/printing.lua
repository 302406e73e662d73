-- `tostring` and `string.format` with made-up addresses, because real ones differ in a replay.
local arguments = require "moonkeep.sandbox.arguments"
local tracking = require "moonkeep.base.tracking"

local printing = {}

local find, format, gsub, tostring, type = string.find, string.format, string.gsub, tostring, type
local unpack = table.unpack or unpack

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true, userdata = true }

local addresses, base = tracking.addresses, 0

--- How many addresses have been given out.
printing.count = 0

--- Makes the addresses differ from seed to seed.
function printing.scramble(seed)
  base = seed % 65536 * 4096
end

--- Goes on from an earlier `printing.count`.
function printing.restore(count)
  printing.count = count
end

--- An address that follows from a text alone, and that no count reaches.
function printing.address_of_name(name)
  local high, low = 0, 0
  for index = 1, #name do
    local byte = string.byte(name, index)
    high, low = (high * 65599 + byte) % 16777213, (low * 257 + byte) % 1048573
  end
  return format("0x7%06x%05x", high, low)
end

local function addresser() end

--- Takes a function that gives an object's address, or nil to have it counted.
function printing.set_addresser(fn)
  addresser = fn
end

function printing.address(object)
  local address = addresser(object)
  if address then return address end
  if not addresses[object] then
    printing.count = printing.count + 1
    addresses[object] = format("0x55d0%08x", base + printing.count * 64)
  end
  return addresses[object]
end

function printing.tostring(value)
  if not HAS_ADDRESS[type(value)] then return tostring(value) end
  local metatable = debug.getmetatable(value)
  if metatable and rawget(metatable, "__tostring") then return tostring(value) end
  return (gsub(tostring(value), "%w+$", printing.address(value)))
end

local function without_addresses(template, values)
  local position = 0
  return (gsub(template, "%%([-+ #%d.]*)(.)", function(flags, letter)
    if letter == "%" then return nil end
    position = position + 1
    local value = values[position]
    if letter == "s" and HAS_ADDRESS[type(value)] then
      values[position] = printing.tostring(value)
    end
    if letter ~= "p" then return nil end
    local collectable = HAS_ADDRESS[type(value)] or type(value) == "string"
    values[position] = collectable and printing.address(value) or "(null)"
    return "%" .. flags .. "s"
  end))
end

--- Lua 5.4's `string.format`. That of 5.1 shows no addresses.
function printing.format(template, ...)
  local values, count = { ... }, select("#", ...)
  local shows_address = type(template) == "string" and find(template, "%%[-%d]*p")
  for at = 1, count do shows_address = shows_address or HAS_ADDRESS[type(values[at])] end
  if shows_address then template = without_addresses(template, values) end
  return arguments.delegate("format", format, template, unpack(values, 1, count))
end

return printing
