"""The examples in docs/porting.md run, and print what the page says."""

from docs.pages import blocks_by_section
from docs.test_examples import follow

SECTIONS = blocks_by_section("porting.md")


def test_both_steps_of_a_port(tmp_path):
    steps = SECTIONS["Step one: change nothing"] + SECTIONS["Step two: mark the state"]
    follow(tmp_path / "cave", steps)


def test_a_love_game_on_the_kit(tmp_path):
    follow(tmp_path / "manor", SECTIONS["From LÖVE to the kit"])
