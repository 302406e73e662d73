-- The parser of STEAD3 games, metaparser. Each front edits the line, and hands it over whole.
local encoding = require "moonkeep.instead.encoding"

local parser = {}

local find, sub = string.find, string.sub

local WORDS_OFFERED = 200

--- Parts an answer from the command that the parser repeats at its start.
function parser.split_echo(mp, text, typed)
  local _, stop = find(text, (mp.prompt or "") .. typed .. "</b>", 1, true)
  if not (mp.prompt and stop) or find(sub(text, 1, stop), "\n") then return text end
  return sub(text, stop + 1), sub(text, 1, stop)
end

--- Calls `command`, and returns whether the parser cleared its window, then the call's results.
function parser.watch(mp, command)
  local own, cleared = rawget(mp, "clear"), false
  local clear = mp.clear
  -- The parser repeats all that it has said, unless it forgets.
  rawset(mp, "text", "")
  rawset(mp, "clear", clear and function(...)
    cleared = true
    return clear(...)
  end)
  local text, status = command()
  rawset(mp, "clear", own)
  return cleared, text, status
end

function parser.set_line(mp, line)
  -- The parser would complete the next line at once, which costs more than the command.
  rawset(mp, "autocompl", false)
  rawset(mp, "autohelp", false)
  rawset(mp, "inp", line)
end

--- What the parser's help says under the line, given its whole inventory.
function parser.help(inventory)
  return string.match(inventory, "\n(.*)") or ""
end

-- The parser narrows its words as each is typed, and keeps what it has learnt on the way.
local function retype(mp, line)
  mp:compl_reset()
  mp.inp = ""
  mp:compl ""
  for after in string.gmatch(line, " ()") do
    mp.inp = sub(line, 1, after - 1)
    mp:compl(mp.inp)
  end
  mp.inp = line
end

--- `line`, completed with `word`, or as far as is sure if `word` is true, and the words that could
--- come next: { line, words }.
function parser.complete(mp, line, word)
  if type(mp.docompl) ~= "function" then return { line = encoding.decode(line), words = {} } end
  retype(mp, line)
  if word then retype(mp, mp:docompl(line, word ~= true and word or nil)) end
  mp:compl_fill(mp:compl(mp.inp))
  local completion, seen = { line = encoding.decode(mp.inp), words = {} }, {}
  for _, offer in ipairs(mp.completions) do
    if not seen[offer.word] and #completion.words < WORDS_OFFERED then
      completion.words[#completion.words + 1], seen[offer.word] = encoding.decode(offer.word), true
    end
  end
  mp.inp = ""
  mp:compl_reset()
  return completion
end

return parser
