"""The public surface is documented, and its example runs."""

import re
from pathlib import Path

import pytest
import typer

from moonkeep import api
from moonkeep.cli import app
from moonkeep.core.paths import DEMO
from support import do, kit_game, reload, said, started

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


def commands(group, name="moonkeep"):
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


COMMANDS = dict(commands(typer.main.get_command(app)))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    own_page = ROOT / "docs" / f"{name.split()[1]}.md"
    text = PAGE + (own_page.read_text(encoding="utf-8") if own_page.exists() else "")
    options = [option for it in COMMANDS[name].params for option in it.opts if "--" in option]
    assert [word for word in (f"`{name}", *options) if word not in text] == []


def test_every_host_command_and_python_name_is_documented():
    with started(DEMO) as play:
        host_commands = re.findall(r"(?m)^/\w+", do(play, "/help")[0].text)
    assert "/save" in host_commands
    assert [name for name in (*host_commands, *api.__all__) if f"`{name}" not in PAGE] == []


def test_the_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    example = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]
    assert "assert" in example
    exec(example, {})


def test_the_readmes_room_can_be_saved_where_it_says(tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    with started(kit_game(tmp_path, quay=re.search(r"```lua\n(.*?)```", readme, re.S)[1])) as play:
        do(play, "take matches", "/step 1", "use matches with lamp")
        assert said(reload(play)) == ["The ferry turns for home."]
        assert play.status.ended == "won"
