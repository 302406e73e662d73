-- `save:rename` finds every reference. This renames what the kit's own state holds as plain text.
local draft = require "moonkeep.persist.draft"
local loops = require "moonkeep.kit.loops"
local migrations = require "moonkeep.persist.migrations"
local survey = require "moonkeep.persist.survey"
local writer = require "moonkeep.persist.writer"

local rename_keys = migrations.rename_keys

local NONE, NAMES_A_ROOM = {}, { room = true, exit = true }

local function fields_of(kind, name)
  return (draft.open(kind, name) or NONE).fields or NONE
end

local function rename_setup(run, rename)
  for _, list in next, { run.reads, run.writes } do
    for _, entry in ipairs(list) do
      if NAMES_A_ROOM[entry.path[#entry.path]] then entry.value = rename("room", entry.value) end
      entry.path[1] = loops.renamed(entry.path[1], rename)
    end
  end
  for _, other in ipairs(run.others or NONE) do rename_setup(other, rename) end
end

local function rename_engine(rename)
  rename_setup(fields_of("engine", "setup"), rename)
  rename_keys(fields_of("engine", "stage"), function(key) return loops.renamed(key, rename) end)
  -- Two templates that become one count on from the higher, so that no number is used twice.
  rename_keys(fields_of("engine", "spawns"), function(name) return rename("template", name) end,
    function(_, count, other) return math.max(count, other) end)
  rename_keys(fields_of("engine", "story").rooms or NONE,
    function(room) return rename("room", room) end)
  rename_keys(fields_of("engine", "raw"), function(title)
    local kind, name = string.match(title, "^(%S+) (.*)$")
    return kind .. " " .. rename(kind, name)
  end)
  for _, pair in ipairs(fields_of("engine", "following").pairs or NONE) do
    pair.room = rename("room", pair.room)
  end
end

--- A record has what a script read of a `room` or an `exit`, then and `later`, and has the answer
--- to `player:has "lamp"` under that name.
local function rename_slot(slot, rename)
  if rawget(slot, "call") == "has" then slot.key = rename("thing", rawget(slot, "key")) end
  if not NAMES_A_ROOM[rawget(slot, "key")] then return end
  slot.value = rename("room", rawget(slot, "value"))
  for _, read in ipairs(type(rawget(slot, "later")) == "table" and slot.later or NONE) do
    if type(read) == "table" then read.value = rename("room", rawget(read, "value")) end
  end
end

local function rename_record(fields, rename)
  local seen = {}
  survey(fields, "a script", function(t)
    if not (seen[t] or writer.tags[t]) then rename_slot(t, rename) end
    seen[t] = true
    return true
  end, { closures = true })
end

local function rename_scripts(rename)
  for _, kind in ipairs { "script", "shared" } do
    for name, row in next, draft.rows[kind] or NONE do
      -- A row that does not mention the old name has not been opened.
      if row.fields and (kind == "script" or string.find(name, "^script ")) then
        rename_record(row.fields, rename)
      end
    end
  end
end

local function rename_moment(moment, rename)
  for _, list in next, { moment.walkers, moment.tweens } do
    for _, figure in ipairs(list) do figure.name = rename(figure.kind, figure.name) end
  end
  for index, file in ipairs(moment.additions or NONE) do
    local room = string.match(file, "^rooms/(.*)%.")
    if room then moment.additions[index] = "rooms/" .. rename("room", room) .. ".lua" end
  end
end

migrations.on_rename(function(rename, moment, steps)
  rename_engine(rename)
  rename_scripts(rename)
  rename_moment(moment, rename)
  for _, step in ipairs(steps) do
    if step.set and #step.path == 1 and NAMES_A_ROOM[step.path[1]] then
      step.value = rename("room", step.value)
    end
  end
end)
