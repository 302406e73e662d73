-- Any one value as JSON from which `reader.decode` gets it back.
local survey = require "moonkeep.persist.survey"
local writer = require "moonkeep.persist.writer"

local values = {}

-- Outside a save, the name of a shared table means nothing.
local STANDS_ALONE = {
  named = setmetatable({}, {
    __index = function(_, value) return not writer.shared[value] and writer.tags[value] or nil end,
  }),
}

--- For another part of the same save.
function values.encode(value)
  return writer.write_value(value, survey({ value = value }, "the journal"))
end

--- As JSON that stands alone. `owner` leads the message of a refusal.
function values.encode_whole(value, owner)
  return writer.write_value(value, survey({ value = value }, owner, nil, STANDS_ALONE))
end

return values
