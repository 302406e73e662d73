"""The examples in docs/porting.md and docs/love.md run, and print what the page says."""

import pytest
from PIL import Image

from docs.pages import blocks_by_section
from docs.test_examples import FILE, follow

SECTIONS = blocks_by_section("porting.md")
LOVE = blocks_by_section("love.md")


def test_both_steps_of_a_port(tmp_path):
    steps = SECTIONS["Step one: change nothing"] + SECTIONS["Step two: mark the state"]
    follow(tmp_path / "cave", steps)


def test_a_prelude(tmp_path):
    follow(tmp_path / "gate", SECTIONS["Options and game.toml"])


def paint_manor(images):
    images.mkdir(parents=True)
    for name, size in {"hall": (160, 90), "ada": (60, 14), "dress": (80, 18)}.items():
        Image.new("RGB", size, "grey").save(images / f"{name}.png")
    Image.new("RGB", (12, 18), "white").save(images / "ghost.png")
    for name, part in {"floor": (0, 60, 160, 78), "pillar": (90, 0, 100, 72)}.items():
        mask = Image.new("RGB", (160, 90), "black")
        mask.paste("yellow", part)
        mask.save(images / f"hall-{name}.png")


@pytest.mark.parametrize("heading", LOVE)
def test_a_love_game_on_the_kit(tmp_path, heading):
    paint_manor(tmp_path / "assets/images")
    first, blocks = next(iter(LOVE.values())), LOVE[heading]
    files = [block for block in first if FILE.match(block[1])]
    follow(tmp_path, blocks if blocks is first else files + blocks)
