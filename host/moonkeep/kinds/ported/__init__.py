"""What terminal games and INSTEAD games share. lua/moonkeep/ported is its other half."""

import codecs
from collections.abc import Mapping

from moonkeep.core.game import Game, Kind, Question
from moonkeep.kinds.ported.lasting import LastingFiles
from moonkeep_db import Store

WRONG_ENCODING = (
    "Some of the game's text is not {}, so it shows as \ufffd. Name its encoding in a game.toml "
    'beside it, such as encoding = "cp1252".'
)


class Ported(Kind):
    """A game that was not written for Moonkeep, and whose save is a journal of its moves."""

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
            "same_sort_of_data": _same_sort_of_data,
        }


def _same_sort_of_data(own: bytes, other: bytes) -> list[str]:
    from moonkeep.kinds.ported.data_files import same_sort_of_data

    return ["yes"] if same_sort_of_data(own, other) else []
