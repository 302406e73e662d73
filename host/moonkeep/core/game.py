"""A game as the host needs to know it, and the interface of a kind of game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL.Image import Image

from moonkeep.core import locations
from moonkeep.core.archive import Unpacked
from moonkeep.core.events import Event, EventKind
from moonkeep.core.files import Folder
from moonkeep.core.manifest import Manifest
from moonkeep.core.protocol import Request
from moonkeep.core.translation import Translation
from moonkeep_db import Store

if TYPE_CHECKING:
    from moonkeep.core.attempt import Attempt


@dataclass(frozen=True)
class Options:
    """What the command line can say about how to open a game."""

    lua: str | None = None
    root: Path | None = None
    args: Sequence[str] = ()
    stead: Path | None = None
    modules: Sequence[Path] = ()
    archive: Path | None = None
    """The zip that it named, if the path to open is in a copy of that."""


@dataclass(frozen=True)
class Game:
    kind: "Kind"
    path: Path
    manifest: Manifest
    folders: Mapping[str, Folder]
    """All that its Lua may read, by the names that the driver asks for. "game" is its own."""
    assets: Folder
    config: Mapping[str, Any] = field(default_factory=dict)
    """Handed to the driver as it is."""
    saves_name: str | None = None
    """Names the save file, where the id alone may not tell this game from another."""
    unpacked: Unpacked | None = None
    """If `path` is a zip, the copy that holds its folders."""
    translation: Translation = field(default_factory=Translation)

    def __post_init__(self) -> None:
        self.translation.code = self.translation.code or self.manifest.language

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def title(self) -> str:
        return self.manifest.title

    @property
    def saves_path(self) -> Path:
        return locations.save_file(self.saves_name or self.id)

    def open_saves(self, path: Path | None = None) -> Store:
        """Its own save file, or the one at `path`."""
        if path is not None:
            return Store(path, self.id, self.recognises)
        self.kind.gather_saves(self)
        store = Store(self.saves_path, self.id, self.recognises)
        locations.gather_strays(self.saves_name or self.id, store)
        return store

    def recognises(self, file: Path, its_id: str) -> bool:
        return self.kind.recognises(self, file, its_id)


Question = Callable[..., Iterable[str | bytes]]
"""Takes the byte strings that Lua gave to `host.ask`, and returns those of the answer."""
Ask = Callable[[Request[Any]], Any]
"""`Playthrough.ask`"""


class Kind(ABC):
    """All that the rest of the host knows of one kind of game.

    Its methods import what they use, so that a game pays at start-up only for its own kind.
    """

    name: str
    """Its folder in lua/moonkeep, whose driver.lua runs the game."""
    takes_arguments = False
    inspectable = False
    """It declares its rooms and things, so `solve` and the inspector can look into it."""

    has_clock = True
    """Game time can pass without a command."""
    real_time = False
    """Its clock runs in the window even while nothing is due."""
    has_sound = True
    repeats_transcript = False
    """A load or an undo tells the last of its output again."""
    logged: tuple[EventKind, ...] = ("line", "description")
    """The events that the window's log shows. With none, there is no log."""
    key_hints: tuple[tuple[str, str], ...] = ()
    """Keys of its own that the menu mentions, each with its meaning."""
    prompt = "> "

    @abstractmethod
    def open(self, path: Path, options: Options) -> Game | None:
        """The game at `path`, or None if it is of another kind. Raises GameError."""

    @abstractmethod
    def draw(self, game: Game, view: dict[str, Any], transcript: Iterable[Event]) -> Image:
        """A save's picture."""

    @abstractmethod
    def screen(self, context: Any) -> Any:
        """The window's `ui.screen.Screen`, from its `Context`."""

    def reopen(self, game: Game) -> Game:
        """The game as its files are now, after its author's edit."""
        return game

    def home(self, game: Game) -> Folder:
        """Where its author keeps game.toml and a walkthrough."""
        return game.folders["game"]

    def questions(self, game: Game, store: Store) -> Mapping[str, Question]:
        """What its driver may ask beyond the usual. Called once for each VM."""
        return {}

    def upgrade(self, attempt: "Attempt") -> bool:
        """Readies a point that an earlier save format holds in another way. False if it is not."""
        return False

    def gather_saves(self, game: Game) -> None:  # noqa: B027 (most kinds have nothing to do)
        """Brings to `game.saves_path` what the game saved under an earlier name."""

    def recognises(self, game: Game, file: Path, its_id: str) -> bool:
        """Whether a save file or an export that names another id is this game's all the same."""
        return False

    def help(self, ask: Ask) -> str:
        """The game's own part of the text front's /help."""
        return ""

    def is_comment(self, line: str) -> bool:
        """Whether the text front passes over this line."""
        return False

    def guess_commands(self, game: Game, view: dict[str, Any], words: str) -> list[str]:
        """For random play in a game that cannot list its moves: what might follow these words."""
        return []
