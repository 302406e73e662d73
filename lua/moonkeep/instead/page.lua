-- What there is to see: the window's view, the text front's words, and the links of both.
local engine = require "moonkeep.instead.engine"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local markup = require "moonkeep.instead.markup"
local order = require "moonkeep.base.order"
local state = require "moonkeep.instead.state"

local page = {}

local find, gsub, match = string.find, string.gsub, string.match

-- Whether the game's text is in another encoding than UTF-8.
local recodes = false

function page.configure(config)
  recodes = config.recodes
end

local function converted(direction, text)
  if not recodes or not find(text, "[\128-\255]") then return text end
  return host.ask(direction, text)[1]
end

local function decoded(text)
  return converted("decode", text)
end

--- Text in the game's own encoding.
function page.encoded(text)
  return converted("encode", text)
end

function page.file_name(name)
  return (gsub(decoded(name), "\\", "/"))
end

-- A link's `command` follows it. Its `name` stands on either side of a "use".
local function new_link(target, label, carried)
  target = page.encoded(target)
  local verb, name = match(target, "^([%l/]+) (.*)")
  if verb == "go" then return { label = label, kind = "way", command = target } end
  if verb == "act" then
    return { label = label, kind = "menu", command = (carried and "use " or "act ") .. name }
  elseif verb == "obj/act" then
    return { label = label, kind = "object", command = "act " .. name, name = name }
  elseif verb == "use" or carried then
    name = verb == "use" and name or target
    return { label = label, kind = "item", command = "use " .. name, name = name }
  end
  return { label = label, kind = "object", command = target, name = target }
end

local function one_a_line(ways)
  return (gsub(gsub(ways, "</?c>", ""), " | ", "\n"))
end

local parsed = {}

-- Only the newest passage has links that lead anywhere.
local function read()
  local newest = state.passages[#state.passages]
  local text, ways, inventory = newest and newest.text or "", state.ways, state.inventory
  local source = table.concat({ state.title, text, ways, inventory }, "\0")
  if parsed.source == source then return parsed end
  local links = {}
  local function linked(tagged, carried)
    return markup.read(decoded(tagged), function(target, label)
      links[#links + 1] = new_link(target, label, carried)
      return #links
    end)
  end
  parsed = { source = source, links = links, text = linked(text) }
  parsed.ways = linked(one_a_line(ways))
  parsed.inventory = linked(inventory, true)
  return parsed
end

--- Each { label, kind, command, name }, in the order of their numbers.
function page.links()
  return read().links
end

local titles = {}

function page.title()
  if not titles[state.title] then
    titles = { [state.title] = markup.plain(markup.read(decoded(state.title)), " ") }
  end
  return titles[state.title]
end

--- The page for the text front. Of a parser game, that is only the newest passage.
function page.words()
  local now, parts = read(), {}
  if now.words then return now.words end
  local function add(before, words, after)
    if words ~= "" then parts[#parts + 1] = before .. words .. (after or "") end
  end
  if not engine.takes_typing() then add("== ", page.title(), " ==") end
  add("", markup.plain(now.text))
  add("Exits: ", markup.plain(now.ways, ", "))
  add("Inventory: ", markup.plain(now.inventory, ", "))
  now.words = table.concat(parts, "\n\n")
  return now.words
end

local last_told = {}

--- For the window's log: the lines that the page did not have at the last call, with no numbers.
function page.news()
  local newest, lines, told = state.passages[#state.passages] or { text = "" }, {}, {}
  local words = markup.plain(markup.read(decoded(newest.text)))
  if newest.typed then last_told, lines[1] = {}, "> " .. decoded(newest.typed) end
  if not engine.takes_typing() then words = page.title() .. "\n" .. words end
  for line in string.gmatch(words, "[^\n]+") do
    if not last_told[line] then lines[#lines + 1] = line end
    told[line] = true
  end
  last_told = told
  return table.concat(lines, "\n")
end

local older = setmetatable({}, { __mode = "k" })

local function passages()
  local shown = json.list()
  for index, passage in ipairs(state.passages) do
    local newest = index == #state.passages
    if not newest then older[passage] = older[passage] or markup.read(decoded(passage.text)) end
    local typed = passage.typed and decoded(passage.typed)
    shown[index] = { text = newest and read().text or older[passage], typed = typed }
  end
  return shown
end

-- The parser puts a scene's picture among its words.
local function picture()
  for _, passage in ipairs(state.picture and state.passages or {}) do
    if find(passage.text, "<g:" .. state.picture .. ">", 1, true) then return nil end
  end
  return state.picture and page.file_name(state.picture)
end

--- In the shape of host/moonkeep/page/view.py.
function page.view()
  local now, links, endless = read(), json.list(), json.list()
  for number, link in ipairs(now.links) do
    links[number] = { label = link.label, kind = link.kind }
  end
  for index, channel in ipairs(order.keys(state.endless)) do
    endless[index] = page.file_name(state.endless[channel])
  end
  local music, plays = engine.music()
  return {
    title = page.title(),
    picture = picture(),
    passages = passages(),
    ways = now.ways,
    inventory = now.inventory,
    links = links,
    moves = state.moves,
    takes_typing = engine.takes_typing(),
    takes_keys = engine.listens_for "key",
    takes_clicks = engine.listens_for "click",
    music = music and music ~= "" and page.file_name(music) or nil,
    music_plays = plays,
    endless_sounds = endless,
  }
end

return page
