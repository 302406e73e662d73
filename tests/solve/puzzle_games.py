"""Seeded puzzle games, for tests and the benchmark.

A game is a row of acts. Each has a maze of rooms and some chains of steps, which can be done in any
order and together open the way on. A step needs what the one before it gave: an item or a flag.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

MANIFEST = 'id = "puzzles"\ntitle = "{}"\nversion = "1.0"\n'
ITEMS = ("key", "coin", "rope", "lamp", "bone", "gear", "map", "cork", "flute", "comb")
FIXTURES = ("chest", "pump", "statue", "stove", "crate", "loom", "altar", "clock", "cage", "sluice")
PEOPLE = ("clerk", "cook", "guard", "miller", "sailor")
ROOMS = ("hall", "yard", "dock", "attic", "cellar", "lane", "garden", "tower", "forge", "chapel")


class Token(NamedTuple):
    """What a step gives."""

    name: str
    is_item: bool

    @property
    def test(self):
        return f'player():has "{self.name}"' if self.is_item else f"state.{self.name}"


@dataclass
class PuzzleGame:
    """With `hazards`, it may have any dead ends, or no way to win."""

    seed: int
    acts: int = 3
    rooms: int = 25
    chains: int = 8
    steps: int = 5
    has_dead_end: bool = False
    hazards: int = 0
    players: int = 1
    locks: int = 0
    """How many doors in each act need a step to have been done."""
    ties: float = 0
    """The share of steps that also need one of another chain, or an item to combine with."""
    has_shop: bool = False
    """Whether some steps cost a coin, of which just enough lie about."""
    can_drop: bool = False
    """Whether any item can be put down in any room."""
    fatal: str | None = None
    """The command of the planted dead end."""
    commands: list[str] = field(default_factory=list)
    """Every line that can do anything."""

    def __post_init__(self):
        self._chance, self._count = random.Random(self.seed), 0
        self._files, self._tokens, self._doors = defaultdict(list), [], {}
        mazes = [self._maze() for _ in range(self.acts)]
        self._main(mazes[0][0])
        for act, maze in enumerate(mazes):
            self._act(act, maze, mazes[act + 1][0] if mazes[act + 1 :] else None)
        for _ in range(self.hazards):
            self._hazard(self._chance.choice(mazes))
        if self.has_dead_end:
            item, maze = self._chance.choice([it for it in self._tokens if it[0].is_item])
            self.fatal = self._destroyer(item, maze[0] if self.locks else self._chance.choice(maze))

    def write(self, folder: Path) -> Path:
        (folder / "rooms").mkdir(parents=True, exist_ok=True)
        (folder / "game.toml").write_text(MANIFEST.format(f"Puzzles {self.seed}"), encoding="utf-8")
        for name, lines in self._files.items():
            path = "main.lua" if name == "main" else f"rooms/{name}.lua"
            (folder / path).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return folder

    def _name(self, words):
        self._count += 1
        return f"{self._chance.choice(words)}{self._count}"

    def _thing(self, room, name, fields, *commands):
        self._files[room].append(f'Thing "{name}" {{ look = "It is {name}.", {fields} }}')
        self.commands += commands

    def _exit(self, room, to):
        name = self._name(["door"])
        self._thing(room, name, f'exit = "{to}"', f"go {name}")
        return name

    def _lock(self, room, test):
        outside, door = self._doors[room]
        handler = f'go = function() if {test} then player():go "{room}" else say "Locked." end end'
        self._files[outside] = [
            line.replace(f'exit = "{room}"', handler) if f'"{door}"' in line else line
            for line in self._files[outside]
        ]

    def _is_behind(self, room, locked):
        return room in locked or (
            room in self._doors and self._is_behind(self._doors[room][0], locked)
        )

    def _main(self, start):
        self._files["main"][:0] = [
            'state = Global "state" { score = 0, coins = 0 }',
            "player = Player.current",
            'Verb "pull" {}',
            *(f'Player "p{number}" {{ room = "{start}" }}' for number in range(self.players)),
        ]
        if self.can_drop:
            self._files["main"].append('Verb "drop" {}')
        self.commands += ["1", "2", "back", *(f"switch p{it}" for it in range(self.players))]

    def _maze(self):
        rooms = [self._name(ROOMS) for _ in range(self.rooms)]
        for index, room in enumerate(rooms):
            greets = (
                'enter = function(self) if not self.seen then say "New." end self.seen = true end'
            )
            is_greeted = self.rooms > 3 and self._chance.random() < 0.5
            self._files[room].append(f'Room "{room}" {{ {greets if is_greeted else ""} }}')
            if index:
                other = self._chance.choice(rooms[:index])
                self._exit(room, other)
                self._doors[room] = other, self._exit(other, room)
        return rooms

    def _act(self, act, maze, following):
        is_counted = self._chance.random() < 0.5
        locked, done = self._chance.sample(maze[1:], self.locks), []
        turns = [chain for chain in range(self.chains) for _ in range(self.steps)]
        if self.locks or self.ties:
            self._chance.shuffle(turns)
        tokens = defaultdict(list)
        for index, chain in enumerate(turns):
            while done and len(locked) > self.locks * (len(turns) - index - 1) / len(turns):
                self._lock(locked.pop(), self._chance.choice(done[-4:]))
            rooms = [it for it in maze if not self._is_behind(it, locked)]
            is_last = len(tokens[chain]) == self.steps - 1
            bonus = f"state.done{act} = (state.done{act} or 0) + 1" * (is_last and is_counted)
            needs = tokens[chain][-1] if tokens[chain] else None
            tokens[chain].append(self._step(rooms, needs, is_last, bonus, done))
            self._tokens.append((tokens[chain][-1], maze))
        tests = [it[-1].test for it in tokens.values()]
        test = f"state.done{act} == {self.chains}" if is_counted else " and ".join(tests)
        deed = f'player():go "{following}"' if following else "win()"
        gate, room = self._name(["gate"]), self._chance.choice(maze)
        fields = f'go = function() if {test} then {deed} else say "Not yet." end end'
        self._thing(room, gate, fields, f"go {gate}")
        if following and self._chance.random() < 0.5:
            self._exit(following, room)

    def _reward(self, is_last):
        """A token, and the code that gives it."""
        kind = "flag" if is_last else self._chance.choice(["flag", "item", "item", "spawn"])
        token = Token(self._name(["flag"] if kind == "flag" else ITEMS), kind != "flag")
        if kind == "flag":
            return token, f"state.{token.name} = true"
        self._gift(token.name)
        if kind == "item":
            self._thing("main", token.name, self._item_fields(token.name))
            return token, f'player():pick_up "{token.name}"'
        fields = self._item_fields(token.name)
        self._files["main"].append(f'{token.name} = Thing.template "{token.name}" {{ {fields} }}')
        return token, f"player():pick_up({token.name}:spawn {{}})"

    def _gift(self, item):
        self.commands += [
            f"use {item} with p{it}" for it in range(self.players) if self.players > 1
        ]

    def _item_fields(self, item):
        if not self.can_drop:
            return "take = true"
        self.commands += [f"drop {item}", f"take {item}"]
        drop = "function(self) if player():has(self) then player():drop(self) end end"
        return f"take = true, drop = {drop}"

    def _item(self, room, fields=""):
        item = self._name(ITEMS)
        self._gift(item)
        self._thing(room, item, f"{self._item_fields(item)}, {fields}", f"take {item}")
        return item

    def _coin(self, room):
        name = self._name(["penny"])
        handler = "function(self) self:remove() state.coins = state.coins + 1 end"
        self._thing(room, name, f"take = {handler}", f"take {name}")

    def _step(self, rooms, needs, is_last, bonus, done):
        """`done` has a test for each earlier step of the act, and gains this one's."""
        room = self._chance.choice(rooms)
        if not needs and not is_last:
            return Token(self._item(room), True)
        token, gives = self._reward(is_last)
        name = self._name(FIXTURES)
        deed = f"state.{name} = true {gives} {bonus} state.score = state.score + 5"
        flag = f"state.{name}"
        test = f"not state.{name} and {needs.test if needs else 'true'}"
        also = self._chance.choice(done) if done and self._is_tied() else "true"
        if self.has_shop and self._chance.random() < 0.25:
            self._coin(self._chance.choice(rooms))
            also, deed = f"{also} and state.coins > 0", f"state.coins = state.coins - 1 {deed}"
        if needs and needs.is_item and self._chance.random() < 0.75:
            is_combined = self._is_tied()
            deed = f'item:remove() say "It fits." {deed}' + " self:remove()" * is_combined
            fields = (
                f"with = {{ {needs.name} = function(self, item) if {also} then {deed} end end }}"
            )
            if is_combined:
                name = self._item(room, fields)
            else:
                self._thing(room, name, fields)
            self.commands.append(f"use {needs.name} with {name}")
        else:
            ways = [self._verb] * 3 + [self._dialogue] * 2 + [self._riddle, self._closeup]
            self._chance.choice(ways)(room, name, f"{test} and {also}", deed)
        done.append(flag)
        return token

    def _is_tied(self):
        return self.ties and self._chance.random() < self.ties

    def _verb(self, room, name, test, deed):
        verb = self._chance.choice(["use", "pull"])
        fields = f'{verb} = function() if {test} then {deed} else say "Nothing." end end'
        self._thing(room, name, fields, f"{verb} {name}")

    def _dialogue(self, room, name, test, deed):
        person = self._name(PEOPLE)
        self._files[room].append(f"""local {person} = Dialogue "{person}" {{ start = {{
  {{ id = "bye", "Goodbye, {person}.", to = "end" }},
  {{ id = "ask", "About the {name}", when = function() return {test} end,
    run = function() {deed} end }},
}} }}""")
        self._thing(room, person, f"talk = function() {person}:run() end", f"talk {person}")

    def _riddle(self, room, name, test, deed):
        word = self._name(["word"])
        handler = f'function() if {test} and ask "{name}?" == "{word}" then {deed} end end'
        self._thing(room, name, f"talk = {handler}", f"talk {name}", word)

    def _closeup(self, room, name, test, deed):
        self._thing(room, name, f'use = function() show "{name}" end', f"use {name}")
        self._files[name].append(f'Closeup "{name}" {{}}')
        self._verb(name, self._name(["knob"]), test, deed)

    def _destroyer(self, item, room):
        well = self._name(["well"])
        handlers = f"with = {{ {item.name} = function(_, item) item:remove() end }}"
        self._thing(room, well, handlers, f"use {item.name} with {well}")
        return self.commands[-1]

    def _hazard(self, maze):
        room, name = self._chance.choice(maze), self._name(["lever"])
        (token, _), (other, _) = (self._chance.choice(self._tokens) for _ in range(2))
        test = self._chance.choice(["true", other.test, f"not {other.test}"])
        deeds = ["lose()", f'player():go "{self._chance.choice(maze)}"', "win()"]
        if token.is_item and self._chance.random() < 0.5:
            self._destroyer(token, room)
        elif token.is_item:
            self._verb(room, name, f"{test} and {token.test}", f'player():drop "{token.name}"')
            self.commands.append(f"take {token.name}")
        elif self._chance.random() < 0.2:
            self._files["main"].append(
                f'on("enter", function(room) if room.name == "{room}" and {test} '
                f"then state.{token.name} = nil end end)"
            )
        else:
            deeds += [
                f"state.{token.name} = nil",
                f"state.{token.name} = not {token.test} or nil",
            ] * 2
            self._verb(room, name, test, self._chance.choice(deeds))


