"""Names that a game uses and does not have, whether or not play ever reaches them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from moonkeep.core.errors import did_you_mean
from moonkeep.tools.check.report import Finding, Place
from moonkeep.tools.check.source import STRING, Source, Sources


@dataclass(frozen=True)
class Entity:
    kind: str
    name: str
    short_name: str
    place: str
    plain: bool
    """It is a table of the game's own, whose fields mean nothing to the kit."""
    fields: Mapping[str, str]
    """The Lua type of each, or "sentence" for a string of several words."""
    items: Sequence[str]
    """The keys of its `with`."""
    nodes: Sequence[str]


_WHOLE = r"(?!\s*\.\.)"
_ARGUMENT = rf"\s*\(?\s*{STRING}{_WHOLE}(?!\s*:)"
_OWN_NAME = r"(?<![\w.:])"
_LOOK_UPS = {
    rf"{_OWN_NAME}require{_ARGUMENT}": "module",
    rf"\.(?:image|icon|background)\s*=\s*(?=.{{5}}){STRING}{_WHOLE}": "asset",
    rf"\.exit\s*=\s*{STRING}{_WHOLE}": "room",
    **{
        rf"{_OWN_NAME}{title}\.get\s*\(?\s*{STRING}{_WHOLE}": title.lower()
        for title in ("Room", "Thing", "Npc", "Global", "Player", "Dialogue")
    },
}

_WORD, _FUNCTION, _TABLE, _FLAG = {"string"}, {"function"}, {"table"}, {"boolean"}
_TEXT = _WORD | {"sentence"}
_HANDLER = _TEXT | _FUNCTION
_FIGURE_HOOKS: dict[str, set[str]] = {
    **dict.fromkeys(("look", "use", "talk", "go"), _HANDLER),
    **dict.fromkeys(("exit", "image", "icon", "animation", "facing", "room"), _WORD),
    **dict.fromkeys(("with", "arrive", "stand", "sprite", "area", "refusals"), _TABLE),
    **dict.fromkeys(("hidden", "scenery"), _FLAG),
    "label": _TEXT,
    "take": _HANDLER | _FLAG,
}
_HOOKS: dict[str, dict[str, set[str]]] = {
    **dict.fromkeys(("thing", "npc", "player", "template"), _FIGURE_HOOKS),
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
    patterns = dict(_LOOK_UPS)
    for function in ("sound", "music"):
        if not sources.mention(rf"\b(?:local|function)\s+{function}\b"):
            patterns[_OWN_NAME + function + _ARGUMENT] = "asset"
    patterns[_method("go", sources) + _ARGUMENT] = "room"
    for pattern, kind in patterns.items():
        for found in source.find(pattern):
            name, place = source.string(found), source.place(found.start("string"))
            if "\\" not in name and (kind != "asset" or "." in name):
                yield {"kind": kind, "name": name, "place": str(place)}


def _method(name: str, sources: Sources) -> str:
    """A call of the kit's method. Where the game has one of that name too, only the player's."""
    has_its_own = sources.mention(rf"\bfunction\s+[\w.]+[.:]{name}\s*\(\s*\w")
    return rf"\bplayer:{name}\b" if has_its_own else rf":{name}\b"


def missing_items(entities: Sequence[Entity], sources: Sources) -> Iterator[Finding]:
    figures = [entity for entity in entities if entity.kind in _HOOKS and entity.kind != "room"]
    known = {name for figure in figures for name in (figure.name, figure.short_name)}
    wanted = [
        (sources.next_field(Place.parse(figure.place), item), item)
        for figure in figures
        for item in figure.items
        if item != "*" and not figure.plain
    ]
    for method in ("has", "pick_up", "drop"):
        pattern = _method(method, sources) + _ARGUMENT
        wanted += [
            (source.place(found.start("string")), source.string(found))
            for source in sources
            for found in source.find(pattern)
        ]
    for place, name in wanted:
        if name.partition("#")[0] not in known and "\\" not in name:
            yield Finding("missing-item", place, f'no thing "{name}".{did_you_mean(name, known)}')


def missing_nodes(entities: Sequence[Entity], source: Source) -> Iterator[Finding]:
    """In calls such as `chat:run "node"`, where this file gives `chat` one dialogue."""
    nodes = {entity.name: entity.nodes for entity in entities if entity.kind == "dialogue"}
    naming = list(source.find(rf"\b(\w+)\s*=\s*Dialogue(?:\.get)?\s*\(?\s*{STRING}"))
    for call in source.find(rf"\b(\w+):run{_ARGUMENT}"):
        meant = {source.string(found) for found in naming if found[1] == call[1]}
        name, node = meant.pop() if len(meant) == 1 else None, source.string(call)
        if name in nodes and node not in (*nodes[name], "end"):
            message = f'dialogue "{name}" has no node "{node}".{did_you_mean(node, nodes[name])}'
            yield Finding("missing-node", source.place(call.start("string")), message)


def borrowed_globals(defined_at: Mapping[str, str], sources: Sources) -> Iterator[Finding]:
    """Lua globals that a room's file makes and another file uses."""
    for name, place in sorted(defined_at.items()):
        home, word = Place.parse(place), _OWN_NAME + re.escape(name) + r"\b"
        for source in sources:
            use = next(source.find(rf"{word}(?!\s*=[^=])"), None)
            makings = (made.start() for made in source.find(rf"{word}\s*=[^=]|function\s+{word}"))
            makes_it_too = any(
                source.function_start(at - 1) is None and not source.in_table(at) for at in makings
            )
            if use and source.name != home.file and not (makes_it_too or source.declarations(name)):
                yield Finding(
                    "room-global",
                    source.place(use.start()),
                    f'the Lua global "{name}" is made at {home}, so after a load it is nil until '
                    "that room is needed. Make it in main.lua, or in a file that both require.",
                )


def misspelt_hooks(entities: Sequence[Entity], sources: Sources) -> Iterator[Finding]:
    """A field that is nearly one of the kit's, and that the game itself never reads."""
    strings = sources.strings()
    for entity in entities:
        hooks = {} if entity.plain else _HOOKS.get(entity.kind, {})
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


def _is_slip(key: str, hook: str, kind: str) -> bool:
    plain = re.sub(r"^on_|^on(?=[A-Z])|_?(?:at|to)$|_", "", key).lower()
    if _SYNONYMS.get(plain) == hook:
        return kind == "function"
    # A word or a flag may well be plain data, so its name has to be nearer.
    likeness = 0.75 if kind in ("function", "sentence") else 0.85
    return sorted(plain) == sorted(hook) or SequenceMatcher(None, plain, hook).ratio() >= likeness


def _is_read(key: str, sources: Sources) -> bool:
    uses = rf"(\bfunction\s+[\w.]+)?[.:]\s*{re.escape(key)}\b(\s*=\s*function\b)?"
    return any(not (use[1] or use[2]) for source in sources for use in source.find(uses))
