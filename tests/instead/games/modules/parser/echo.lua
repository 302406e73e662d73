-- Meets the host as INSTEAD's parser does: it keeps all that it has said, and repeats the command.
-- luacheck: ignore 113
local parser = stead.obj { nam = "@metaparser", { inp = "", text = "", prompt = "> " } }
local heard = 0

stead.mod_cmd(function(command)
  if command[1] ~= "@mp_key" then return end
  heard = heard + 1
  if parser.inp == "save" then instead.menu "save" end
  local echo = iface:bold(parser.prompt .. parser.inp)
  parser.text = parser.text .. echo .. "^" .. heard .. ": " .. parser.inp .. "? {@help|Help}^"
  stead.abort()
  return parser.text, true
end)

stead.obj { nam = "@help", act = "Type anything." }
