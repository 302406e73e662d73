"""A kit game's files are UTF-8, and one that is not says where."""

import pytest

from moonkeep.core.errors import ScriptError
from support import do, kit_game, said, started, write

ROOM = 'Room "quay" {} -- à gauche\n\nThing "sign" { look = "%s" }\n-- déjà vu\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("word", "encoding"), [("café", "cp1252"), ("кафе", "cp1251")])
def test_text_in_an_older_encoding_is_refused_at_its_line(tmp_path, word, encoding, newline):
    source = (ROOM % word).replace("\n", newline).encode(encoding, errors="replace")
    write(kit_game(tmp_path), {"rooms/quay.lua": source})
    with pytest.raises(ScriptError, match=r"rooms/quay.lua:3: .*cp1252.*Save it as UTF-8"):
        started(tmp_path)


def test_a_comment_may_be_in_any_encoding(tmp_path):
    source = ROOM.encode("cp1252") % "café".encode()
    with started(write(kit_game(tmp_path), {"rooms/quay.lua": source})) as play:
        assert said(do(play, "look sign")) == ["café"]
