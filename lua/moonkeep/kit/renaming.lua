-- `save:rename` finds every reference. This renames what the kit's own state holds as plain text.
local draft = require "moonkeep.persist.draft"
local loops = require "moonkeep.kit.loops"
local migrations = require "moonkeep.persist.migrations"

local NONE = {}

local function fields_of(kind, name)
  return (draft.open(kind, name) or NONE).fields or NONE
end

local function rename_loops(stage, rename)
  local moved = {}
  for key, volume in next, stage do
    local new_key = loops.renamed(key, rename)
    if new_key ~= key then moved[new_key], stage[key] = volume, nil end
  end
  for key, volume in next, moved do stage[key] = volume end
end

local function rename_setup(run, rename)
  for _, list in next, { run.reads, run.writes } do
    for _, entry in ipairs(list) do
      local key = entry.path[#entry.path]
      if key == "room" or key == "exit" then entry.value = rename("room", entry.value) end
      entry.path[1] = loops.renamed(entry.path[1], rename)
    end
  end
  for _, other in ipairs(run.others or NONE) do rename_setup(other, rename) end
end

-- A record has the answer to `player:has "lamp"` under that name.
local function rename_questions(script, rename)
  for _, segment in ipairs(script.segments or NONE) do
    for _, slot in ipairs(segment.slots or NONE) do
      if slot.call == "has" then slot.key = rename("thing", slot.key) end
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

migrations.on_rename(function(rename, moment)
  rename_loops(fields_of("engine", "stage"), rename)
  rename_setup(fields_of("engine", "setup"), rename)
  for _, pair in ipairs(fields_of("engine", "following").pairs or NONE) do
    pair.room = rename("room", pair.room)
  end
  for name in next, draft.rows.script or NONE do
    rename_questions(fields_of("script", name), rename)
  end
  rename_moment(moment, rename)
end)
