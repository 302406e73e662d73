-- Savings for a VM that lives for one move, and of which a search starts thousands.
local files = require "moonkeep.kit.files"
local host = require "moonkeep.base.host"
local journal = require "moonkeep.kit.journal"

collectgarbage("incremental", 1000)

-- What a file declares was checked when play first came to it.
for _, name in ipairs { "on_sealed", "check_later" } do
  local check = files[name]
  files[name] = function(...)
    if not journal.replaying then check(...) end
  end
end

-- A row is asked for once, before this VM can have changed it, so they may all come together.
local ask, rows = host.ask, {}
local parts = ask("all_rows")
for index = 1, #parts, 3 do rows[parts[index] .. " " .. parts[index + 1]] = parts[index + 2] end

function host.ask(question, ...)
  if question ~= "row" then return ask(question, ...) end
  return { rows[table.concat({ ... }, " ")] }
end
