-- The player's moves, as the journal keeps them. A link is known by its number and its words,
-- never by the library's command for it, which STEAD2 would run as Lua.
--   { link, label }    { link, label, on, on_label }    { line }    { look }
--   { key, down }      { x, y, px, py, button, down }   { text }    { event }
--   { keys }, a line that is typed key by key           { complete, word }, for a parser's line
-- With no `down`, the key or the button goes down and up.
local encoding = require "moonkeep.instead.encoding"
local engine = require "moonkeep.instead.engine"
local host = require "moonkeep.base.host"
local keyboard = require "moonkeep.instead.keyboard"
local page = require "moonkeep.instead.page"
local state = require "moonkeep.instead.state"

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

--- The move that a line of the text front stands for, and a hint for when it is none.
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
  local types = engine.listens_for "key" or engine.listens_for "text"
  if types and match(lower, "^type .") then return { keys = string.sub(line, 6) } end
  local move, hint = following(line)
  if move or not types or match(line, "^[%d, ]*$") then return move, hint end
  return { keys = line }, hint
end

--- The line of the text front that stands for a move.
function moves.write(move)
  if move.link then return move.link .. (move.on and "," .. move.on or "") end
  if move.key then return "key " .. move.key end
  if move.keys or move.text then return "type " .. (move.keys or move.text) end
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
  return not (move.line or move.complete) or engine.takes_typing()
end

-- Whether the game has made a command of any part of the move, and made use of any.
local heard, used

local function pass_on(...)
  local was_heard, was_used = engine.event(...)
  heard, used = heard or was_heard, used or was_used
end

local function press(key, down)
  for _, way in ipairs(down == nil and { true, false } or { down }) do
    state.keys_down[key] = way or nil
    pass_on("kbd", way, key)
  end
end

local BUTTON_BITS = { 1, 2, 4 }

local function click(move)
  local button, px, py = move.button or 1, move.px, move.py
  -- The text front's numbers stand for a place in the picture too.
  if move.down == nil then px, py = move.x, move.y end
  for _, down in ipairs(move.down == nil and { true, false } or { move.down }) do
    state.pointer = { move.x, move.y, down and BUTTON_BITS[button] or 0 }
    if px then
      pass_on("mouse", down, button, move.x, move.y, px, py)
    else
      pass_on("mouse", down, button, move.x, move.y)
    end
  end
end

local function type_keys(line)
  for character, key, shifted in keyboard.strokes(line) do
    if shifted then press("left shift", true) end
    press(key, true)
    if engine.listens_for "text" then pass_on("text", encoding.encode(character)) end
    press(key, false)
    if shifted then press("left shift", false) end
  end
  press "return"
end

--- Makes a possible move. Returns whether the game made a command of it, as it does not of most
--- keys, and whether it made use of that.
function moves.play(move)
  heard, used = false, false
  if move.x then
    click(move)
  elseif move.key then
    press(move.key, move.down)
  elseif move.keys then
    type_keys(move.keys)
  elseif move.text or move.event then
    pass_on(move.text and "text" or "event", encoding.encode(move.text or move.event))
  elseif move.complete then
    local word = type(move.word) == "string" and encoding.encode(move.word) or move.word
    engine.complete(encoding.encode(move.complete), word)
  elseif move.line then
    engine.type(encoding.encode(move.line))
    return true, true
  else
    engine.command(move.link and command_of(move, true) or "look")
    return true, true
  end
  return heard, used
end

return moves
