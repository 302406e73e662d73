-- luacheck: ignore
Room "tent" {}
table.insert(STALLS, "tent")
Thing "flap" { x = 5, y = 150, exit = "green" }
