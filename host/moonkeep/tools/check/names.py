"""Names that a game uses and does not have, whether or not play ever reaches them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from moonkeep.core import source as lua
from moonkeep.core.errors import did_you_mean
from moonkeep.core.source import Call, Node, Source
from moonkeep.tools.check.report import Finding, Place
from moonkeep.tools.check.source import Sources, place_of


@dataclass(frozen=True)
class Entity:
    kind: str
    name: str
    short_name: str
    place: str
    plain: bool
    """It is a table of the game's own, whose fields mean nothing to the kit."""
    fields: Mapping[str, str]
    """The Lua type of each, or "sentence" for a string of several words, or "false"."""
    items: Sequence[str]
    """The keys of its `with`, and of its other tables of handlers."""
    nodes: Sequence[str]


# The kind of name that each global function is given, and that each field holds.
_TITLES = ("Room", "Thing", "Npc", "Global", "Player", "Dialogue", "Region")
_CALLS = {"require": "module", "sound": "asset", "music": "asset", "stop_sound": "asset"}
_CALLS |= {f"{title}.get": title.lower() for title in _TITLES}
_CALLS |= dict.fromkeys(("show", "hide", "Closeup.get", "Overlay.get"), "panel")
_CALLS |= {"Verb.select": "verb", "cutaway": "room"}
_FIELDS = dict.fromkeys(("image", "icon", "background", "sprite"), "asset")
_FIELDS |= {"exit": "room", "default_verb": "verb"}

_WORD, _FUNCTION, _TABLE, _FLAG = {"string"}, {"function"}, {"table"}, {"boolean"}
_TEXT = _WORD | {"sentence"}
_HANDLER = _TEXT | _FUNCTION
_FIGURE_HOOKS: dict[str, set[str]] = {
    **dict.fromkeys(("exit", "image", "icon", "animation", "facing", "room"), _WORD),
    "default_verb": _WORD,
    **dict.fromkeys(("arrive", "stand", "area", "refusals", "aliases", "footprint"), _TABLE),
    **dict.fromkeys(("hidden", "scenery", "selectable"), _FLAG),
    "visuals": _TABLE,
    **dict.fromkeys(("sprite", "portrait"), _TABLE | _WORD),
    "label": _TEXT,
    "take": _HANDLER | _FLAG,
    "shortcut": _WORD,
}
_HOOKS: dict[str, dict[str, set[str]]] = {
    **dict.fromkeys(("thing", "npc", "player", "template"), _FIGURE_HOOKS),
    "region": {"area": _TABLE, "enter": _FUNCTION, "leave": _FUNCTION},
    "room": {
        **dict.fromkeys(("setup", "enter", "leave"), _FUNCTION),
        **dict.fromkeys(("label", "background"), _TEXT),
        **dict.fromkeys(("walk", "scale"), _TABLE),
        "look": _HANDLER,
    },
}
# What other engines call them.
_SYNONYMS = {"init": "setup", "load": "setup", "exit": "leave", "examine": "look", "pickup": "take"}


def names_to_look_up(source: Source, sources: Sources) -> Iterator[dict[str, str]]:
    """Each name that the file spells out, as the `look_up` request takes it."""
    own = {name for other in sources for name in other.globals_assigned()}
    calls = (call for call in source.global_calls() if call.arguments)
    calls = (call for call in calls if call.name.partition(".")[0] not in own)
    spelt: list[tuple[str | None, Node | None]] = [
        *((_CALLS.get(call.name), call.arguments[0]) for call in calls),
        *((_FIELDS.get(lua.key(it.target) or ""), it.value) for it in source.assignments),
        *(("room", node) for node in _given_to("go", source, sources)),
    ]
    for kind, node in spelt:
        name = lua.string(node)
        if kind and node and name and "\\" not in name and (kind != "asset" or "." in name):
            yield {"kind": kind, "name": name, "place": str(place_of(source, node))}


def _given_to(method: str, source: Source, sources: Sources) -> Iterator[Node]:
    """The strings given to the kit's method. If the game has one too, only to the player's."""
    has_its_own = any(
        lua.key(it.target) == method and lua.children(lua.part(it.value, "parameters"))
        for it in sources.assignments()
        if it.value and it.value.type == "function_declaration"
    )
    for call in source.calls:
        is_the_kits = call.name == f"player:{method}" or not has_its_own
        if call.name.endswith(f":{method}") and is_the_kits and call.string is not None:
            yield call.arguments[0]


def missing_items(entities: Sequence[Entity], sources: Sources) -> Iterator[Finding]:
    figures = [entity for entity in entities if _HOOKS.get(entity.kind) is _FIGURE_HOOKS]
    known = {name for figure in figures for name in (figure.name, figure.short_name)}
    wanted = [
        (sources.next_field(Place.parse(figure.place), item), item)
        for figure in figures
        for item in figure.items
        if item != "*" and not figure.plain
    ]
    for method in ("has", "pick_up", "drop"):
        wanted += [
            (place_of(source, node), lua.string(node) or "")
            for source in sources
            for node in _given_to(method, source, sources)
        ]
    for place, name in wanted:
        if name.partition("#")[0] not in known and "\\" not in name:
            yield Finding("missing-item", place, f'no thing "{name}".{did_you_mean(name, known)}')


