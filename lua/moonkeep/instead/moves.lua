-- The player's moves, as the journal keeps them. A link is known by its number and its words,
-- never by the library's command for it, which STEAD2 would run as Lua.
--   { link, label }    { link, label, on, on_label }    { line }    { look }
--   { key, down }      { x, y }
local engine = require "moonkeep.instead.engine"
local host = require "moonkeep.base.host"
local page = require "moonkeep.instead.page"

local moves = {}

local match = string.match

local HOW_TO_PLAY = "Type a link's number to follow it, A,B to use A on B, or look."

-- Nobody would type the library's no-break spaces, or the dash that leads a dialogue's phrase.
local function folded(text)
  text = string.gsub(text, "\194\160", " ")
  return host.ask("fold", match(text, "^— (.+)") or match(text, "^%-%-? (.+)") or text)[1]
end

local function number_of(words)
  local links, number = page.links(), tonumber(match(words, "^%d+$") or "")
  if number then return links[number] and number end
  words = folded(words)
  for index, link in ipairs(links) do
    if folded(link.label) == words then return index end
  end
end

local function no_such_link(words)
  if not match(words, "^%d+$") then return nil, HOW_TO_PLAY end
  return nil, "There is no link " .. words .. " here. " .. HOW_TO_PLAY
end

local function following(words)
  local links, number = page.links(), number_of(words)
  if number then return { link = number, label = links[number].label } end
  local first, second = match(words, "^([^,]-) ?, ?([^,]*)$")
  if not first then return no_such_link(words) end
  local link, on = number_of(first), number_of(second)
  if not (link and on) then return no_such_link(link and second or first) end
  local item, target = links[link], links[on]
  if item.kind ~= "item" then return nil, '"' .. item.label .. '" is not something you carry.' end
  if not target.name then return nil, 'Nothing can be used on "' .. target.label .. '".' end
  return { link = link, label = item.label, on = on, on_label = target.label }
end

--- The move that a line of the text front stands for. Otherwise nil, and perhaps a hint.
function moves.read(line)
  line = match(string.gsub(line, "[%z\1- ]+", " "), "^ ?(.-) ?$")
  if engine.takes_typing() then
    -- A dialogue's phrases have the parser's own numbers.
    local may_be_link = match(line, "^%d+$") and not engine.in_dialogue()
    return may_be_link and following(line) or { line = line }
  end
  local lower = string.lower(line)
  if line == "" then return nil end
  if lower == "look" then return { look = true } end
  local key, x, y = match(lower, "^key (.+)"), match(lower, "^click (%d%d?%d?%d?) (%d%d?%d?%d?)$")
  if key and engine.listens_for "key" then return { key = key } end
  if x and engine.listens_for "click" then return { x = tonumber(x), y = tonumber(y) } end
  return following(line)
end

--- The line of the text front that stands for a move.
function moves.write(move)
  if move.link then return move.link .. (move.on and "," .. move.on or "") end
  if move.key then return "key " .. move.key end
  return move.x and "click " .. move.x .. " " .. move.y or move.line or "look"
end

-- A timer or an edit of the game may have moved a link, and an edit may have reworded it.
local function find_link(number, label, reworded)
  local links = page.links()
  if links[number] and links[number].label == label then return links[number] end
  for _, link in ipairs(links) do
    if link.label == label then return link end
  end
  return reworded and links[number] or nil
end

local function command_of(move, reworded)
  local link = find_link(move.link, move.label, reworded)
  local target = move.on and find_link(move.on, move.on_label, reworded)
  if not move.on or target == link then return link and link.command end
  if not (link and link.kind == "item" and target and target.name) then return nil end
  return link.command .. "," .. target.name
end

--- Whether the game can take a move now. With `reworded`, a link's number alone will do.
function moves.possible(move, reworded)
  if move.link then return command_of(move, reworded) ~= nil end
  return not move.line or engine.takes_typing()
end

local function both_ways(kind, ...)
  local on_press = engine.event(kind, true, ...)
  return engine.event(kind, false, ...) or on_press
end

--- Makes a possible move. False if the game made nothing of it, as of most keys.
function moves.play(move)
  if move.x then return both_ways("mouse", 1, move.x, move.y, move.x, move.y) end
  if move.key and move.down == nil then return both_ways("kbd", move.key) end
  if move.key then return engine.event("kbd", move.down, move.key) end
  if move.line then
    engine.type(page.encoded(move.line))
  else
    engine.command(move.link and command_of(move, true) or "look")
  end
  return true
end

return moves
