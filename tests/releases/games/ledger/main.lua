-- Saved as rows at a checkpoint, with the journal of its opening and of the turn since.
local moonkeep = require "moonkeep"
local owner = io.read()
local ledger = moonkeep.persistable({ entries = {} }, "global", "ledger")
while true do
  moonkeep.checkpoint()
  local item, price = io.read(), io.read()
  table.insert(ledger.entries, item .. " " .. price)
  print(owner .. ": " .. table.concat(ledger.entries, ", ") .. ", roll " .. math.random(1000))
end
