-- Sets of the names that `type` gives.
local types = {}

--- Values that have no identity: two that are equal cannot be told apart.
types.SCALAR = { ["nil"] = true, boolean = true, number = true, string = true }

return types
