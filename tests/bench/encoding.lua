-- Median microseconds an entity, in one interpreter: to encode its fields; to do that inside its
-- first flush, which also compares it and takes over its tables; and for dkjson to encode them.
-- lua5.4 encoding.lua LUA_FOLDER
package.path = arg[1] .. "/?.lua;" .. package.path
package.loaded["moonkeep.pipe"] = { send = function() end }

local dkjson = require "dkjson"
local entities = require "moonkeep.persist.entities"
local flush = require "moonkeep.persist.flush"
local survey = require "moonkeep.persist.survey"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local COUNT, ROUNDS = 100, 201

tracking.enable()

local function change(crate, number, round)
  crate.x, crate.y, crate.weight, crate.open = number * 3, 100 + number // 2, number / 7, true
  crate.owner, crate.mark, crate.uses = "captain " .. round * number, "rope and tar", number
  crate.holds = { "salt", number }
  return crate
end

local function time(fn)
  local began = os.clock()
  fn()
  return (os.clock() - began) / COUNT * 1e6
end

local samples = { {}, {}, {} }
for round = 1, ROUNDS do
  local plain = {}
  for number = 1, COUNT do
    local record = entities.declare("thing", round .. "/" .. number, { look = "A crate." })
    templates.take(record)
    change(record.entity, number, round)
    plain[number] = change({}, number, round)
  end
  samples[1][round] = time(function()
    for _, fields in ipairs(plain) do writer.write_row(fields, survey(fields, "crate")) end
  end)
  samples[2][round] = time(flush)
  samples[3][round] = time(function()
    for _, fields in ipairs(plain) do dkjson.encode(fields) end
  end)
end
for _, times in ipairs(samples) do
  table.sort(times)
  print(times[ROUNDS // 2 + 1])
end
