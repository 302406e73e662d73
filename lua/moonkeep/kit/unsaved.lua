-- Tells the author of each value that a save leaves out.
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"

local FINDING = "%s%s: %s is %s, which is not saved. A load gives it its first value again. "
  .. "Keep its progress in plain data, or run it with `start`."

--- Reports each once from now on.
return function()
  local told = {}
  hooks.on("unsaved", function(record, path, what)
    local where = record.where and record.where .. ": " or ""
    local text = string.format(FINDING, where, record.title, path, what)
    if not told[text] then host.event { kind = "finding", text = text } end
    told[text] = true
  end)
end
