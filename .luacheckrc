max_line_length = 100
std = "lua54"

-- Ported games run these on Lua 5.1 as well.
for _, shared in ipairs { "base", "sandbox", "persist", "ported", "terminal", "instead" } do
  files["lua/moonkeep/" .. shared] = { std = "lua51+lua54" }
end

stds.moonkeep = {
  read_globals = {
    "Room", "Player", "Npc", "Global", "Thing", "Dialogue", "persistable", "register_class",
    "say", "wait", "cutscene", "together", "start", "ambient", "after", "allow_saving", "win",
    "lose", "fade", "camera", "music", "sound", "profile", "migrate", "json", "luaController",
    "Verb", "Closeup", "Overlay", "Region", "show", "hide",
    "ask", "choose", "back", "bark", "cancel", "cutaway", "on",
    "animate", "shake", "stop_sound", "phrase",
  },
}
files["tests/state"] = { std = "lua54+moonkeep" }
files["lua/games"] = {
  std = "lua54+moonkeep",
  allow_defined_top = true,
  unused_args = false,
}
