-- What a feature adds to the kit from its own file: globals and parts of the view.
local api = {}

api.globals, api.views = {}, {}

--- Gives games a global. It is gone once a file that assigns that name has been read.
---@param name string
---@param value function|table
function api.define_global(name, value)
  api.globals[name] = value
end

--- Adds to every view. `figures` has the view's figure for each entity on show.
---@param add fun(seen: table, figures: table<table, table>)
function api.extend_view(add)
  table.insert(api.views, add)
end

return api
