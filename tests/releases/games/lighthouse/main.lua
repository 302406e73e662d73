-- luacheck: std lua54+moonkeep, globals state player Gull Purse, no unused args
state = Global "state" { coins = 3, torch = "new", bag = { "string" } }
player = Player "ines" { room = "quay", x = 10, y = 100 }
Gull = Npc.template "gull" { look = function(self) say("Gull " .. self.number) end }
Purse = register_class("Purse", { __index = { worth = function(self) return self.n * 12 end } })

Npc "lee" {
  room = "quay", x = 200, y = 100,
  hail = function(self) wait(0.5) self.hailed = true end,
  chime = function() state.chimed = true end,
  call = "Last ferry!",
}
