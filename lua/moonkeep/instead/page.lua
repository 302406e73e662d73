-- The page: its text for the window, its words for the text front, and the links of both.
local encoding = require "moonkeep.instead.encoding"
local markup = require "moonkeep.instead.markup"
local state = require "moonkeep.instead.state"

local page = {}

local decoded, find, gsub, match = encoding.decode, string.find, string.gsub, string.match

-- A link's `command` follows it. Its `name` stands on either side of a "use".
local function new_link(target, label, carried)
  target = encoding.encode(target)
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

-- Takes text whose links have their numbers.
local function listed(tagged)
  local one_a_line = gsub(gsub(tagged, "</?c>", ""), " | ", "\n")
  return markup.plain(markup.read(one_a_line, function(number) return tonumber(number) end), ", ")
end

local parsed = {}

local function is_parsed(newest)
  return parsed.newest == newest and parsed.title == state.title and parsed.prompt == state.prompt
    and parsed.heading == state.heading and parsed.picture == state.picture
    and parsed.raw_ways == state.ways and parsed.raw_inventory == state.inventory
end

-- Only the newest passage has links that lead anywhere.
local function read()
  local newest = state.passages[#state.passages]
  if parsed.links and is_parsed(newest) then return parsed end
  local links = {}
  local function linked(tagged, carried)
    return markup.read(decoded(tagged), function(target, label)
      links[#links + 1] = new_link(target, label, carried)
      return #links
    end)
  end
  parsed = { newest = newest, title = state.title, prompt = state.prompt, links = links }
  parsed.heading, parsed.picture = state.heading, state.picture
  parsed.raw_ways, parsed.raw_inventory = state.ways, state.inventory
  parsed.text, parsed.tagged_text = linked(newest and newest.text or "")
  parsed.tagged_ways = select(2, linked(state.ways))
  parsed.tagged_inventory = select(2, linked(state.inventory, true))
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
  if not state.prompt then add("== ", page.title(), " ==") end
  add("", markup.plain(now.text))
  add("Exits: ", listed(now.tagged_ways))
  if not state.prompt then add("Inventory: ", listed(now.tagged_inventory)) end
  now.words = table.concat(parts, "\n\n")
  return now.words
end

local last_told = {}

--- For the window's log: the lines that the page did not have at the last call, with no numbers.
function page.news()
  local newest, lines, told = state.passages[#state.passages] or { text = "" }, {}, {}
  local words = markup.plain(markup.read(decoded(newest.text)), "\n")
  if newest.typed then last_told, lines[1] = {}, "> " .. decoded(newest.typed) end
  if not state.prompt then words = page.title() .. "\n" .. words end
  for line in string.gmatch(words, "[^\n]+") do
    if not last_told[line] then lines[#lines + 1] = line end
    told[line] = true
  end
  last_told = told
  return table.concat(lines, "\n")
end

local older = setmetatable({}, { __mode = "k" })

local function story(now)
  local parts = {}
  for index, passage in ipairs(state.passages) do
    if passage ~= now.newest and not older[passage] then
      older[passage] = select(2, markup.read(decoded(passage.text)))
    end
    parts[index] = decoded(passage.echo or "") .. (older[passage] or now.tagged_text)
    -- A parser leaves a blank line after each answer.
    if passage ~= now.newest then parts[index] = gsub(parts[index], "%s*$", "\n\n", 1) end
  end
  return table.concat(parts)
end

--- The scene's picture, unless the parser has put it among its words.
function page.picture()
  for _, passage in ipairs(state.picture and state.prompt and state.passages or {}) do
    if find(passage.text, "<g:" .. state.picture .. ">", 1, true) then return nil end
  end
  return state.picture and encoding.file_name(state.picture)
end

--- In the shape of host/moonkeep/kinds/instead/page.py. It is the same table until that changes.
function page.tagged()
  local now = read()
  now.tagged = now.tagged or {
    heading = select(2, markup.read(decoded(state.heading))),
    picture = page.picture(),
    text = story(now),
    ways = now.tagged_ways,
    inventory = now.tagged_inventory,
    prompt = state.prompt and decoded(state.prompt),
  }
  return now.tagged
end

return page
