local parser = require "moonkeep.kit.parser"
local tracking = require "moonkeep.base.tracking"

local records = tracking.records

--- Words that the parser takes for exactly this command, or nil: look-alikes may allow none.
---@param command { act: string, target: table, item: table? }
---@return string|nil
return function(command)
  local item = command.item and records[command.item].name .. " with " or ""
  local by_name = command.act .. " " .. item .. records[command.target].name
  for _, line in ipairs { parser.words_for(command), by_name } do
    local parsed = parser.parse(line)
    if parsed and parsed.target == command.target and parsed.item == command.item then
      return line
    end
  end
end
