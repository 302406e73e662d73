-- Keeps each live story script in a row of kind "script", and brings them back at a load.
local cursors = require "moonkeep.kit.scripts.cursors"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local lasting = require "moonkeep.kit.scripts.lasting"
local loading = require "moonkeep.persist.loading"
local reach = require "moonkeep.kit.scripts.reach"
local recording = require "moonkeep.kit.scripts.recording"
local records = require "moonkeep.kit.scripts.records"
local replay = require "moonkeep.kit.scripts.replay"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"

local rows = {}

local TRAITS = { "name", "title", "by_player", "by_timer", "ends_at_wait" }
-- A replay gives these again, in today's words.
local REPLAYED = { options = true, place = true, about = true }

-- By a script's id: its row's record, and what the script was when that was last stored.
local kept = {}

local function remember(script, row, segments)
  local action = script.action
  kept[script.id] = {
    row = row, script = script, segments = segments, action = action, ends = action.ends,
    interrupted = action.interrupted, in_command = input.held("command", script) ~= nil,
  }
end

local function is_as_kept(script, was)
  local action = script.action
  return was.script == script and was.action == action and was.ends == action.ends
    and was.interrupted == action.interrupted
    and was.in_command == (input.held("command", script) ~= nil)
end

local function store(script, was)
  local row, record = was and was.row or loading.make("script", tostring(script.id)),
    script.tape.record
  local fields, stored, action = row.entity, was and was.script == script and was.segments, {}
  if not stored then
    fields.begins, fields.segments, stored = records.copy(record.begins), {}, {}
  end
  for at = math.max(#stored, #record.segments), 1, -1 do
    if stored[at] == record.segments[at] then break end
    stored[at], fields.segments[at] = record.segments[at], records.copy(record.segments[at])
  end
  for field, value in next, script.action do
    if not REPLAYED[field] then action[field] = records.copy(value) end
  end
  fields.action, fields.done = action, records.copy(record.done)
  fields.calls, fields.models = reach.calls_on(script.thread), records.copy(record.models)
  for _, trait in ipairs(TRAITS) do fields[trait] = script[trait] end
  fields.parent = script.parent and script.parent.id
  fields.in_command = input.held("command", script) and true or nil
  remember(script, row, stored)
end

local function store_cursors(script, list)
  kept[script.id].row.entity.cursors = list
end

--- Brings the scripts' rows up to date, for the next flush.
function rows.store()
  for _, script in ipairs(scheduler.stories) do
    local was = kept[script.id]
    if not (was and is_as_kept(script, was)) then store(script, was) end
  end
  cursors.store(scheduler.stories, store_cursors)
  for id, was in next, kept do
    if was.script.ended then
      loading.discard(was.row)
      kept[id] = nil
    end
  end
  lasting.store()
end

--- The ids of the live story scripts, oldest first.
function rows.ids()
  local ids = json.list()
  for index, script in ipairs(scheduler.stories) do ids[index] = script.id end
  return ids
end

--- A line that the script read from a field, as that field now has it.
local function reworded(line, segment)
  for _, slot in ipairs(segment.slots or {}) do
    local now = slot.value == line and not slot.call and tracking.contents(slot.of)[slot.key]
    if type(now) == "string" and not slot.writes then return now end
  end
  return line
end

--- The action under way keeps the time that it had left.
local function resumed_action(run, saved, is_edited)
  local replayed, action = run.script.action, saved.action
  action.options, action.prompt = replayed.options, replayed.prompt
  if action.kind == "say" then
    local segment = saved.segments[run.matched]
    action.text = is_edited and reworded(replayed.text, segment) or replayed.text
    action.actor = replayed.actor
  end
  return action
end

local function outcome_of(run, saved)
  if not run then return "dropped" end
  if run.matched < #saved.segments then return "caught up" end
  for _, segment in ipairs(saved.segments) do
    if segment.is_cut then return "guessed" end
  end
  return #run.steps == run.matched and "goes on" or "moved"
end

local function adopt(run, saved, id, by_id, is_edited)
  local script, following = run.script, saved.segments[run.matched + 1]
  local action = following and { kind = "wait", ends = scheduler.now, result = following.value }
    or resumed_action(run, saved, is_edited)
  action.began, action.order = action.began or scheduler.now, saved.action.order
  for _, trait in ipairs(TRAITS) do script[trait] = saved[trait] end
  script.id, script.parent, script.action = id, by_id[saved.parent], action
  scheduler.adopt(script, recording.tape(run.record))
  if saved.in_command then input.hold("command", script) end
  by_id[id] = script
end

local function root_of(saved, all)
  for _ in next, all do saved = all[saved.parent] or saved end
  return saved
end

--- Restores the scripts of these ids. One that a command began and that has lost its action under
--- way sends the game back a turn, unless it `must_go_on`.
function rows.load(ids, is_edited, must_go_on)
  local by_id, all = {}, {}
  for _, id in ipairs(ids) do
    local row = loading.make("script", tostring(math.tointeger(id)))
    local saved = records.copy(row.fields)
    all[id] = saved
    local run = replay.script(saved)
    local outcome, title = outcome_of(run, saved), tostring(saved.title or saved.name or id)
    local root = root_of(saved, all)
    local goes_back = outcome ~= "goes on" and outcome ~= "moved" and not must_go_on
      and root.in_command and not root.ends_at_wait
    if hooks.script_load then hooks.script_load(title, goes_back and "goes back" or outcome) end
    if goes_back then host.diverge() end
    if outcome == "guessed" then
      host.event { kind = "notice", text = "A script did too much to be saved exactly: " .. title }
    end
    if run then
      adopt(run, saved, math.tointeger(id), by_id, is_edited)
      cursors.restore(saved.cursors)
      remember(run.script, row, table.move(saved.segments, 1, #saved.segments, 1, {}))
    else
      loading.discard(row)
      local text = "A script that ran in the background was dropped: " .. title .. "."
      host.event { kind = "notice", text = text }
    end
  end
  scheduler.count_children()
end

return rows
