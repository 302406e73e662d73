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

local WRONG, LONGEST = "xyzzy?", 40

-- By what a dialogue's question is `about`, the options of its node.
local nodes, compared = {}, {}

local function can_run_out(node)
  for _, option in ipairs(node) do
    if not (option.once or option.when) then return false end
  end
  return true
end

--- Takes the texts that the game's code compares things with.
function asking.start(texts)
  for index, text in ipairs(texts) do compared[index], compared[text] = text, true end
  local is_needed = {}
  catalogue.each_option(function(option, record, node)
    local about, ids = record.name .. " " .. node, record.fields.ids or {}
    nodes[about] = nodes[about] or {}
    table.insert(nodes[about], { name = catalogue.option_name(option, record, node), id = option.id,
      words = option[1], when = option.when, ids = option.once and ids })
    record.fields.ids = ids
    tracking.track(ids)
    cells.homes[ids] = { t = record.entity, key = "ids" }
    trace.set_sort(option, "state")
    -- Where every option can go, the kit must know whether any is left.
    is_needed[option] = is_needed[option] or can_run_out(record.nodes[node])
    local ignored = watching.ignored[ids] or {}
    watching.ignored[ids], ignored[option.id] =
      ignored, ignored[option.id] ~= false and not is_needed[option]
  end)
  for option, needed in next, is_needed do
    -- Words that a function gives may be fit to ask for only when the option shows.
    local is_offered = type(option[1]) == "string"
    if (option.when or option.once) and not needed then
      contents_of(option).when = function() return is_offered end
    end
  end
end

--- What may be chosen at a question that these lines ask, each as { name, id, words }. A dialogue's
--- option also has its `when`, and if it is once-only the `ids` that have been chosen.
function asking.options(question, lines)
  -- A question from a save has only the options that it shows.
  if question.kind == "choice" and question.about then return nodes[question.about] end
  local list = {}
  for index, it in ipairs(question.options) do
    list[index] = { name = "choose " .. it.id .. " " .. it[1] .. lines, id = it.id, words = it[1] }
  end
  return list
end

function asking.choose(option)
  -- One that is used up was once offered.
  if option.ids and trace.read(option.ids, option.id) then
    return not option.when and trace.mark(option.name)
  end
  if option.when and not option.when() then return end
  if type(option.words) == "function" then option.words() end
  trace.mark(option.name)
  story.wake(input.chooser(), option.id)
  return true
end

local function add(texts, value)
  local text = (type(value) == "string" or type(value) == "number") and tostring(value)
  if text and (#text <= LONGEST or compared[text]) and not texts[text] and utf8.len(text)
    and string.find(text, "^[^%s/#][^%c]*$") then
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

--- A number may be compared with a limit, so those next to the asking code's own are tried.
local function add_numbers(texts, own)
  for _, text in ipairs(own) do
    local number = compared[text] and math.tointeger(tonumber(text))
    if number then add_all(texts, { number - 1, number + 1 }) end
  end
  for number = 0, 11 do add(texts, number) end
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
