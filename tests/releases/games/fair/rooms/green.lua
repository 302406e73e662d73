-- luacheck: ignore
local green = Room "green" { walk = { { 0, 50, 320, 50, 320, 170, 0, 170 } } }
local throws = 0

function green:setup()
  music "organ.wav"
  sound("crowd.wav", { loop = true, volume = 0.5 })
end

Thing "carousel" { use = function() start(state, "carousel") end }
Thing "booth" { use = function() state:buy() end }
Thing "flap" { x = 5, y = 150, exit = "tent" }
Thing "safe" { use = function() show "lock" end }
Thing "cart" {
  x = 100, y = 100, footprint = { -10, -30, 20, 60 },
  push = function(self) self.y = 140 bark(goose, "Honk!") say "Heave." say "Ho." end,
}
Region "puddle" {
  area = { 150, 50, 30, 120 },
  enter = function(_, actor) say(actor.name .. " splashes.") end,
}
Thing "bell" {
  use = function() state.timer = after(200, state, "ring", { pauses = true }) end,
  push = function() say("Cancelled: " .. tostring(cancel(state.timer))) end,
}
Thing "kite" {
  stand = false, x = 30, y = 30,
  use = function(self)
    throws = throws + 1
    shake(9)
    music("waltz.wav", { fade = 8 })
    together(function() animate(self, { x = self.x + 50, zoom = 2 }, 5) end, function()
      wait(2)
      say("Throw " .. throws)
    end)
    say(("At %d, zoom %d."):format(self.x, self.visuals.zoom))
  end,
}
Thing "teller" {
  talk = function()
    local name = ask "Your name?"
    local card = choose { "The tower", "The moon" }
    cutaway("tent", function() say "Meanwhile." say(name .. " drew " .. card .. ".") end)
  end,
}
