"""What terminal games and INSTEAD games share. lua/moonkeep/ported is its other half."""

import codecs
from collections.abc import Mapping, Sequence
from pathlib import Path

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.core.game import Game, Kind, Question
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.ported import moving
from moonkeep.kinds.ported.data_files import same_sort_of_data
from moonkeep.kinds.ported.lasting import LastingFiles
from moonkeep_db import Slot, Store

WRONG_ENCODING = (
    "Some of the game's text is not {}, so it shows as \ufffd. Name its encoding in a game.toml "
    'beside it, such as encoding = "cp1252".'
)


class Ported(Kind):
    """A game that was not written for Moonkeep, and whose save is a journal of its moves."""

    def gather_saves(self, game: Game) -> None:
        moving.follow(self, game)

    def recognises(self, game: Game, file: Path, its_id: str) -> bool:
        return moving.recognises(self, game, file, its_id)

    def questions(self, game: Game, store: Store) -> Mapping[str, Question]:
        encoding, files = game.manifest.encoding, LastingFiles(store, game.folders["game"])
        # A game that prints byte by byte can pause in the middle of a character.
        decoder = codecs.getincrementaldecoder(encoding)("replace")

        def decode(data: bytes) -> list[str]:
            """The text, then a warning if it is in another encoding."""
            text = decoder.decode(data)
            return [text, WRONG_ENCODING.format(encoding)] if "\ufffd" in text else [text]

        return {
            "decode": decode,
            "encode": lambda text: [text.decode(errors="replace").encode(encoding, "replace")],
            "lasting_files": files.all,
            "append_to_file": files.append,
            "replace_file": files.replace,
            "merge_file": files.merge,
            "same_sort_of_data": lambda own, other: ["yes"] * same_sort_of_data(own, other),
        }

    # What moving.py asks of each kind. These answers suit an id that begins with the kind's name.

    def place(self, game: Game) -> Path:
        """The file or folder whose path tells this game from a copy of it."""
        return game.path.resolve()

    def automatic_id(self, game: Game) -> str:
        """The id that it would have here if its files gave none."""
        return game.id

    def id_in(self, saves: Path) -> str | None:
        """The automatic id that names a save file, if it is one of this kind's."""
        return saves.stem if saves.stem.startswith(f"{self.name}-") else None

    def may_have_been(self, game: Game, old_id: str) -> bool:
        """Whether the game could have had that id in another folder."""
        named_after_folder = game.title == game.folders["game"].root.name
        return named_after_folder and old_id.startswith(f"{self.name}-")

    def was_saved_here(self, game: Game, saves: Path) -> bool:
        """Whether a save file's name alone shows that it is from the game's present place."""
        return False

    def was_saved_nearby(self, game: Game, saves: Path) -> bool:
        """Whether its name shows that it is from another game, which is still there."""
        return False

    def replays(self, play: Playthrough, slot: Slot) -> bool | None:
        """Whether the game says what it said in that save. None if that is too little to tell."""
        if any(event.kind == "notice" for event in play.load(slot)):
            return False
        return bool(play.turns(1)) or None


def module_folders(named: Sequence[Path]) -> list[Folder]:
    if missing := next((folder for folder in named if not folder.is_dir()), None):
        raise GameError(f'--modules: there is no folder "{missing}".')
    return list(map(Folder, named))
