-- The moves that answer a question. A state holds where a dialogue stands, and not which options
-- it offers: each option reads its own conditions, so that eight topics are not 256 questions.
local answers = require "moonkeep.tools.checker.answers"
local catalogue = require "moonkeep.tools.solver.catalogue"
local input = require "moonkeep.kit.input"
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
    local options, when = record.nodes[node], option.when
    homes[option] = { record = record, options = options, when = when,
      name = catalogue.option_name(option, record, node), ends_node = can_run_out(options) }
    record.fields.ids = record.fields.ids or {}
    tracking.track(record.fields.ids)
    trace.set_sort(record.fields.ids, "state")
    watching.ignored[record.fields.ids] = watching.ignored[record.fields.ids] or {}
    local ignored = watching.ignored[record.fields.ids]
    ignored[option.id] = ignored[option.id] ~= false and not homes[option].ends_node
  end)
  for option, home in next, homes do
    local fields = contents_of(option)
    if home.when and not home.ends_node then
      fields.when = function() return trace.muted(home.when) end
    end
  end
end

--- What may be chosen at a question, each as { name, id, declared }.
function asking.options(question)
  local list, first = {}, question.options[1].declared
  for index, option in ipairs(first and homes[first] and homes[first].options
    or question.options) do
    local name = homes[option] and homes[option].name or "choose " .. option.id .. " " .. option[1]
    list[index] = { name = name, id = option.id, declared = homes[option] and option }
  end
  return list
end

function asking.choose(option)
  local home = homes[option.declared]
  -- One that is used up was once offered.
  if home and option.declared.once and trace.read(home.record.fields.ids, option.id) then
    return not home.when and trace.mark(option.name)
  end
  if home and home.when and not home.when() then return end
  trace.mark(option.name)
  story.wake(input.chooser(), option.id)
  return true
end

local function add(texts, value)
  local text = (type(value) == "string" or type(value) == "number") and tostring(value)
  if text and #text <= 40 and utf8.len(text) and string.find(text, "^[^%s/#][^%c]*$")
    and not texts[text] then
    texts[#texts + 1], texts[text] = text, true
  end
end

--- Adds what a wrong answer was held up against: the fields that were read, and the keys of a
--- table in which it was looked up.
local function add_heard(texts, heard)
  for _, read in ipairs(heard) do
    local t, key = contents_of(read[1]), read[2]
    add(texts, t[key])
    if type(key) == "string" and string.find(string.lower(key), "xyzzy") then
      for _, other in ipairs(order.plain_keys(t)) do add(texts, other) end
    end
  end
end

local texts

--- Types a wrong answer, and then in other runs each text that it may be compared with.
function asking.answer(prompt)
  local run, script = trace.current(), input.chooser()
  local is_first = not run.throw[1]
  if is_first then
    texts, run.heard = {}, {}
    for _, list in ipairs { { WRONG }, trace.muted(answers, script), compared } do
      for _, text in ipairs(list) do add(texts, text) end
    end
    run.at_end = function()
      add_heard(texts, run.heard)
      run.choices[1].count = #texts
    end
  end
  run.outcome.text = texts[trace.choose(#texts)]
  trace.remark("ask", prompt)
  story.wake(script, run.outcome.text)
  return true
end

return asking
