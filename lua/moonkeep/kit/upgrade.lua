-- Turns a point of format 1 into one of format 2. That is the rows of the last rest and a journal
-- of all that has happened since, so the journal is played once, which gives each script a record.
local dialogue = require "moonkeep.kit.dialogue"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local flush = require "moonkeep.persist.flush"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local reader = require "moonkeep.persist.reader"
local rebuilding = require "moonkeep.kit.rebuilding"
local resuming = require "moonkeep.kit.resuming"
local scheduler = require "moonkeep.kit.scheduler"
local story = require "moonkeep.kit.story"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"

local STEPS_BETWEEN_REPORTS = 500
local FORMAT_2_TAGS = {
  ["$changed"] = true, ["$keeps"] = true, ["$length"] = true, ["$replaced"] = true,
}

local steps, position, stories = {}, 1, scheduler.stories
-- The journal numbers scripts as they start. `setup` had no script of its own.
local numbers, last_number = {}, 0

local function give_number(script)
  if script.ambient then return end
  local is_setup = script.tape.record.begins.setup
  last_number = is_setup and last_number or last_number + 1
  numbers[script] = is_setup and numbers[script.parent] or last_number
end

local function numbered(number)
  for index = #stories, 1, -1 do
    if numbers[stories[index]] == number then return stories[index] end
  end
end

--- What a script learnt from outside stands among the steps after the one that woke it.
local function learned(what, subject)
  for index = position, #steps do
    local step = steps[index]
    if not step.learned then return nil end
    if step.learned == what and (step.of == nil or step.of == subject) then
      table.move(steps, position, index - 1, position + 1)
      position = position + 1
      return step
    end
  end
end

local STEPS = { begin = story.begin, rebuild = rebuilding.refresh }

function STEPS.walk(step)
  story.command { walk = step.walk }
end

function STEPS.act(step)
  for _, entity in next, { step.target, step.item } do
    if not tracking.records[entity] or entity.removed then return end
  end
  if verbs.named[step.act] then
    story.command { act = step.act, target = step.target, item = step.item }
  end
end

function STEPS.wake(step)
  local script = numbered(step.wake)
  local action = script and script.action
  if not action or action.kind ~= step.action or action.kind == "together" then return end
  if action.options and not dialogue.option(action, step.value) then return end
  story.wake(script, step.value)
end

function STEPS.timer(step)
  for _, timer in ipairs(timers.all()) do
    if timer.entity == step.timer and timer.method == step.method then return story.fire(timer) end
  end
end

function STEPS.start(step)
  timers.start_by_name(step.start, step.method)
  story.follow_through()
end

function STEPS.set(step)
  local owner = tracking.records[step.set] and step.set
  -- Saved contents only, so that a save cannot walk into a class or a method.
  for index = 1, #step.path - 1 do owner = tracking.contents(owner)[step.path[index]] end
  story.set(owner, step.path[#step.path], step.value)
end

-- A finished turn that an edit has changed may no longer fit, and the saved rows make up for it.
local function play_journal()
  while steps[position] do
    local step = steps[position]
    position = position + 1
    if step.turn then flush() end
    for name, play in next, STEPS do
      if step[name] ~= nil then
        scheduler.set_time(math.tointeger(step.at))
        pcall(play, step)
      end
    end
    if position % STEPS_BETWEEN_REPORTS == 0 then host.progress(position, #steps) end
  end
end

--- Keeps the scripts that the save lists, each with the time that its action had left.
local function keep_saved_scripts(saved, must_go_on)
  local kept = {}
  for _, was in ipairs(saved) do
    local script = numbered(was.id)
    if script and script.action.kind == was.action then
      script.action.began, script.action.ends = was.began, script.action.ends and was.ends
      while script do kept[script], script = true, script.parent end
    elseif was.background then
      if hooks.script_load then hooks.script_load(was.background, "dropped") end
      local text = "A script that ran in the background was dropped: " .. was.background .. "."
      host.event { kind = "notice", text = text }
    elseif not must_go_on then
      if hooks.script_load then hooks.script_load("the command under way", "goes back") end
      host.diverge()
    end
  end
  for index = #stories, 1, -1 do
    if not kept[stories[index]] then scheduler.cancel(stories[index]) end
  end
end

local function is_name(node)
  return node["$shared"] or node["$function"] or node["$ref"]
end

--- Format 2 has more tags. If `is_lax`, it may also have other names for tables and functions.
local function holds_all_of(a, b, is_lax)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  if is_lax and (is_name(a) or is_name(b)) then return true end
  for key, value in next, b do
    local is_tag = FORMAT_2_TAGS[key] or is_lax and key == "$tables"
    if not is_tag and not holds_all_of(a[key], value, is_lax) then return false end
  end
  return true
end

--- The rows that an edited game, or today's kit, has played otherwise, as they were saved.
local function corrections(saved, is_lax)
  local truth, changes = {}, {}
  for _, row in ipairs(saved) do truth[entities.named(row[1], row[2])] = row[3] end
  for kind, named in next, entities.all do
    for name, record in next, kind ~= "file" and kind ~= "class" and named or {} do
      local has_row = record.fetched and not truth[record] and record.entity ~= engine.setup
      if has_row then truth[record] = host.ask("row", kind, name)[1] or "" end
    end
  end
  for record, text in next, truth do
    local was, now = json.parse(text ~= "" and text or "{}"), json.parse(record.json or "{}")
    local is_same = holds_all_of(was, now, is_lax) and holds_all_of(now, was, is_lax)
    if not (record.fetched and is_same or is_lax and record.kind == "shared") then
      table.move({ record.kind, record.name, text }, 1, 3, #changes + 1, changes)
    end
  end
  return changes
end

--- Tells the rows of the same point in format 2, and answers with its moment.
return function(request)
  local old = request.moment
  resuming.open_scene(old)
  for index, entry in ipairs(request.steps) do steps[index] = reader.decode(entry) end
  hooks.on("script_start", give_number)
  hooks.on("learn", learned)
  play_journal()
  scheduler.set_time(math.tointeger(old.now))
  keep_saved_scripts(old.scripts, request.drop)
  flush()
  local changes = corrections(request.saved, not resuming.is_edited(old))
  resuming.checkpoint()
  host.rows(changes)
  local moment = resuming.moment()
  moment.code, moment.settling, moment.settled = old.code, old.settling, old.settled
  host.answer(moment)
end
