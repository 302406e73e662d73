-- luacheck: std +moonkeep, globals state player
state = Global "state" { boxes = {}, labels = {}, moths = {} }
player = Player "ines" { label = "Ines", room = "attic" }
