-- Savings for a VM that lives for one move, and of which a search starts thousands.
local fields = require "moonkeep.kit.fields"
local host = require "moonkeep.host"
local trace = require "moonkeep.tools.solver.trace"

collectgarbage("incremental", 1000)

-- A state's assets were found when play first came to it.
local check_asset = fields.check_asset
function fields.check_asset(name)
  if trace.now then check_asset(name) end
end

-- A row is asked for once, before this VM can have changed it, so they may all come together.
local ask, rows = host.ask, {}
local parts = ask("all_rows")
for index = 1, #parts, 3 do rows[parts[index] .. " " .. parts[index + 1]] = parts[index + 2] end

function host.ask(question, ...)
  if question ~= "row" then return ask(question, ...) end
  return { rows[table.concat({ ... }, " ")] }
end
