-- luacheck: ignore
Room "tower" {}
Thing "stairs" { exit = "pier", arrive = { x = 20, y = 100 } }

Thing "flag" {
  use = function()
    if not state.landed then return say "The ferry is still out." end
    profile.set("crossings", 1)
    win("Home, with " .. state.coins .. " coins and roll " .. math.random(1000) .. ".")
  end,
}
