"""What a build takes of a game, and that its launcher plays what was taken."""

import os
import subprocess
import sys
from pathlib import Path

import babel
import platformdirs
import pytest

from instead.stead import LIGHTHOUSE, MODULES, needs_library
from moonkeep.core.game import Options
from moonkeep.core.languages import name_of
from moonkeep.kinds.registry import open_game
from moonkeep.tools.build import engine
from moonkeep.tools.build.game_files import refuse_unportable
from moonkeep.tools.build.packing import pack_game
from moonkeep.tools.build.targets import BuildError, read_tree, under
from moonkeep.tools.build.trimming import with_locales_of
from support import kit_game, moonkeep, write

ECHO = 'print(require "words", ...) for line in io.lines() do print("You say " .. line) end'


def pack(path, **options):
    return pack_game(open_game(path, Options(**options)), Options(**options), path / "dist")


def names(packed, folder):
    prefix = f"game/{folder}/"
    return {name.removeprefix(prefix) for name in packed.contents if name.startswith(prefix)}


@pytest.fixture(scope="module")
def launch(tmp_path_factory):
    """Runs a build's own copy of Moonkeep, on this Python and its libraries."""
    files = under("runtime/packages", engine.engine_files())
    folder = write(tmp_path_factory.mktemp("Jeux d'été"), files)

    def run(packed, *options, typed=""):
        contents = packed.contents.items()
        write(folder, {name: it if type(it) is bytes else it.read_bytes() for name, it in contents})
        # -S keeps the checkout's own Moonkeep out of reach.
        libraries = [
            str(folder / "runtime/packages"),
            *filter(lambda it: "-packages" in it, sys.path),
        ]
        environment = {"PYTHONPATH": os.pathsep.join(libraries), "SDL_VIDEODRIVER": "dummy"}
        return subprocess.run(
            [sys.executable, "-S", "-P", "-m", "moonkeep.launcher", *options],
            env=os.environ | environment | {"PYTHONDONTWRITEBYTECODE": ""},
            input=typed,
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_a_kit_game_goes_without_what_is_its_authors_alone(tmp_path):
    kept = ["assets/é.png", "assets/notes.txt", "lib/walkthrough.lua", "lang/fr.po", "LICENSE.txt"]
    left = [".env", ".git/config", "WALKTHROUGH.txt", "walkthroughs/short.txt", "design.md"]
    left += [
        "assets/man.aseprite",
        "assets/.DS_Store",
        "art/sketch.png",
        "art/make.py",
        "main.lua~",
    ]
    left += ["test.saves", "test.saves.good", "test-2-Quay.zip", "dist/Test/game/main.lua"]
    left += ["old/launch.json", "old/game/main.lua", "env/pyvenv.cfg", "env/lib/data.json"]
    game = write(kit_game(tmp_path / "quay"), dict.fromkeys(kept + left, ""))
    write(game, {"mine.db": b"SQLite format 3\0"})
    assert names(pack(game), "quay") == {"game.toml", "main.lua", "rooms/quay.lua", *kept}


def test_a_link_is_followed_only_where_the_game_could_follow_it(tmp_path):
    game = kit_game(tmp_path / "quay")
    write(tmp_path, {"private/key.lua": ""})
    for name, target in {"a": "../private", "b.lua": "../private/key.lua", "c": "."}.items():
        (game / name).symlink_to(target)
    (game / "same.lua").symlink_to("main.lua")
    assert names(pack(game), "quay") == {"game.toml", "main.lua", "rooms/quay.lua", "same.lua"}


def test_a_port_keeps_the_data_that_it_reads(tmp_path):
    files = {"main.lua": 'io.open ".rooms" io.open "walkthrough.txt"', "map.txt": "", ".rooms": ""}
    game = write(tmp_path / "cave", files | {".env": "", "walkthrough.txt": ""})
    assert names(pack(game), "cave") == {*files, "walkthrough.txt"}


def test_a_port_in_the_home_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(write(tmp_path, {"cave.lua": "io.read()", "diary.txt": ""})))
    with pytest.raises(BuildError, match="a folder of its own"):
        pack(tmp_path / "cave.lua")


