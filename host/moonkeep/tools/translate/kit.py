"""What the kit does with a game's values: which it shows, and who speaks them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from moonkeep.core.source import Node
from moonkeep.kinds.kit.wording.literals import DECLARATIONS, ROOMS, Literal, field_of
from moonkeep.tools.translate.cells import Cell
from moonkeep.tools.translate.flow import UNKNOWN, Flow, Function, Native, Site, Table, Write

NARRATOR = "narrator"
VERB = "A verb"
"""The role of a verb's name, from which the kit makes a label."""
_HANDLERS = ("look", "use", "take", "talk", "go", "with", "refusals", "enter", "leave", "drag")
_SPRITE_KEYS = ("image", "files", "frames", "row")
_LABELLED = (*ROOMS, "Thing", "Npc", "Player")


@dataclass(frozen=True, eq=False)
class Entity:
    """What a declaration such as `Thing "lamp" { ... }` gives."""

    kind: str
    names: Cell
    tables: Cell


@dataclass(frozen=True, eq=False)
class Phrase:
    node: Node
    texts: Cell
    plurals: Cell


@dataclass(frozen=True)
class Sink:
    """Somewhere that words reach the player."""

    values: Cell
    role: str
    """For a translator, such as "A name"."""
    speakers: Cell | None = None
    is_typed: bool = False


def strings_in(cell: Cell) -> list[str]:
    return [value.text for value in cell if isinstance(value, Literal)]


