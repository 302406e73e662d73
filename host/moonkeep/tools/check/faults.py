"""Turns the kit's own errors into findings."""

import re
from collections.abc import Iterable, Mapping

from moonkeep.tools.check.report import Finding, split_place
from moonkeep.tools.check.source import Sources

_NAME = '"(?P<name>[^"]*)"'
_KINDS = {
    f"^the map {_NAME} cannot be used": "bad-map",
    f"{_NAME}.*letter case": "asset-case",
    f"^(?:no asset|no file|the asset) {_NAME}": "missing-asset",
    f"^no room {_NAME}": "missing-room",
    f"^no thing {_NAME}": "missing-item",
    f"^dialogue .* has no node {_NAME}": "missing-node",
    f"^no (?:npc|global|player|dialogue|module|verb|region) {_NAME}": "missing-name",
    f"^show needs .* but {_NAME}": "missing-room",
}


def finding_from(text: str, sources: Sources, otherwise: str = "script-error") -> Finding:
    """The kit blames a whole declaration, so this looks in it for the line with the fault."""
    place, message = split_place(text)
    # A sprite's slip and the kit's own error may tell of the same file.
    message = re.sub(r'^\w+ [^:]+: (?=no asset ")', "", message)
    for pattern, kind in _KINDS.items():
        if named := re.search(pattern, message):
            return Finding(kind, place and sources.next_string(place, named["name"]), message)
    if re.match("the `setup` of .* which a save does not remember", message):
        return Finding("unsaved-setup", place, message)
    if place and (field := re.match(r'"[^ ]*?(\w*)" is set during play', message)):
        return Finding("unsaved-variable", sources.next_field(place, field[1]), message)
    if otherwise != "script-error" and " is not saved" in message:
        return Finding("unsaved-variable" if message[0] == '"' else "unsaved-value", place, message)
    if place and re.match(f"\\w+ has no option {_NAME}", message):
        return Finding("unknown-key", place, message)
    if place and (key := re.match(f"(?!dialogue|Verb).* has an unknown key {_NAME}", message)):
        return Finding("unknown-key", sources.next_field(place, key["name"]), message)
    if place and (field := re.match(r"(?!dialogue).*?: `(\w+)` must be", message)):
        place = sources.next_field(place, field[1])
    return Finding(otherwise, place, message)


def findings_from(faults: Iterable[Mapping[str, str]], sources: Sources) -> list[Finding]:
    """`faults` are as lua/moonkeep/tools/checker/faults.lua notes them."""
    return [finding_from(it["text"], sources, it.get("kind", "script-error")) for it in faults]
