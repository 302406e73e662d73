"""A sound game that uses questions, barks, cutaways, hooks and timers has no findings."""

import pytest

from check.checking import found, game

MAIN = """
state = Global "state" { moves = 0 }
rat = Npc "rat" { room = "cellar" }
function state:nag() bark(player, "Hm.") self.timer = after(2, self, "nag") end
on("enter", function() state.moves = state.moves + 1 end)
chat = Dialogue "chat" {
  start = { { id = "a", function() return "Move " .. state.moves end, to = "deep" },
            { id = "bye", "Bye", to = function() return back end } },
  deep = { { id = "up", "Up", to = back } },
}
"""
QUAY = """
Thing "hatch" { use = function()
  cancel(state.timer)
  state.timer = after(1, state, "nag", { pauses = true })
  cutaway("cellar", function() rat:say "Who?" state.name = ask "Name?" end)
  if choose { "Chat", "Go" } == 1 then chat:run() end
end }
"""
CELLAR = """
Room "cellar" { setup = function() ambient(function() while true do rat:say "Eek." end end) end }
"""


@pytest.mark.slow
def test_each_is_saved_and_loaded_without_a_finding(tmp_path):
    steps = "use hatch; Ada; 1; 1; /wait 5; 1; 2; /wait 5"
    assert found(game(tmp_path, QUAY, MAIN, steps, cellar=CELLAR)) == []
