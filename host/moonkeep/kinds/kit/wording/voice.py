"""Finds the clip for a line, with its length and its mouth shapes."""

import csv
import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from moonkeep.core import source as lua
from moonkeep.core.errors import GameError
from moonkeep.core.files import composed
from moonkeep.core.game import Game
from moonkeep.core.manifest import language_code
from moonkeep.kinds.kit.wording.literals import Literal, literals_in, lua_files
from moonkeep.kinds.kit.wording.naming import MARK, clip_names, mark_of, spoken_by, unplaced_name

FOLDER = "voice"
SOUNDS = (".ogg", ".opus", ".wav", ".flac", ".mp3")
CUES = (".json", ".tsv", ".txt", ".xml")
SHAPES = frozenset("ABCDEFGHX")

_CODED_LETTER = re.compile(rb"\\[ux\d]")


@dataclass(frozen=True)
class Clip:
    file: str
    ms: int
    mouth: list[tuple[int, str]]
    """Each of Rhubarb's shapes, from its millisecond."""
    is_subtitled: bool
    """It is in another language than the text, which the player needs time to read."""


@dataclass(frozen=True)
class Whereabouts:
    """Of the script that speaks a line."""

    places: list[str]
    """"file:line" of each call, the innermost first."""
    names: list[str]
    """Of the verb, the things or the option that led to it."""
    speaker: str


def voice_folders(game: Game) -> dict[str, str]:
    """By language, each as an asset's name."""
    names = game.assets.names_in(FOLDER)
    folders = (name for name in names if (game.assets.root / FOLDER / name).is_dir())
    return {code: f"{FOLDER}/{name}" for name in folders if (code := language_code(name))}


def files_in(game: Game, folder: str, endings: tuple[str, ...]) -> dict[str, str]:
    """Each file's name as an asset, by its name without ending or letter case."""
    paths = (PurePosixPath(folder, name) for name in game.assets.names_in(folder))
    found = (it for it in paths if it.suffix.lower() in endings and not it.name.startswith("."))
    best_last = sorted(found, key=lambda it: -endings.index(it.suffix.lower()))
    return {composed(path.stem).casefold(): str(path) for path in best_last}


def length_of(game: Game, name: str) -> int:
    """In milliseconds. Raises GameError."""
    from tinytag import TinyTag, TinyTagException

    # The reader goes by the file's first bytes when it is given no name.
    with suppress(TinyTagException, OSError), game.assets.source_asset(name).open("rb") as file:
        if seconds := TinyTag.get(file_obj=file, tags=False).duration:
            return round(seconds * 1000)
    raise GameError(f'The clip "{name}" is empty or damaged, or is not WAV, Ogg, MP3 or FLAC.')


def read_cues(path: Path, name: str) -> list[tuple[int, str]]:
    """Any of Rhubarb's three formats. Raises GameError."""
    try:
        text = path.read_text(encoding="utf-8-sig").strip()
        if text.startswith("{"):
            given = [(cue["start"], cue["value"]) for cue in json.loads(text)["mouthCues"]]
        elif text.startswith("<"):
            found = ElementTree.fromstring(text).iter("mouthCue")
            given = [(cue.get("start"), cue.text) for cue in found]
        else:
            given = [(at, it) for at, it in filter(None, csv.reader(text.split("\n"), "excel-tab"))]
        cues = sorted((round(float(start) * 1000), shape.strip().upper()) for start, shape in given)
        if cues and {shape for _, shape in cues} <= SHAPES:
            return cues
    except (OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        pass
    except (ElementTree.ParseError, csv.Error, RecursionError):
        pass
    raise GameError(f'"{name}" is not a file of mouth shapes as Rhubarb writes them.')


class Voice:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._listings: dict[str, tuple[dict[str, str], dict[str, str], set[str]]] = {}
        self._literals: dict[str, dict[str, list[Literal]]] = {}

    @property
    def folder(self) -> str | None:
        """The language's own, or else the source's, which is then subtitled."""
        return next(filter(None, map(self._folders.get, self._languages)), None)

    def clip(self, text: str, where: Whereabouts) -> Clip | None:
        """A damaged clip is passed over, and `check` reports it."""
        if not (folder := self.folder):
            return None
        sounds, cues, marks = self._listing(folder)
        if mark_of(text) not in marks:
            return None
        name = self._name(text, where)
        key = next((it for it in (spoken_by(name, where.speaker), name) if it in sounds), None)
        mouth = []
        with suppress(GameError):
            if key in cues:
                mouth = read_cues(self._game.assets.source_asset(cues[key]), cues[key])
        with suppress(GameError):
            if key:
                is_own = folder in map(self._folders.get, self._languages[:2])
                return Clip(sounds[key], length_of(self._game, sounds[key]), mouth, not is_own)
        return None

    @property
    def _languages(self) -> list[str]:
        code = self._game.translation.code
        return [code, code.partition("_")[0], self._game.manifest.language]

    @cached_property
    def _folders(self) -> dict[str, str]:
        return voice_folders(self._game)

    def _listing(self, folder: str) -> tuple[dict[str, str], dict[str, str], set[str]]:
        if folder not in self._listings:
            sounds, cues = (files_in(self._game, folder, it) for it in (SOUNDS, CUES))
            self._listings[folder] = sounds, cues, set(MARK.findall(" ".join(sounds)))
        return self._listings[folder]

    def _name(self, text: str, where: Whereabouts) -> str:
        names = clip_names(self._places_of(text))
        return names[max(names, key=lambda it: _fit(it, where))] if names else unplaced_name(text)

    @cached_property
    def _files(self) -> dict[str, bytes]:

        return lua_files(self._game.folders["game"])

    def _places_of(self, text: str) -> list[Literal]:
        """Parses only the files that may hold it: those with its words, however they are joined."""

        found, wanted = [], [word.encode() for word in re.findall(r"\w+", text)]
        for name, data in self._files.items():
            may_hold = all(word in data for word in wanted) or _CODED_LETTER.search(data)
            if may_hold and name not in self._literals:
                self._literals[name] = defaultdict(list)
                for literal in literals_in(lua.Source(data, name)):
                    self._literals[name][literal.text].append(literal)
            found += self._literals.get(name, {}).get(text, [])
        return found


def _fit(literal: Literal, where: Whereabouts) -> tuple[bool, int, float]:
    """How likely it is that the script's line is this one. More is better."""

    places = (place.rpartition(":") for place in where.places)
    rows = [int(line) - 1 for file, _, line in places if composed(file) == literal.file]

    def is_running(node: lua.Node) -> bool:
        return any(node.start_point[0] <= row <= node.end_point[0] for row in rows)

    own = {PurePosixPath(literal.file).stem, *literal.scope, *map(lua.text, literal.neighbours)}
    given = {part for name in [*where.names, where.speaker] for part in re.split("[/#]", name)}
    if len(where.names) > 2:  # a verb and two things
        given.add("with")
    around = next(filter(is_running, lua.ancestors(literal.node)), None)
    distance = around.end_byte - around.start_byte if around else float("inf")
    is_called = literal.call is not None and is_running(literal.call.node)
    return is_called, len(own & given), -distance
