-- Median microseconds to encode an entity's fields: ours, and then dkjson's.
-- lua5.4 encoding.lua LUA_FOLDER
package.path = arg[1] .. "/?.lua;" .. package.path

local dkjson = require "dkjson"
local survey = require "moonkeep.persist.survey"
local writer = require "moonkeep.persist.writer"

local COUNT, ROUNDS = 100, 201

-- As in a worker.
collectgarbage "incremental"

local function ours(fields)
  return writer.write_row(fields, survey(fields, "crate"))
end

-- The fields of worlds.py, with a float and a name that no earlier entity had.
local function crate(number, serial)
  return {
    x = number * 3, y = 100 + number // 2, weight = serial / 7, open = true, uses = number,
    owner = "captain " .. serial, mark = "rope and tar", holds = { "salt", number },
  }
end

local samples = { {}, {} }
for round = 1, ROUNDS do
  for index, encode in ipairs { ours, dkjson.encode } do
    local crates = {}
    for number = 1, COUNT do crates[number] = crate(number, round * COUNT + number) end
    local began = os.clock()
    for _, fields in ipairs(crates) do encode(fields) end
    samples[index][round] = (os.clock() - began) / COUNT * 1e6
  end
end
for _, times in ipairs(samples) do
  table.sort(times)
  print(times[ROUNDS // 2 + 1])
end
