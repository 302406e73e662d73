"""A save from the middle of each feature loads in a new process, and plays on as if unbroken."""

from contextlib import closing

import pytest

from moonkeep.tools.check.twin import named_by_content
from moonkeep_db import Store
from support import kit_game, moonkeep

MAIN = """
Verb "push" { words = { "shove" } }
Verb "tie" { preposition = "to" }
state = Global "state" { steps = 0 }
ines = Player "ines" { room = "quay", x = 10, y = 100 }
tom = Player "tom" { room = "tower", x = 30, y = 100 }
ines.inventory = { Thing "rope" {} }
goose = Npc "goose" { room = "quay", x = 40, y = 120 }
lee = Npc "lee" { room = "quay", x = 60, y = 60 }

function step(text) state.steps = state.steps + 1 say(text .. " " .. state.steps) end
function state:ring() step "Ring" end
on("leave", function(room, to) step(room.name .. " to " .. to.name) end)
on("enter", function(room, from) if from then step(room.name .. " from " .. from.name) end end)

Overlay "status" {}
Thing "score" { room = "status", text = 0, x = 300, y = 14, shortcut = "s",
  use = function(self) step "Count" self.text = self.text + 1 step "Counted" end }

local chat = Dialogue "chat" {
  start = {
    { id = "more", function() return "More than " .. state.steps end,
      to = function() return "deep" end },
    { id = "bye", "Bye", to = "end" },
  },
  deep = { { id = "up", "Up", to = back, run = function() step "Going" step "up" end } },
}
function lee:talk() chat:run() step "Parted" end
function lee:use() local name = ask "Name?" step(name) step("Chose " .. choose { "A", "B" }) end
function lee:push() bark(self, "Oi!") step "Pushed" step "Again" end
function lee:take() cutaway("tower", function() step "Meanwhile" step "above" end) step "Back" end
function goose:use()
  start(function() for _ = 1, 2 do step(self:walk_to(300, 100) and "There" or "Stopped") end end)
end
function goose:talk() self:start_following(ines) end
function goose:look() step(self.room .. " " .. table.concat({ self:current_position() }, ",")) end
"""
ROOMS = {
    "quay": """
    local near = { { 0, 50, 200, 50, 200, 170, 0, 170 } }
    local far = { { 220, 50, 320, 50, 320, 170, 220, 170 } }
    local quay = Room "quay" { walk = { near, far } }
    Thing "cart" { x = 100, y = 100, footprint = { -10, -30, 20, 60 }, aliases = { "wagon" },
      push = function(self) step "Heave" self.y = 140 step "Ho" end,
      tie = { rope = function(_, rope) step(rope.label) step "holds" end } }
    Thing "plank" { area = { 180, 90, 195, 90, 190, 110 }, use = function()
      quay.walk = { near, { { 200, 95, 220, 95, 220, 105, 200, 105 } }, far } step "Laid"
    end }
    Thing "buoy" { x = 300, y = 100, look = function() step "Reached" end }
    Thing "gap" { stand = false, x = 210, y = 60, use = function()
      step(tostring(select(2, ines:walk_to(300, 100))))
      ines:walk_to(-40, 100, { anywhere = true }) step("At " .. ines.x)
    end }
    Region "puddle" { area = { 120, 50, 30, 120 },
      enter = function(_, actor) step("In at " .. actor:current_position()) end,
      leave = function(_, actor) actor:stop_walking() step("Out at " .. actor.x) end }
    Thing "bell" { stand = false, x = 9, y = 9,
      use = function() state.timer = after(30, state, "ring", { pauses = true }) step "Set" end,
      push = function() step(tostring(cancel(state.timer))) end }
    Thing "lid" { x = 20, y = 60, use = function() show "box" end,
      push = function() show "status" end }
    Thing "whistle" { use = function() step "Peep" tom:take_control() step "Me" end }
    Thing "kite" { stand = false, x = 30, y = 30, use = function(self)
      shake(9)
      together(function() animate(self, { x = self.x + 50, zoom = 2 }, 5) end,
        function() step "Up" self.x = 3 step "Tugged" end)
      step(self.x .. " " .. self.visuals.zoom)
    end }
    Thing "stairs" { x = 5, y = 150, exit = "tower" }
    """,
    "box": """
    Closeup "box" { leave = function() step "Shut" end }
    Thing "knob" { x = 10, y = 10, text = "turn", use = function() step "Click" step "Clack" end,
      drag = function(self, x) step "Slide" self.x = x step("At " .. self.x) end }
    """,
    "tower": 'Thing "down" { x = 5, y = 150, exit = "quay" }',
}

# The lines before a save, with `/step` to hold the last of them midway, and the lines after it.
FEATURES = {
    "verb": ("/step 2; shove wagon", "push cart"),
    "verb of two things": ("/step 2; tie rope to cart", "tie rope to cart"),
    "players": ("/step 2; use whistle", "go down; switch ines; give rope to tom; inventory"),
    "follower": ("talk goose; /step 2; go stairs", "/wait 9; look goose; go down; look goose"),
    "close-up": ("use lid; /step 1; use knob", "use knob; back"),
    "drag": ("use lid; /step 1; drag knob 50 10", "back"),
    "overlay": ("push lid; /step 1; use score", "go stairs; s"),
    "typed text": ("use lee", "Captain; 2"),
    "choose": ("use lee; Captain", "2"),
    "region": ("use goose; /wait 1.6", "/wait 0.1; look goose; /wait 9"),
    "shape and floor": ("use plank; use plank; use goose; /wait 5", "/wait 9; look buoy"),
    "footprint": ("/step 2; push cart", "walk 115 140; look goose"),
    "reach": ("push cart; walk 170 60; /step 3; use gap", "look goose"),
    "timer": ("use bell; /wait 20; use lid; /wait 60", "/wait 60; back; /wait 15; push bell"),
    "cancelled timer": ("use bell; /wait 20", "push bell; /wait 60"),
    "cutaway": ("/step 2; take lee", "look"),
    "dialogue": ("talk lee; 1; /step 1; 1", "1; 1; 2"),
    "hooks": ("/step 2; go stairs", "go down"),
    "tween": ("/step 2; use kite", "use kite"),
    "bark": ("/step 2; push lee", "push lee"),
}


def played(game, saves, title, *lines):
    """What the game prints, and its rows at the end, where it is saved under `title`."""
    typed = "\n".join([*lines, f"/save {title}", ""])
    done = moonkeep("play", game, "--text", "--saves", saves, typed=typed)
    assert done.returncode == 0
    assert "There is no" not in done.stderr
    with closing(Store(saves, "test")) as store, closing(store.load(store.find(title))) as run:
        return done.stdout, sorted(named_by_content(run.rows.all()))


@pytest.mark.slow
@pytest.mark.parametrize("lines", FEATURES.values(), ids=FEATURES)
def test_play_and_undo_go_on_in_a_new_process(tmp_path, lines):
    game, saves = kit_game(tmp_path / "game", MAIN, **ROOMS), tmp_path / "saves"
    before, after = (part.split("; ") for part in lines)
    # Play goes on, is undone to before the turn in which it was saved, and goes on again.
    onward = ["/resume", *after, *["/undo"] * (len(after) + 1), before[-1], *after]
    beginning, _ = played(game, saves, "middle", *before)
    whole, rows = played(game, saves, "unbroken", *before, *onward)
    resumed, resumed_rows = played(game, saves, "resumed", "/load middle", *onward)
    rest = whole.removeprefix(beginning)
    assert rest.strip()
    assert resumed.endswith(rest)
    assert resumed_rows == rows