def missing_nodes(entities: Sequence[Entity], source: Source) -> Iterator[Finding]:
    """In calls such as `chat:run "node"`, where this file gives `chat` one dialogue."""
    nodes = {entity.name: entity.nodes for entity in entities if entity.kind == "dialogue"}
    naming = [(lua.text(it.target), _dialogue_in(it.value)) for it in source.assignments]
    for call in source.calls:
        if not call.name.endswith(":run") or (node := call.string) is None:
            continue
        meant = {name for held_in, name in naming if name and call.name == f"{held_in}:run"}
        name = meant.pop() if len(meant) == 1 else ""
        if name in nodes and node not in (*nodes[name], "end"):
            message = f'dialogue "{name}" has no node "{node}".{did_you_mean(node, nodes[name])}'
            yield Finding("missing-node", place_of(source, call.arguments[0]), message)


def _dialogue_in(value: Node | None) -> str | None:
    """The name in `Dialogue.get "name"` or `Dialogue "name" { ... }`."""
    call = Call.of(value)
    call = call and (Call.of(call.callee) or call)
    return call.string if call and call.name in ("Dialogue", "Dialogue.get") else None


def borrowed_globals(defined_at: Mapping[str, str], sources: Sources) -> Iterator[Finding]:
    """Lua globals that a room's file makes and another file uses."""
    for name, place in sorted(defined_at.items()):
        home = Place.parse(place)
        for source in sources:
            targets = [it.target for it in source.assignments if lua.text(it.target) == name]
            mentions = (it for it in source.variables if lua.text(it) == name and it not in targets)
            use = next(filter(source.is_global, mentions), None)
            makes_it_too = any(lua.function_around(target) is None for target in targets)
            if use and source.name != home.file and not makes_it_too:
                yield Finding(
                    "room-global",
                    place_of(source, use),
                    f'the Lua global "{name}" is made at {home}, so after a load it is nil until '
                    "that room is needed. Make it in main.lua, or in a file that both require.",
                )


def misspelt_hooks(
    entities: Sequence[Entity], verbs: Mapping[str, str], sources: Sources
) -> Iterator[Finding]:
    """A field that is nearly one of the kit's, and that the game itself never reads."""
    strings = sources.strings()
    for entity in entities:
        hooks = {} if entity.plain else _HOOKS.get(entity.kind, {})
        if hooks is _FIGURE_HOOKS:
            hooks = {it: _TABLE if verbs[it] == "table" else _HANDLER for it in verbs} | hooks
        for key, kind in entity.fields.items():
            unset = (hook for hook in hooks if hook not in entity.fields and kind in hooks[hook])
            meant = key not in hooks and next((h for h in unset if _is_slip(key, h, kind)), None)
            advice = f'Did you mean "{meant}"?' if meant else None
            if entity.kind == "room" and hooks and key in ("music", "sound") and kind == "string":
                advice = f'Call {key} "file" in its `setup`.'
            if advice and key not in strings and not _is_read(key, sources):
                yield Finding(
                    "misspelt-hook",
                    sources.next_field(Place.parse(entity.place), key),
                    f'{entity.kind} {entity.name}: nothing uses "{key}". {advice}',
                )


def misspelt_fields(entities: Sequence[Entity], sources: Sources) -> Iterator[Finding]:
    """As in `state.ovenlit`: nearly a field of that Global, and only set or only read."""
    declared = {it.name: it.fields for it in entities if it.kind == "global"}
    targets = {it.target for it in sources.assignments()}
    uses = [(source, node) for source in sources for node in source.nodes("dot_index_expression")]
    written = {lua.key(node) for node in targets}
    read = {lua.key(node) for _, node in uses if node not in targets}
    meant_so = (written & read) | sources.strings()
    meant_so |= {lua.key(node) for source in sources for node in source.nodes("field")}
    for source, node in uses:
        name, key = lua.text(lua.part(node, "table")), lua.key(node) or ""
        if name not in declared or key in declared[name] or key in meant_so:
            continue
        if meant := next((it for it in declared[name] if _is_typo(key, it)), None):
            unused = "reads" if node in targets else "sets"
            message = f'nothing {unused} {name}.{key}. Did you mean "{meant}"?'
            yield Finding("misspelt-field", place_of(source, node), message)


def _is_typo(key: str, field: str) -> bool:
    """`door2` is no slip for `door1`, nor `unlocked` for `locked`."""
    one, other = (it.replace("_", "").lower() for it in (key, field))
    if re.findall(r"\d", one) != re.findall(r"\d", other) or abs(len(one) - len(other)) > 1:
        return False
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() >= 0.9


def _is_slip(key: str, hook: str, kind: str) -> bool:
    plain = re.sub(r"^on_|^on(?=[A-Z])|_?(?:at|to)$|_", "", key).lower()
    if _SYNONYMS.get(plain) == hook:
        return kind == "function"
    # A word or a flag may well be plain data, so its name has to be nearer.
    likeness = 0.75 if kind in ("function", "sentence") else 0.85
    return sorted(plain) == sorted(hook) or SequenceMatcher(None, plain, hook).ratio() >= likeness


def _is_read(key: str, sources: Sources) -> bool:
    defined = {
        it.target for it in sources.assignments() if it.value and it.value.type in lua.FUNCTIONS
    }
    uses = (node for source in sources for node in source.nodes(*lua.INDEXES))
    return any(lua.key(node) == key and node not in defined for node in uses)
