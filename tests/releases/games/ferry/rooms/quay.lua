-- luacheck: ignore
local quay = Room "quay" { look = "A wet stoen quay.", visits = 0 }
local lee = Npc.get "lee"

function quay:setup() self.view = state.landed and "a moored ferry" or "open water" end

function quay:enter()
  self.visits = self.visits + 1
  say("Visit " .. self.visits .. ": " .. self.view .. ".")
end

Thing "stairs" { exit = "tower" }
Thing "lamp" { take = true, x = 300, y = 100, look = "Brass." }
Thing "gauge" { use = function() start(lee, "watch_tide") end }
Thing "bell" { use = function() after(700, lee, "ring") end }

Thing "boat" {
  use = function()
    cutscene(function()
      local roll = math.random(1000)
      lee:say "All aboard."
      together(
        function() player:walk_to(150, 100) end,
        function() lee:walk_to(160, 100) end,
        function() for count = 1, 3 do lee:say("Stroke " .. count) end end
      )
      start(lee, "sail")
      say("Cast off, with roll " .. roll .. ".")
    end)
  end,
}

Thing "net" {
  use = function()
    table.insert(state.cargo, "fish " .. math.random(100))
    table.insert(state.crate, "ice")
    state.stray:remove()
  end,
}
