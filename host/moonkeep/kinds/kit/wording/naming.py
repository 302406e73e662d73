"""Names a line's clip after its place and its words.

So an edit elsewhere renames nothing, and a reworded line no longer finds its old recording.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath

from moonkeep.core import source as lua
from moonkeep.core.files import composed
from moonkeep.kinds.kit.wording.literals import Literal

LONGEST_PLACE = 40
MARK = re.compile("(?<=-)[0-9a-f]{8}(?![0-9a-z_])")


def mark_of(text: str) -> str:
    return hashlib.sha256(composed(text).encode()).hexdigest()[:8]


def slug(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", composed(name).casefold()))


def unplaced_name(text: str) -> str:
    """For a line that no file spells out: the kit's own, or one that a script builds."""
    return f"line-{mark_of(text)}"


def spoken_by(name: str, speaker: str) -> str:
    """For a line that several speak. It is played rather than the clip called `name`."""
    return f"{name}.{slug(speaker)}"


def clip_names(literals: Iterable[Literal]) -> dict[Literal, str]:
    """Takes all those that have the same words, in the order of the files."""
    names, used = {}, Counter[str]()
    for literal in literals:
        beside = (it for it in literal.neighbours[:1] if it.type == "identifier")
        speaker = map(lua.text, beside)
        parts = map(slug, [PurePosixPath(literal.file).stem, *literal.scope, *speaker])
        place = "-".join(dict.fromkeys(it for it in parts if it not in ("", "self")))
        name = f"{place[:LONGEST_PLACE].strip('-_') or 'line'}-{mark_of(literal.text)}"
        # Play can tell two calls apart, but not two entries of one list.
        used[name] += bool(literal.call) or not used[name]
        names[literal] = name if used[name] == 1 else f"{name}-{used[name]}"
    return names
