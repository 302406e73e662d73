-- luacheck: std lua54+moonkeep
Room "tower" {}
Thing "stairs" { exit = "quay" }
