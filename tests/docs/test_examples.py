"""Every example in the authors' pages runs, and prints what the page says.

A block whose first line is a comment that names a file writes it, or with "add to" extends it.
A `console` block is run by the real command. Any other is typed into a new game, after its
opening. In both, "> " marks what is typed, and "..." stands for output that is left out.
"""

import doctest
import os
import re
import shutil
import subprocess
from contextlib import closing

import pytest

from artwork.sheets import export, tag
from docs.pages import blocks_by_section
from moonkeep.core.errors import SaveError
from moonkeep.core.paths import DEMO
from moonkeep.fronts.text.commands import Commands
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store
from support import MOONKEEP, started, write

FILE = re.compile(r"(?:--|#|<!--) (add to )?(\S+\.\w+)(?: -->)?\n")
PAGES = (
    "lua.md",
    "scenes.md",
    "art.md",
    "saving.md",
    "scripts.md",
    "verbs.md",
    "recipes.md",
    "translating.md",
    "voice.md",
)
PAGES += ("maps.md", "sound.md")
REFERENCE = {name: blocks_by_section(name) for name in PAGES}


def assert_matches(wanted, got):
    # A page shows a table as a terminal does, but a pipe gets tabs.
    expected = re.sub(r"(?<=\S)  +", "\t", wanted)
    if not doctest.OutputChecker().check_output(expected, got, doctest.ELLIPSIS):
        pytest.fail(f"The page says:\n{wanted}\nMoonkeep says:\n{got}")


def typed_in(text):
    return re.findall(r"^> (.*)\n", text, re.MULTILINE)


def run_commands(game, block):
    for session in re.split(r"^\$ moonkeep ", block, flags=re.MULTILINE)[1:]:
        arguments, _, text = session.partition("\n")
        result = subprocess.run(
            [*MOONKEEP, *arguments.split()],
            input="".join(f"{line}\n" for line in typed_in(text)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=game.parent,
            env=os.environ | {"PYTHONUTF8": "1"},
            timeout=120,
        )
        assert_matches(re.sub(r"(?m)^> .*\n", "", text), result.stdout)
        assert result.returncode == (1 if re.match(r"\S+\.lua:\d+:", text) else 0)


def answer(commands, line):
    try:
        events = commands.run(line)
    except SaveError as refusal:
        return f"{refusal}\n"
    shown = (event for event in events if event.kind != "sound")
    return "".join(f"{e.speaker}: {e.text}\n" if e.speaker else f"{e.text}\n" for e in shown)


def type_commands(game, block):
    assert block.startswith("> "), f"this is neither a file nor a transcript:\n{block}"
    opened = open_game(game)
    # In dev mode, a finding would show in the answers.
    with (
        closing(Store(opened.saves_path, opened.id)) as store,
        started(game, store, dev=True) as play,
    ):
        commands = Commands(play)
        for exchange in re.split(r"(?m)^> ", block)[1:]:
            line, _, wanted = exchange.partition("\n")
            assert_matches(wanted, answer(commands, line))


def follow(game, blocks):
    assert not FILE.match(blocks[-1][1]), "nothing plays the last example"
    for language, block in blocks:
        if heading := FILE.match(block):
            extends, name = heading.groups()
            before = (game / name).read_text("utf-8") if extends else ""
            write(game, {name: before + block})
        elif language == "console":
            run_commands(game, block)
        else:
            type_commands(game, block)


@pytest.mark.slow
def test_the_tutorial_from_an_empty_folder(tmp_path):
    sections = blocks_by_section("tutorial.md").values()
    follow(tmp_path / "harbour", [block for blocks in sections for block in blocks])


@pytest.mark.parametrize(
    ("name", "heading"), [(name, heading) for name in REFERENCE for heading in REFERENCE[name]]
)
def test_a_section_added_to_its_pages_first_game(tmp_path, name, heading):
    game, sections = tmp_path / "harbour", REFERENCE[name]
    first, blocks = next(iter(sections.values())), sections[heading]
    if name in ("scenes.md", "art.md", "maps.md", "sound.md"):
        shutil.copytree(DEMO / "assets", game / "assets")
    if name == "art.md":
        tags = tag("idle", 1, 1), tag("walk", 2, 4), tag("wave", 5, 8)
        write(game, {"assets/pim.json": export(*tags, image="pim.png")})
        shutil.copy(game / "assets/village_front.png", game / "assets/post_mask.png")
    files = [block for block in first if FILE.match(block[1])]
    follow(game, blocks if blocks is first else files + blocks)