@pytest.mark.parametrize(
    ("files", "systems"),
    [
        (["a/Map.lua", "a/map.lua"], {"windows", "macos"}),
        (["rooms/aux.lua"], {"windows"}),
        (["why?.png"], {"windows"}),
        (["rooms/auxiliary.lua"], set()),
    ],
)
def test_names_that_a_system_cannot_hold_are_refused(files, systems):
    refused = set()
    for system in ("linux", "windows", "macos"):
        try:
            refuse_unportable(files, system)
        except BuildError as error:
            assert files[0] in str(error)
            refused.add(system)
    assert refused == systems


def test_the_authors_tools_and_their_libraries_stay_behind():
    files = engine.engine_files()
    assert not [name for name in files if "/tools/" in name or "/games/" in name]
    wanted = " ".join(engine.requirements(engine.source_of(files)))
    assert [name in wanted for name in ("lupa", "pygame-gui", "graphviz")] == [True, True, False]


def test_a_library_that_a_checkout_gained_since_its_install_is_taken():
    assert "hypothesis" in engine.requirements("import json\nfrom hypothesis import given")


def test_a_built_game_shares_its_saves_with_play(tmp_path, launch):
    game = kit_game(tmp_path / "quay", quay='Thing "key" { take = true }')
    moonkeep("play", game, "--text", typed="take key\n/save Keyed\n")
    result = launch(pack(game), "--text", "--load", "Keyed", typed="inventory\n")
    assert (result.returncode, "key" in result.stdout.splitlines()[-1]) == (0, True)


def test_a_port_keeps_its_layout_its_modules_its_arguments_and_its_saves(tmp_path, launch):
    files = {"cave/src/main.lua": 'require "extra" ' + ECHO, "cave/words.lua": 'return "Dark."'}
    write(tmp_path, files | {"rocks/extra.lua": "", "rocks/LICENSE": "Free."})
    packed = pack(tmp_path / "cave/src/main.lua", modules=[tmp_path / "rocks"], args=["hard"])
    result = launch(packed, "--text", typed="hello\n/save Here\n")
    assert result.stdout.startswith("Dark.\thard\nYou say hello"), result.stderr
    assert "Here" in moonkeep("saves", "list", tmp_path / "cave/src/main.lua").stdout
    assert "licenses/rocks/LICENSE" in packed.contents
    assert "put an id" in packed.notes[0]


@needs_library
def test_an_instead_game_takes_its_library_and_that_licence(launch):
    packed = pack(LIGHTHOUSE, modules=[MODULES])
    wanted = {"modules/instead/stead/stead3/stead.lua", "modules/instead/themes/default/theme.ini"}
    assert {*wanted, "licenses/stead3/instead-data.txt"} <= packed.contents.keys()
    built = launch(packed, "--text", "--seed", "1")
    played = moonkeep("play", LIGHTHOUSE, "--modules", MODULES, "--text", "--seed", "1")
    assert (built.returncode, built.stdout) == (0, played.stdout)


def test_a_failure_to_start_is_told_and_logged(tmp_path, launch, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    packed = pack(kit_game(tmp_path / "quay"))
    (tmp_path / "quay/game.toml").write_text("title =")
    result = launch(packed)
    assert (result.returncode, result.stderr[:10]) == (1, "game.toml:")
    assert (
        result.stderr
        in (platformdirs.user_log_path("moonkeep", False) / "game-test.log").read_text()
    )


def test_only_a_string_keeps_a_private_file(tmp_path):
    files = {"main.lua": 'io.open [[./.rooms]] -- see "walkthrough.txt" and ".env"', ".rooms": ""}
    game = write(tmp_path / "cave", files | {".env": "", "walkthrough.txt": ""})
    assert names(pack(game), "cave") == set(files)


@pytest.mark.slow
def test_a_build_keeps_only_the_locales_that_name_its_languages(tmp_path):
    codes = ["nb", "pt_BR", "zh_Hant", "zh_TW", "ja"]
    whole = under("packages/babel", read_tree(Path(babel.__file__).parent))
    kept = with_locales_of(whole, codes)
    assert sum(map(len, kept.values())) < sum(map(len, whole.values())) / 4
    script = "import babel, sys; from moonkeep.core.languages import name_of\n"
    script += "print(sys.argv[1] in babel.__file__, ascii([*map(name_of, sys.argv[2:])]))"
    packages = write(tmp_path, kept) / "packages"
    command = [sys.executable, "-c", script, packages, *codes]
    printed = subprocess.check_output(command, cwd=packages, text=True)
    assert printed == f"True {[name_of(code) for code in codes]!a}\n"
