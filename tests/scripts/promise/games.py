"""Random games of concurrent scripts, as trees that can be edited and made smaller.

The source marks each place where an edit may change it: `$(edit|old|new)$` for an expression, and
`$[edit|old|new]$` for a statement. So a game has three versions for each edit. Beside the old and
the new there is the oracle, which holds both and turns from one to the other when its profile says
so. Unbroken play of the oracle shows what a load into the new version must do. A fourth part in a
mark gives the oracle's own text.
"""

import re
from dataclasses import dataclass, replace
from textwrap import indent

ROOMS = ("quay", "tower")
HANDLERS = ("1", "2", "3")

# Each is in main.lua only if the game uses a name that it defines.
DEFINITIONS = {
    "edited": 'function edited() return profile.get "edited" end',
    "note": "function note(n) state.sum = (state.sum * 31 + math.floor(n)) % 1000003 end",
    "lee": 'lee = Npc "lee" { room = "quay", x = 90, y = 40 }',
    "Gull": 'Gull = Npc.template "gull" { hunger = 2, scenery = true }',
    "pulls": "local pulls = 0",
    "total": "total = 0",
    "latest": "local latest",
    "coin": 'coin = Thing "coin" { room = "quay" }',
    "seen": "local seen = { first = 1 }",
    "MOODS": "local MOODS = { calm = { level = 1 }, angry = { level = 9 } }",
    "tides": 'local tides = persistable({ turned = 0 }, "global", "tides")',
    "Purse": "local Purse = {} Purse.__index = Purse\n"
    "function Purse:add(n) self.gold = self.gold + n return self.gold end",
    "next_ticket|counter": "local function counter()\n"
    "  local count = 0 return function() count = count + 1 return count end\n"
    "end\nlocal next_ticket = counter()",
    "buy": "local function buy() local price = $(rule|8|12)$\n"
    "  if state.coins >= price then\n"
    "    state.coins, state.swords = state.coins - price, state.swords + 1\n"
    "  end\nend",
    "sheet|perks": 'sheet = Global "sheet" { stats = STATS }\nlocal perks = STATS',
    "describe": """local function describe(t) return table.concat({
  t.might, $(table|t.title|t.title|edited() and "novice" or t.title)$, tostring(t.curse),
  $(table|t.luck|t.luck|edited() and 5)$ or 0, t.deep.a, t.kit.shield or 0,
  $(table|t.deep.b|t.deep.b|edited() and 3 or t.deep.b)$, table.concat(t.list, ","),
  $(table|t.mood|t.mood|edited() and t.mood == 1 and 7 or t.mood)$ }, " ") end""",
    "chat": """chat = Dialogue "chat" { start = {
  { id = "once", "Once", once = true, run = function() note(5) say "Only once." end },
  { id = "more", "More", when = function() return state.sum % 4 > 0 end,
    run = function() <more> end },
  { id = "bye", "Bye", to = "end" },
} }""",
    "ring": "function state:ring() <ring> end",
}
# Where it stands, the oracle's declaration is the old one, and `describe` tells what the new adds.
STATS = """{ might = 1, curse = true, title = $(table|"nvoice"|"novice"|"nvoice")$,
  luck = $(table|nil|5|nil)$, mood = $(table|1|7|1)$, deep = { a = 1, b = $(table|2|3|2)$ },
  list = $(table|{ 1, 2 }|{ 1, 2, 9 }|{ 1, 2 })$,
  kit = $(table|{ sword = 1 }|{ sword = 1, shield = 1 }|{ sword = 1 })$ }"""

MAIN = """$[elsewhere||-- An update.\n\nlocal unused = 1 function helper() return unused end
Thing "barrel" { look = "New." }|]$
state = Global "state" { sum = 0, coins = 40, swords = 0, tally = 0, before = 0, after = 0,
  log = {}, box = { n = 0 }, bag = { a = 1, b = 2 } }
player = Player "ines" { room = "quay", x = 10, y = 10 }
"""

ROOM = """$[elsewhere||local function sweep() return 1 end\n|]$
local room, creaks = Room "NAME" { setups = 0 }, 0
function room:setup()
  self.setups, self.open, self.paint = self.setups + 1, false, $(setup|"red"|"blue")$
  <setup>
end
function room:enter() <enter> end
Thing "lever" { x = 40, y = 20, use = function() <lever> end }
"""
OPENING = "for _, t in ipairs { sheet.stats, perks } do t.list[1], t.kit = 5, { sword = 2 } end"

