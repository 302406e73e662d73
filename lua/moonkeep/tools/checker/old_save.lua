-- The tool with which `moonkeep check` loads an old save. It tells the host at once how each script
-- fares, because a VM that must go back a turn never replies.
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"

hooks.on("script_load", function(title, outcome) host.ask("script_load", title, outcome) end)

return {}
