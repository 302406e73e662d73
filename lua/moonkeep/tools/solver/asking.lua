-- The moves that answer a question. A state holds where a dialogue stands, and not which options
-- it offers: each option reads its own conditions, so that eight topics are not 256 questions.
local answers = require "moonkeep.tools.checker.answers"
local catalogue = require "moonkeep.tools.solver.catalogue"
local cells = require "moonkeep.tools.solver.cells"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local story = require "moonkeep.kit.story"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local watching = require "moonkeep.tools.solver.watching"

local asking = {}

local contents_of = tracking.contents

local WRONG = "xyzzy?"

local homes, compared = {}, {}

local function can_run_out(node)
  for _, option in ipairs(node) do
    if not (option.once or option.when) then return false end
  end
  return true
end

--- Takes the texts that the game's code compares things with.
function asking.start(texts)
  compared = texts
  catalogue.each_option(function(option, record, node)
    local options, ids = record.nodes[node], record.fields.ids or {}
    homes[option] = { ids = ids, options = options, when = option.when,
      name = catalogue.option_name(option, record, node), ends_node = can_run_out(options) }
    record.fields.ids = ids
    tracking.track(ids)
    trace.set_sort(ids, "state")
    trace.set_sort(option, "state")
    local ignored = watching.ignored[ids] or {}
    watching.ignored[ids], ignored[option.id] =
      ignored, ignored[option.id] ~= false and not homes[option].ends_node
  end)
  for option, home in next, homes do
    -- Words that a function gives may be fit to ask for only when the option shows.
    local is_offered = type(option[1]) == "string"
    if (home.when or option.once) and not home.ends_node then
      contents_of(option).when = function() return is_offered end
    end
  end
end

--- What may be chosen at a question that these lines ask, each as { name, id, declared }.
function asking.options(question, lines)
  local list, home = {}, homes[question.options[1].declared]
  for index, option in ipairs((home or question).options) do
    local name = home and homes[option].name or "choose " .. option.id .. " " .. option[1] .. lines
    list[index] = { name = name, id = option.id, declared = home and option }
  end
  return list
end

function asking.choose(option)
  local home = homes[option.declared]
  -- One that is used up was once offered.
  if home and option.declared.once and trace.read(home.ids, option.id) then
    return not home.when and trace.mark(option.name)
  end
  if home and home.when and not home.when() then return end
  if home and type(option.declared[1]) == "function" then option.declared[1]() end
  trace.mark(option.name)
  story.wake(input.chooser(), option.id)
  return true
end

local function add(texts, value)
  local text = (type(value) == "string" or type(value) == "number") and tostring(value)
  if text and #text <= 40 and utf8.len(text) and string.find(text, "^[^%s/#][^%c]*$")
    and not texts[text] then
    texts[#texts + 1], texts[text] = text, text
  end
end

local function add_all(texts, list)
  for _, value in ipairs(list) do add(texts, value) end
end

--- Dice may give a field another value in a real game, so the follower is told where to look. No
--- answer begins with a slash.
local function note_source(texts, t, key)
  local record, keys = cells.path(t, key)
  local text = tostring(contents_of(t)[key])
  if texts[text] and cells.find(t, key) and record and record.kind ~= "engine"
    and not record.spawned then
    local of = { kind = record.kind, name = record.name }
    texts[text] = "/" .. json.encode { of = of, keys = keys }
  end
end

--- Adds what a wrong answer was held up against: the fields that were read, the items of a list in
--- a row, and the keys of a table in which it was looked up.
local function add_heard(texts, heard)
  for _, read in ipairs(heard) do
    local t, key = contents_of(read[1]), read[2]
    add(texts, t[key])
    note_source(texts, read[1], key)
    if key == 1 then
      local can_be_joined, joined = pcall(table.concat, t)
      add(texts, can_be_joined and joined)
    elseif type(key) == "string" and string.find(string.lower(key), "xyzzy") then
      add_all(texts, order.plain_keys(t))
    end
  end
end

hooks.around_call("tonumber", function(tonumber, ...)
  local run = trace.current()
  if run and run.heard then run.wants_a_number = true end
  return tonumber(...)
end)

--- A number may be compared with a limit, so those next to the asking function's own are tried.
local function add_numbers(texts, own)
  for _, text in ipairs(own) do
    local number = math.tointeger(tonumber(text))
    if number then add_all(texts, { number - 1, number + 1 }) end
  end
  for number = 0, 10 do add(texts, number) end
end

local texts

--- Types a wrong answer, and then in other runs each text that it may be compared with.
function asking.answer(prompt)
  local run, script = trace.current(), input.chooser()
  if not run.throw[1] then
    local own = trace.muted(answers, script)
    texts, run.heard = {}, {}
    for _, list in ipairs { { WRONG }, own, compared } do add_all(texts, list) end
    run.at_end = function()
      add_heard(texts, run.heard)
      if run.wants_a_number then add_numbers(texts, own) end
      run.choices[1].count = #texts
    end
  end
  local text = texts[trace.choose(#texts)]
  run.outcome.text = texts[text]
  trace.remark("ask", prompt)
  story.wake(script, text)
  return true
end

return asking
