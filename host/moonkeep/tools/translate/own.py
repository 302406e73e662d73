"""Moonkeep's own words, as its source marks them, and the catalogues that it ships."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from moonkeep.core import words
from moonkeep.core.catalogue import Key
from moonkeep.core.paths import LUA
from moonkeep.core.source import Source
from moonkeep.kinds.kit.wording.literals import constant
from moonkeep.tools.translate.messages import Message, notes_for
from moonkeep.tools.translate.po import Tally, update_po
from moonkeep.tools.translate.script import SPOKEN
from moonkeep.tools.translate.texts import TYPED

DOMAINS: tuple[words.Domain, ...] = ("host", "kit")


def marked(domain: words.Domain) -> list[Message]:
    found: dict[Key, Message] = {}
    for message in _in_python() if domain == "host" else _in_lua():
        found.setdefault(message.key, message)
    return list(found.values())


def update_shipped() -> Iterator[tuple[Path, Tally]]:
    for domain in DOMAINS:
        messages = marked(domain)
        for language in words.shipped_languages()[1:]:
            path = words.shipped_path(domain, language)
            yield path, update_po(path, language, "Moonkeep", messages)


def _in_python() -> Iterator[Message]:
    for path in sorted(words.FOLDER.parent.rglob("*.py")):
        code = path.read_text(encoding="utf-8")
        nodes = ast.walk(ast.parse(code)) if "moonkeep.core.words" in code else ()
        calls = (it for it in nodes if isinstance(it, ast.Call))
        for call in sorted(calls, key=lambda it: (it.lineno, it.col_offset)):
            name = ast.unparse(call.func).removeprefix("words.")
            texts = [it.value for it in call.args if isinstance(it, ast.Constant)]
            if name in ("tr", "tr_around", "mark") and texts:
                yield Message(None, str(texts[0]), has_values=True)


def _in_lua() -> Iterator[Message]:
    for path in sorted((LUA / "moonkeep" / "kit").rglob("*.lua")):
        for call in Source(path.read_bytes()).calls:
            name = re.fullmatch(
                r"(?:translation\.)?(own|mark|mark_line|(?:mark_)?typed)", call.name
            )
            if name and call.arguments and (text := constant(call.arguments[0])):
                context = TYPED if "typed" in name[1] else None
                notes = {SPOKEN: None} if name[1] == "mark_line" else notes_for(context)
                yield Message(context, text, has_values=True, notes=notes)
