-- Between UTF-8 and the codepage of a game that has another.
local host = require "moonkeep.base.host"

local encoding = {}

local recodes = false

function encoding.configure(config)
  recodes = config.recodes
end

local function converted(direction, text)
  if not recodes or not string.find(text, "[\128-\255]") then return text end
  return host.ask(direction, text)[1]
end

function encoding.decode(text)
  return converted("decode", text)
end

function encoding.encode(text)
  return converted("encode", text)
end

function encoding.file_name(name)
  return (string.gsub(encoding.decode(name), "\\", "/"))
end

return encoding
