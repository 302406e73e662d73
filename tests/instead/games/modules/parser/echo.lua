-- Meets the host as INSTEAD's parser does: it keeps all that it has said, and repeats the command.
-- luacheck: ignore 113
local parser = stead.obj { nam = "@metaparser", { inp = "", text = "", prompt = "> " } }
parser.completions = {}
local heard = 0

stead.mod_cmd(function(command)
  if command[1] ~= "@mp_key" then return end
  heard = heard + 1
  if parser.inp == "save" then instead.menu "save" end
  local echo = iface:bold(parser.prompt .. parser.inp)
  parser.text = parser.text .. echo .. "^" .. heard .. ": " .. parser.inp .. "? {@help|Help}^"
  stead.abort()
  game:lastdisp(parser.text)
  return parser.text, true
end)

stead.obj { nam = "@help", act = "Type anything." }

local WORDS = { "open", "opera", "wait" }

function parser.compl(_, line)
  local found, begun = {}, line:match "%S*$"
  for _, word in ipairs(WORDS) do
    if word:sub(1, #begun) == begun then found[#found + 1] = { word = word } end
  end
  return found
end

function parser:docompl(line, word)
  local found = self:compl(line)
  word = word or #found == 1 and found[1].word
  return word and line:gsub("%S*$", word .. " ", 1) or line
end

function parser:compl_fill(found) self.completions = found end
function parser:compl_reset() self.completions = {} end
