-- Turns typed words into a command, and a command back into the words that would type it.
local host = require "moonkeep.base.host"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local parser = {}

local records = tracking.records

local ARTICLES = { a = true, an = true, the = true }
local ONESELF = { me = true, myself = true, self = true }
local JOINERS = { with = true, on = true, to = true, ["in"] = true }
local VERBS = {
  look = "look", l = "look", examine = "look", x = "look", take = "take", get = "take",
  pick = "take", use = "use", give = "use", talk = "talk", go = "go", walk = "go",
  inventory = "inventory", i = "inventory",
}
local PARTICLES = {
  look = { at = true, around = true }, take = { up = true }, talk = { to = true, with = true },
  go = { to = true }, use = {}, inventory = {},
}

local function words_of(folded)
  local words = {}
  for word in string.gmatch(folded, "[^%s_]+") do words[#words + 1] = word end
  return words
end

local function phrase(words, first, last)
  if last > first and ARTICLES[words[first]] then first = first + 1 end
  return table.concat(words, " ", first, last)
end

-- Lua folds only ASCII, so other scripts go to the host.
local folded = {}
local function fold(text)
  if not string.find(text, "[\128-\255]") then return string.lower(text) end
  folded[text] = folded[text] or host.ask("fold", text)[1]
  return folded[text]
end

local function normal(text)
  local words = words_of(fold(text))
  return phrase(words, 1, #words)
end

--- Everything that the player can name now.
function parser.within_reach()
  local reach = world.inventory()
  for _, entity in ipairs(world.visible()) do
    if not entity.scenery then reach[#reach + 1] = entity end
  end
  reach[#reach + 1] = world.player
  return reach
end

local MATCHERS = {
  function(entity, noun) return normal(world.label(entity)) == noun end,
  function(entity, noun)
    local record = records[entity]
    return normal(record.name) == noun
      or normal(record.short_name or record.default_label or "") == noun
  end,
  function(entity, noun) return entity == world.player and ONESELF[noun] end,
  function(entity, noun) return entity.exit and normal(entity.exit) == noun end,
  function(entity, noun)
    return string.find(" " .. normal(world.label(entity)) .. " ", " " .. noun .. " ", 1, true)
  end,
}

--- The entity that a noun means, or nil and a hint. Of look-alikes, `take` means one not yet held.
local function resolve(noun, reach, verb)
  for _, matches in ipairs(MATCHERS) do
    local found, labels = {}, {}
    for _, entity in ipairs(reach) do
      local label = matches(entity, noun) and world.label(entity)
      if label and not found[label] then labels[#labels + 1] = label end
      if label and (not found[label] or verb == "take" and world.player:has(found[label])) then
        found[label] = entity
      end
    end
    if #labels == 1 then return found[labels[1]] end
    if #labels > 1 then return nil, "Which do you mean: " .. table.concat(labels, " or ") .. "?" end
  end
  local labels = {}
  for _, entity in ipairs(reach) do labels[world.label(entity)] = true end
  return nil, string.format('There is no "%s" here.%s', noun, host.suggest(noun, labels))
end

local function parse_pair(words, first, reach)
  local hint
  for at = first + 1, #words - 1 do
    if JOINERS[words[at]] then
      local item, no_item = resolve(phrase(words, first, at - 1), reach)
      local others = {}
      for _, entity in ipairs(reach) do others[#others + 1] = entity ~= item and entity or nil end
      local target, no_target = resolve(phrase(words, at + 1, #words), others)
      target = target or resolve(phrase(words, at + 1, #words), { item })
      if item and target then
        if not world.player:has(item) and world.player:has(target) then
          item, target = target, item
        end
        if world.player:has(item) then return { act = "use", target = target, item = item } end
        return nil, "You are not carrying " .. world.label(item) .. "."
      end
      hint = hint or no_item or no_target
    end
  end
  return nil, hint
end

--- A command as the journal holds it, or nil and a hint for the player.
function parser.parse(text)
  local words = words_of(fold(text))
  local verb = VERBS[words[1]]
  if not verb then
    return nil, "Try look, take, use, talk, go or inventory. /help lists everything."
  end
  local x, y = tonumber(words[2] or ""), tonumber(words[3] or "")
  if words[1] == "walk" and x and y and math.abs(x) + math.abs(y) < 1e6 then
    return { walk = { x = x, y = y } }
  end
  local first = PARTICLES[verb][words[2]] and 3 or 2
  if verb == "inventory" or verb == "look" and first > #words then return { act = verb } end
  if first > #words then return nil, string.gsub(verb, "^.", string.upper) .. " what?" end
  local reach = parser.within_reach()
  local target, hint = resolve(phrase(words, first, #words), reach, verb)
  if not target and first == 3 then target = resolve(phrase(words, 2, #words), reach, verb) end
  if target then return { act = verb, target = target } end
  if verb ~= "use" then return nil, hint end
  local command, pair_hint = parse_pair(words, first, reach)
  return command, pair_hint or hint
end

--- The words that would type a command.
function parser.words_for(command)
  if command.walk then return "walk " .. command.walk.x .. " " .. command.walk.y end
  if not command.target then return command.act end
  local item = command.item and world.label(command.item) .. " with " or ""
  return command.act .. " " .. item .. world.label(command.target)
end

return parser
