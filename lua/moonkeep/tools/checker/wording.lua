local parser = require "moonkeep.kit.parser"
local tracking = require "moonkeep.base.tracking"

local function name_of(entity)
  return tracking.records[entity].name
end

--- Words that the parser takes for exactly this command, or nil: look-alikes may allow none.
---@param command { act: string, target: table, item: table? }
---@return string|nil
return function(command)
  for _, line in ipairs { parser.words_for(command), parser.words_for(command, name_of) } do
    local parsed = parser.parse(line)
    if parsed and parsed.target == command.target and parsed.item == command.item then
      return line
    end
  end
end
