"""Random clicks among players and panels, while timers change both, with loads between frames."""

import random

import pytest

from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Act, Back, Choose, Drag, Switch, Walk
from support import kit_game, playing, same_rows

MAIN = """
state = Global "state" { sum = 0 }
ada = Player "ada" { room = "quay", x = 10, y = 10, inventory = { Thing "pie" {} } }
ben = Player "ben" { room = "tower", x = 90, y = 10 }
function note(n) state.sum = (state.sum * 31 + n + #Player.current().room) % 1000003 end
local chat = Dialogue "chat" { start = { { id = "bye", "Bye", to = "end", run = "Bye." } } }
local deeds = {
  function() ada:take_control() end, function() ben:take_control() end,
  function() show "pad" end, function() hide "pad" end, function() show "note" end,
  function() Player.current():go(math.random(2) == 1 and "quay" or "tower") end,
  function() ben:go(ada.room) end, function() ben:pick_up "pie" end,
  function() Verb.select "look" end, function() wait(0.4) end, function() chat:run() end,
}
function act(self)
  local player = Player.current()
  deeds[math.random(#deeds)]()
  player:say(state.sum .. Player.current().name)
  note(math.random(9))
  if self ~= state then after(math.random(30) / 10, state, "act") end
end
state.act = act
function furnish(declare, name, exit)
  declare(name) {
    setup = function(self) self.setups = (self.setups or 0) + 1 end,
    enter = function() say "In." note(1) end, leave = function() say "Out." note(2) end,
  }
  Thing "lever" { x = 60, y = 10, use = act, drag = act }
  Thing "door" { x = 30, y = 10, exit = exit }
end
show "hud"
"""
ROOMS = {
    "quay": 'furnish(Room, "quay", "tower")',
    "tower": 'furnish(Room, "tower", "quay")',
    "pad": 'furnish(Closeup, "pad", "quay")',
    "note": 'furnish(Closeup, "note", "tower")',
    "hud": 'furnish(Overlay, "hud", "tower")',
}


def click(dice, view):
    figures = view["figures"] + [it for panel in view["panels"] for it in panel["figures"]]
    ref = dice.choice(figures)["ref"]
    return dice.choice(
        [
            *[Act("use", ref)] * 4,
            *[Advance(ms=dice.choice((16, 300, 1500, 4000)))] * 6,
            Act("use", ref, "thing:pie"),
            Drag(ref, 1, 2),
            Switch(dice.choice(("player:ada", "player:ben"))),
            Walk(dice.randint(0, 99), 10),
            Back(),
            Choose("bye"),
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_load_between_any_two_frames_changes_nothing(tmp_path, seed):
    dice = random.Random(seed)
    # The comment keeps the helper from declaring each room itself.
    game = kit_game(tmp_path, MAIN, **{name: f'{it} -- Room "' for name, it in ROOMS.items()})
    with playing(game, seed=seed) as unbroken, playing(game, seed=seed) as reloaded:
        assert unbroken.new_game() == reloaded.new_game()
        for _ in range(200):
            view = unbroken.view()
            assert view["player"] in [it["ref"] for it in view["figures"]]
            if dice.random() < 0.12:
                reloaded.load(reloaded.save("here"))
                # The clock waits while the line under way is given again.
                pause = view["now"] - reloaded.view()["now"]
                assert reloaded.send(Advance(ms=pause)) == unbroken.send(Advance(ms=0))
                assert reloaded.view() == unbroken.view()
            request = click(dice, view)
            assert reloaded.send(request) == unbroken.send(request)
            assert same_rows(reloaded, unbroken)
