"""Files as editors and word processors save them."""

import subprocess

import pytest

from moonkeep.core.errors import GameError
from moonkeep.kinds.registry import open_game
from support import MOONKEEP, kit_game


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('cover =\xa0"a.png"', "The character there is NO-BREAK SPACE."),
        ("cover = “a.png”", "The character there is LEFT DOUBLE QUOTATION MARK."),
        ("cover = a.png", "(at line 4, column 9)."),
    ],
)
def test_a_slip_in_game_toml_is_quoted_and_named(tmp_path, line, words):
    with pytest.raises(GameError) as refusal:
        open_game(kit_game(tmp_path, toml=f"{line}\r\n"))
    assert str(refusal.value).endswith(f"{words}\n  {line}")


def test_a_piped_walkthrough_in_utf16_is_named(tmp_path):
    command = [*MOONKEEP, "play", kit_game(tmp_path), "--text"]
    result = subprocess.run(command, input="look\r\n".encode("utf-16"), capture_output=True)
    assert (result.returncode, b"UTF-16" in result.stderr) == (1, True)


@pytest.mark.parametrize("value", ["9" * 5000, "[" * 5000], ids=["long", "deep"])
def test_a_value_that_toml_cannot_read_is_refused_by_its_file(tmp_path, value):
    with pytest.raises(GameError, match=r"game\.toml"):
        open_game(kit_game(tmp_path, toml=f"size = {value}"))
