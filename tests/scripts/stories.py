"""Writes a random game of concurrent scripts."""

from support import kit_game

ROOMS = ("quay", "tower")
HANDLERS = 4

MAIN = """
state = Global "state" {{ sum = 0, log = {{}} }}
player = Player "ines" {{ room = "quay", x = 10, y = 10 }}
local lee = Npc "lee" {{ room = "quay", x = 90, y = 40 }}
local Gull = Npc.template "gull" {{ hunger = 2, scenery = true }}
local function note(n) state.sum = (state.sum * 31 + n) % 1000003 end
local chat = Dialogue "chat" {{ start = {{
  {{ id = "once", "Once", once = true, run = function() note(5) lee:say "Only once." end }},
  {{ id = "more", "More", run = function() lee:say("Sum " .. state.sum) end }},
  {{ id = "bye", "Bye", to = "end" }},
}} }}
function state:ring() note(7) say("Ring " .. self.sum) end
handlers = {{ {handlers} }}
"""

ROOM = """
local room = Room "{name}" {{ setups = 0, visits = 0 }}
function room:setup()
  self.setups = self.setups + 1
  self.roll = math.random(1000)
  after(3, state, "ring")
end
function room:enter() self.visits = self.visits + 1 say("Visit " .. self.visits) end
for number, handler in ipairs(handlers) do
  Thing("lever" .. number) {{ x = 40 * number, y = 20, use = handler }}
end
"""


def write_story(folder, dice):
    handlers = ", ".join(_function(dice, 3, own=True) for _ in range(HANDLERS))
    rooms = {name: ROOM.format(name=name) for name in ROOMS}
    return kit_game(folder, MAIN.format(handlers=handlers), **rooms)


def _function(dice, depth, own=False):
    return f"function() local n = math.random(9) {_block(dice, depth, own)} note(n) end"


def _block(dice, depth, own):
    return "\n".join(_statement(dice, depth, own) for _ in range(dice.randint(1, 3)))


def _statement(dice, depth, own):
    """Only the player's own script talks or travels, as in a real game."""
    actor, number = dice.choice(("player", "lee")), dice.randint(1, 99)
    simple = [
        f'{actor}:say("Line {number}: " .. n .. " " .. state.sum)',
        f"wait({number / 40})",
        f"if not {actor}:walk_to({number}, 30) then note(3) end note({actor}.x)",
        f"n = n + math.random({number}) note(n)",
        "table.insert(state.log, n) state:persist()",
        "local gull = Gull:spawn { room = player.room } wait(0.3) gull.hunger = n",
        'local gull = Room.get("quay"):npcs()[2] if gull then gull:remove() note(#gull.name) end',
        f'after({number / 20}, state, "ring")',
        "note(os.time() % 7)",
    ]
    if own:
        simple += [f'player:go("{dice.choice(ROOMS)}", {{ x = 5, y = 5 }})', "chat:run()"]
    if depth == 0 or dice.random() < 0.45:
        return dice.choice(simple)
    inner = depth - 1
    return dice.choice(
        [
            f"for i = 1, 2 do n = n + i {_block(dice, inner, own)} end",
            f"if math.random(2) == 1 then {_block(dice, inner, own)} else note(1) end",
            f"start({_function(dice, inner)})",
            f"together({_function(dice, inner)}, {_function(dice, inner)})",
            f"cutscene({_function(dice, inner, own)})",
        ]
    )