# In these, `#ID` is a number of its own and `#SECONDS` a short time. Every script has the locals
# `n`, a number, and `mine`, a table.
LOCALS = "local n, mine = 1, { count = 0 }"
ACTIONS = [
    'say($(reword|"Line #ID: "|"Words #ID: ")$ .. n .. " " .. state.sum)',
    'lee:say($(reword|"Line #ID"|"Words #ID")$)',
    'player:say("Line #ID: " .. mine.count)',
    "wait(#SECONDS)",
    "wait(#SECONDS)",
    "note(lee:walk_to(#ID, 30) and lee.x or 3)",
    'do local function tail(...) return say("Tail #ID: " .. select("#", ...)) end tail(n, nil) end',
]
TABLE_CHANGES = [
    "for _, t in ipairs { sheet.stats, perks } do t.might, t.curse = t.might + 1, nil end",
    "for _, t in ipairs { sheet.stats, perks } do t.deep.a, t.mood = n, 3 end",
]
DESCRIBE = 'print(describe(sheet.stats) .. " / " .. describe(perks))'
EDITED = {
    "add": ['$[add||say "Added #ID"]$', "$[add||state.tally = state.tally + 1]$"],
    "cut": ['$[cut|say "Cut #ID"|]$', "$[cut|state.tally = state.tally + 1|]$"],
    "rule": ["buy()"],
    "table": [DESCRIBE, DESCRIBE, *TABLE_CHANGES],
}
CHANGES = [
    "n = n % 50 + math.random(9)",
    "n = state.sum % 7",
    "note(n + mine.count + #mine)",
    "note(os.time() % 7)",
    "mine.count = mine.count + n",
    "mine[#mine % 3 + 1] = n",
    "table.insert(state.log, n) if #state.log > 3 then note(table.remove(state.log, 1)) end",
    "state.box.n = state.box.n + 1 note(state.box.n)",
    "state.box = { n = n }",
    'state.bag["k" .. n % 3] = state.sum % 2 == 0 and n or nil',
    'local odd = Room.get("quay"):npcs()[2] if odd then odd:remove() note(#odd.name) end',
    "Room.get(player.room).open = true",
    "pulls = pulls + 1 note(pulls)",
    "total = total + n note(total)",
    "seen[n % 3 + 1] = (seen[n % 3 + 1] or 0) + 1 note(seen[n % 3 + 1])",
    "note(next_ticket())",
    "tides.turned = tides.turned + 1 note(tides.turned)",
    "note(state.mood == MOODS.angry and 1 or 2) state.mood = n > 3 and MOODS.calm or MOODS.angry",
    "state.purse = state.purse or setmetatable({ gold = 0 }, Purse) note(state.purse:add(n))",
    *TABLE_CHANGES,
    'n = #table.concat(state.log, ",") + #json.encode(state.bag)',
    "table.sort(state.log, function(a, b) return a > b end) n = table.unpack(state.log) or 1",
    "n = #(next(state.bag) or '') + #state.log",
    "if player:has(coin) then player:drop(coin) n = 2 else player:pick_up(coin) n = 3 end",
    "n = #Room.get(player.room):things() + #player.inventory",
    'n = chat:chosen "once" and 4 or 5',
    "n = math.floor(lee.x) % 9 lee:face(player)",
    "latest = state.box note(latest.n)",
    "if latest then latest.n = latest.n + 1 end",
]
# What only a command's own script does, as in a real game.
COMMANDS = ["chat:run()", "chat:run()", *(f'player:go("{it}", {{ x = 5, y = 5 }})' for it in ROOMS)]
# What a timer's handler and `setup`'s function must not do, or they would never end.
CALLS = ['after(#SECONDS, state, "ring")', 'start(state, "ring")', "state.greet()"]

# `BLOCK` goes on in the same script, and `SCRIPT` is another, which may share the locals.
NESTS = [
    "for i = 1, 3 do n = n + i BLOCK end",
    "for _ = 1, 2 do BLOCK end",
    "do local left = 3 repeat BLOCK left = left - 1 until left == 0 end",
    "if math.random(2) == 1 then BLOCK else BLOCK end",
    "if state.sum % 2 == 0 then BLOCK end",
    "for key, value in pairs(state.bag) do note(#key + value) BLOCK end",
    "for _, value in ipairs(state.log) do BLOCK note(value) end",
    'for word in ("a bb"):gmatch "%a+" do BLOCK note(#word) end',
    'note(pcall(function() BLOCK if n % 2 == 0 then error "no" end end) and 1 or 2)',
    "do local function step(by) n = n + by BLOCK end step(1) step(2) end",
    "do local count = counter() count() BLOCK note(count()) end",
    "do local turn = coroutine.wrap(function() coroutine.yield(1) return 2 end) turn() BLOCK "
    "note(turn()) end",
    "do local box = state.box BLOCK box.n = box.n + 1 note(box.n + state.box.n) end",
    "do local box = { n = n } state.box = box BLOCK box.n = box.n + 1 note(state.box.n) end",
    "do local box = { n = n } BLOCK state.box = box BLOCK note(box == state.box and 1 or 0) end",
    "do local gull = Gull:spawn { room = player.room } BLOCK gull.hunger = gull.hunger + n "
    "note(gull.hunger) end",
    "do local n, mine = n, { count = 0 } BLOCK note(n + mine.count) end",
    "do local function down(k) if k > 0 then BLOCK down(k - 1) note(k) end end down(2) end",
    "do local k = 0 ::again#ID:: k = k + 1 do BLOCK end if k < 2 then goto again#ID end end",
    "do local _ <close> = setmetatable({}, { __close = function() note(n) end }) BLOCK end",
    "do local purse = setmetatable({ gold = n }, Purse) BLOCK note(purse:add(1)) end",
    "do local _, why = pcall(function() BLOCK error { code = n } end) note(why.code) end",
    "for _, npc in ipairs(Room.get(player.room):npcs()) do BLOCK note(#npc.name) break end",
    "do local mood, held = state.mood, seen BLOCK note(mood == MOODS.calm and #held or 7) end",
    "for i = 1, 2 do start(function() SCRIPT note(i) end) end",
    "start(function() SCRIPT end)",
    f"start(function() {LOCALS} SCRIPT note(n) end)",
    "together(function() SCRIPT end, function() SCRIPT end)",
]
ENDLESS = [
    "start(function() while true do SCRIPT wait(2 + #SECONDS) end end)",
    f"start(function() {LOCALS} while true do wait(2 + #SECONDS) SCRIPT end end)",
    "start(function() for lap = 1, math.huge do SCRIPT note(lap) wait(2 + #SECONDS) end end)",
    "start(function() while state.sum % 5 ~= 0 do wait(1) end SCRIPT end)",
    "start(function() wait(20) SCRIPT end)",
]
CUTSCENE = "cutscene(function() BLOCK end)"


@dataclass(frozen=True)
class Statement:
    code: str
    blocks: tuple[tuple["Statement", ...], ...] = ()
    fixed: bool = False
    """The trial needs it, so it is never shrunk away."""


@dataclass(frozen=True)
class Game:
    bodies: dict[str, tuple[Statement, ...]]
    one_line: bool

    def files(self, edit=None, version="old"):
        """The Lua of each file. `version` is "old", "new" or "oracle"."""
        one_line = self.one_line != (edit == "layout" and version == "new")

        def body(match):
            code = _render(self.bodies.get(match[1], ()), one_line)
            uses_locals = match[1] != "setup" and re.search(r"\b(n|mine)\b", code)
            return _nested(f"{LOCALS}\n{code}" if uses_locals else code, one_line)

        def finished(source):
            source = re.sub(r"<(?!close)(\w+)>", body, source.replace("STATS", STATS))
            return _version_of(source, edit, version)

        handlers = [name for name in self.bodies if name.isdigit() and self.bodies[name]]
        carried = "".join(f'Thing "{it}" {{ use = function() <{it}> end }},\n' for it in handlers)
        ending = finished(f"player.inventory = {{\n{carried}}}\n")
        rooms = {f"rooms/{name}.lua": finished(ROOM.replace("NAME", name)) for name in ROOMS}
        definitions = {names: finished(code) for names, code in DEFINITIONS.items()}
        # Rooms see only main.lua's globals, so what they run of its locals is a function there.
        shared = finished(self._for_rooms())
        used = _used(definitions, ending + shared + "".join(rooms.values()))
        main = finished(MAIN) + "".join(f"{code}\n" for code in used) + shared + ending
        return {"main.lua": main, **rooms}

    def _for_rooms(self):
        names = [name for name in ("arrive", "pull", "greeting") if name in self.bodies]
        return "".join(f"function {name}() <{name}> end\n" for name in names)

    def with_body(self, name, *statements):
        return replace(self, bodies=self.bodies | {name: statements})

    def smaller(self):
        for name, block in self.bodies.items():
            yield from (self.with_body(name, *less) for less in _smaller(block))


def random_game(rng, edit):
    """It has plenty of places for that sort of edit."""

    def block(depth, kinds, count=None):
        return tuple(statement(depth, kinds) for _ in range(count or rng.randint(1, 3)))

    def statement(depth, kinds):
        if depth and rng.random() < 0.55:
            endless = "endless" in kinds and rng.random() < 0.3
            code = rng.choice(ENDLESS if endless else NESTS + [CUTSCENE] * ("command" in kinds))
        else:
            pools = [ACTIONS] * 4 + [CHANGES] * 4 + [EDITED.get(edit, CHANGES)] * 3
            pools += [COMMANDS] * ("command" in kinds) + [CALLS] * ("calls" in kinds)
            code = rng.choice(rng.choice(pools))
        code = code.replace("#ID", str(numbers.pop()))
        code = code.replace("#SECONDS", str(rng.randint(1, 30) / 10))
        inner = {"BLOCK": kinds - {"endless"}, "SCRIPT": kinds - {"endless", "command"}}
        holes = re.findall("BLOCK|SCRIPT", code)
        return Statement(code, tuple(block(depth - 1, inner[hole]) for hole in holes))

    numbers = list(range(2000, 0, -1))
    anything = {"endless", "command", "calls"}
    bodies = {name: block(rng.choice([1, 2, 2, 3]), anything, 3) for name in HANDLERS}
    bodies |= {name: block(1, set()) for name in ("more", "ring", "greeting")}
    bodies |= {
        "pull": block(2, anything),
        "lever": (Statement("creaks = creaks + 1 note(creaks)"), Statement("pull()")),
        "enter": (Statement("arrive()", fixed=edit == "table"),),
        "arrive": (Statement(OPENING, fixed=edit == "table"), *block(1, set())),
        "setup": (
            Statement("self.roll = math.random(1000)"),
            Statement('after(3, state, "ring")'),
            Statement(
                "local visit = self.setups state.greet = function() BLOCK note(visit) end",
                ((Statement("wait(0.5)"), Statement("greeting()")),),
            ),
        ),
    }
    return Game(bodies, one_line=rng.random() < 0.3)


def _render(block, one_line):
    def render(statement):
        blocks = iter(statement.blocks)
        return re.sub(
            " (BLOCK|SCRIPT) ",
            lambda _: _nested(_render(next(blocks), one_line), one_line),
            statement.code,
        )

    return "\n".join(map(render, block))


def _nested(code, one_line):
    if one_line or not code:
        return f" {' '.join(code.splitlines())} "
    return f"\n{indent(code, '  ')}\n"


def _version_of(source, edit, version):
    def choose(match):
        sort, old, new, *oracle = (match[1] or match[2]).split("|")
        if sort != edit or version == "old":
            return old
        if version == "new":
            return new
        if oracle:
            return f"({oracle[0]})" if match[1] else oracle[0]
        if match[1]:
            return f"(edited() and {new} or {old})"
        return f"if edited() then {new} else {old} end"

    return re.sub(r"\$\((.*?)\)\$|\$\[(.*?)\]\$", choose, source, flags=re.DOTALL)


def _used(definitions, source):
    used = set()
    while new := {
        names for names in definitions.keys() - used if re.search(rf"\b({names})\b", source)
    }:
        used |= new
        source += "\n".join(definitions[names] for names in new)
    return [code for names, code in definitions.items() if names in used]


def _smaller(block):
    if len(block) > 1 and not any(statement.fixed for statement in block):
        yield ()
    for at, statement in enumerate(block):
        before, after = block[:at], block[at + 1 :]
        if not statement.fixed:
            yield before + after
            yield from (before + inner + after for inner in statement.blocks)
        for index, inner in enumerate(statement.blocks):
            for less in _smaller(inner):
                blocks = (*statement.blocks[:index], less, *statement.blocks[index + 1 :])
                yield (*before, replace(statement, blocks=blocks), *after)
