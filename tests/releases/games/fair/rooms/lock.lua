-- luacheck: ignore
Closeup "lock" { leave = function() say "Shut." end }
Thing "dial" {
  x = 10, y = 10, text = "dial",
  use = function(self) say "Click." say("The dial is at " .. self.x .. ".") end,
  drag = function(self, x) self.x = x end,
}