@dataclass
class Kit:
    flow: Flow
    sinks: list[Sink] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    _declared_in: dict[Table, Entity] = field(default_factory=dict)

    def solve(self) -> None:
        self._define()
        self.flow.solve()
        verbs = [it for it in self.entities if it.kind == "Verb"]
        handlers = {*_HANDLERS, *(name for verb in verbs for name in strings_in(verb.names))}
        handlers |= set(strings_in(self.flow["timer methods"]))
        self._declared_in = {table: it for it in self.entities for table in it.tables}
        for write in self.flow.writes:
            for owner in self._owners(write):
                self._bind_self(owner, write.value, write.key in handlers)
        self.flow.settle()
        for write in self.flow.writes:
            self._note_write(write, handlers)
        for entity in self.entities:
            self._note_entity(entity)
        self.flow.settle()

    def label(self, entity: Entity) -> str:
        cells = (self.flow[table, key] for key in ("label", "name") for table in entity.tables)
        return next((it for cell in (*cells, entity.names) for it in strings_in(cell)), "")

    @property
    def players(self) -> Cell:
        return self.flow["declared", "Player"]

    def _define(self) -> None:
        flow = self.flow
        narrator = flow.holding(NARRATOR)

        def showing(index: int, role: str) -> Callable[[Site], None]:
            return lambda site: self._show(site.argument(index), role)

        def speak(site: Site) -> None:
            self._speak(site.argument(1), site.argument(0))

        def spawn(site: Site) -> None:
            flow.link(site.argument(0), flow.result(site))
            self._show(flow.read(site.argument(1), "name"), "A name")

        def ask(site: Site) -> None:
            self._show(site.argument(0), "A question")
            flow.add(flow.result(site), UNKNOWN)

        flow.define(
            {
                **{name: partial(self._declare, name) for name in DECLARATIONS},
                **{f"{name}.get": partial(self._get, name) for name in DECLARATIONS},
                "Npc.template": partial(self._declare, "Npc"),
                "Player.current": lambda site: flow.link(self.players, flow.result(site)),
                ".spawn": spawn,
                **dict.fromkeys(
                    ("say", "win", "lose"), lambda site: self._speak(site.argument(0), narrator)
                ),
                ".say": speak,
                "bark": speak,
                "ask": ask,
                "choose": lambda site: self._show(flow.elements(site.argument(0)), "A choice"),
                "allow_saving": showing(1, "Why the game cannot be saved"),
                "print": showing(0, "Printed in the terminal"),
                "phrase": self._phrase,
                "after": lambda site: flow.link(site.argument(2), flow["timer methods"]),
                "start": lambda site: flow.link(site.argument(1), flow["timer methods"]),
                "profile.set": lambda site: flow.link(site.argument(1), flow["profile"]),
                "profile.get": lambda site: flow.link(flow["profile"], flow.result(site)),
            }
        )

    def _show(self, values: Cell, role: str, is_typed: bool = False) -> None:
        self.sinks.append(Sink(values, role, is_typed=is_typed))

    def _speak(self, values: Cell, speakers: Cell, role: str = "") -> None:
        self.sinks.append(Sink(values, role, speakers))

    def _declare(self, kind: str, naming: Site) -> None:
        flow, kind = self.flow, kind.partition(".")[0]

        def finish(site: Site) -> None:
            entity = Entity(kind, naming.argument(0), site.argument(0))
            self.entities.append(entity)
            flow.add(flow.result(site), entity)
            flow.add(flow["declared", kind], entity)
            flow.link(flow.elements(entity.tables), flow[entity, ("all",)])
            flow.each(entity.names, partial(self._name, entity))

        flow.add(flow.result(naming), Native(finish))

    def _name(self, entity: Entity, name: object) -> None:
        if isinstance(name, Literal):
            self.flow.add(self.flow["named", entity.kind, name.text], entity)

    def _get(self, kind: str, site: Site) -> None:
        def find(name: object) -> None:
            if isinstance(name, Literal):
                named = self.flow["named", kind, name.text.rpartition("/")[2]]
                self.flow.link(named, self.flow.result(site))

        self.flow.each(site.argument(0), find)

    def _phrase(self, site: Site) -> None:
        flow, phrase = self.flow, Phrase(site.node, site.argument(0), site.argument(1))
        flow.add(flow.result(site), phrase)
        self._show(flow.holding(phrase), "")
        self._show(flow.elements(flow.union(*site.arguments[1:3])), "Put into a phrase")

    def _owners(self, write: Write) -> list[Entity]:
        owners = (self._declared_in.get(it, it) for it in write.owner)
        return [it for it in owners if isinstance(it, Entity)]

    def _note_write(self, write: Write, handlers: set[str]) -> None:
        """Any table with such a field may end up as an entity, unless it is known to be none."""
        flow, key, value = self.flow, write.key, write.value
        kinds = {it.kind for it in self._owners(write)}
        if kinds and kinds <= {"Global", "Dialogue", "Verb"}:
            return
        if key == "label" or (key == "name" and kinds):
            self._show(value, "A name")
        elif key == "text":
            self._show(value, "Written on the screen")
        elif key == "aliases":
            self._show(flow.elements(value), "Another name for a thing", is_typed=True)
        elif key == "look" and kinds and kinds <= set(ROOMS):
            self._show(value, "What a place looks like")
        elif key in handlers:
            self._speak(flow.union(value, self._lines_in(value)), self.players)

    def _lines_in(self, tables: Cell) -> Cell:
        """As in `with`. A sprite's `talk = { image = "talk.png" }` is a table too."""
        lines = Cell()
        for table in tables:
            if isinstance(table, Table) and not any(self.flow[table, it] for it in _SPRITE_KEYS):
                self.flow.link(self.flow[table, ("all",)], lines)
        return lines

    def _bind_self(self, entity: Entity, value: Cell, is_handler: bool) -> None:
        """The kit calls a handler with its entity, as do most callers of a method."""
        flow = self.flow
        tables = (it for it in value if is_handler and isinstance(it, Table))
        for function in [*value, *(it for table in tables for it in flow[table, ("all",)])]:
            first = function.parameters[:1] if isinstance(function, Function) else ()
            if first and (is_handler or isinstance(first[0], tuple)):
                flow.add(flow[first[0]], entity)

    def _note_entity(self, entity: Entity) -> None:
        flow = self.flow
        own = partial(flow.read, entity.tables)
        tables = [it for it in entity.tables if isinstance(it, Table)]
        if entity.kind in _LABELLED:
            if not tables or not all(map(self._hides_its_name, tables)):
                self._show(entity.names, "A name")
        elif entity.kind == "Verb":
            self._show(flow.union(own("label"), own("preposition")), "A verb, or its preposition")
            self._show(entity.names, VERB, is_typed=True)
            self._show(Cell() if any(map(self._hides_its_name, tables)) else entity.names, VERB)
            self._speak(own("refusal"), self.players)
        elif entity.kind == "Dialogue" and tables:
            options = flow.elements(flow.elements(entity.tables))
            texts = flow.read(options, 1)
            flow.call(texts, worked_out := Site("", tables[0].node, []))
            texts = flow.union(texts, flow.result(worked_out))
            self._show(texts, "A choice")
            self._speak(flow.read(options, "run"), self.players)
            if any(_is_true(table, "spoken") for table in tables):
                self._speak(texts, self.players)

    def _hides_its_name(self, table: Table) -> bool:
        has_label = self.flow[table, "label"] or self.flow[table, "name"]
        return bool(has_label) or _is_true(table, "scenery")


def _is_true(table: Table, name: str) -> bool:
    value = field_of(table.node, name)
    return value is not None and value.type not in ("false", "nil")