def small_game(seed: int) -> PuzzleGame:
    """One with few enough states to try them all."""
    chance = random.Random(seed)
    acts, rooms, chains, steps, players = chance.choice(
        [(1, 2, 2, 2, 1), (1, 3, 1, 4, 1), (2, 2, 1, 2, 1), (1, 1, 2, 3, 1), (1, 2, 1, 2, 2)]
    )
    shape = {"acts": acts, "rooms": rooms, "chains": chains, "steps": steps, "players": players}
    if seed % 3 == 0:
        shape |= chance.choice(
            [{"ties": 0.6}, {"has_shop": True}, {"locks": min(1, rooms - 1), "ties": 0.3}]
            + [{"can_drop": True}] * (chains == 1)
        )
    return PuzzleGame(seed, **shape, has_dead_end=seed % 4 == 1, hazards=seed % 4 // 2 * 3)


def write_keypad(folder: Path, code: str = "7351") -> Path:
    """A close-up with ten keys, which opens a safe."""
    (folder / "rooms").mkdir(parents=True, exist_ok=True)
    files = {
        "game.toml": MANIFEST.format("Keypad"),
        "main.lua": 'state = Global "state" { typed = "" }\nPlayer "ada" { room = "vault" }',
        "rooms/vault.lua": """Room "vault" {}
Thing "keypad" { use = function() show "keypad" end }
Thing "safe" { use = function() if state.open then win() end end }""",
        "rooms/keypad.lua": f"""Closeup "keypad" {{}}
for digit = 0, 9 do
  Thing("key" .. digit) {{ use = function()
    state.typed = state.typed .. digit
    if #state.typed < {len(code)} then return end
    if state.typed == "{code}" then state.open = true else say "Wrong." end
    state.typed = ""
  end }}
end""",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder
