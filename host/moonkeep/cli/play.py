"""`moonkeep play` and `moonkeep demo`."""

from pathlib import Path
from typing import Annotated

import typer

from moonkeep.cli.options import (
    ArgsArgument,
    GameArgument,
    LuaOption,
    ModulesOption,
    RootOption,
    SavesOption,
    SeedOption,
    SteadOption,
    refuse_stray,
    saves_of,
)
from moonkeep.core.game import Game, Options
from moonkeep.core.languages import choose_language, is_offered, offered_languages
from moonkeep.core.paths import DEMOS
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Progress
from moonkeep.core.settings import Settings
from moonkeep.core.words import tr
from moonkeep.fronts.text.front import run_text
from moonkeep.kinds.registry import open_game

TextOption = Annotated[bool, typer.Option("--text", help="Play in the terminal.")]
LoadOption = Annotated[
    str | None, typer.Option(metavar="SLOT", help="Load a save: its id, its title, or latest.")
]
LanguageOption = Annotated[
    str | None, typer.Option(metavar="LANG", help="Play in this language, such as es or pt_BR.")
]
DevOption = Annotated[
    bool, typer.Option("--dev", help="Reload edited files, and offer the inspector.")
]


def demo(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="moon (Mind the Moon) or parcel (Long & Short).")
    ] = "moon",
    text: TextOption = False,
    load: LoadOption = None,
    saves: SavesOption = None,
    seed: SeedOption = None,
    language: LanguageOption = None,
    dev: DevOption = False,
) -> None:
    """Play a game that comes with Moonkeep."""
    if name.lower() not in DEMOS:
        raise typer.BadParameter(f"the games are {' and '.join(DEMOS)}.", param_hint=repr(name))
    _run(open_game(DEMOS[name.lower()]), text, load, saves, seed, language, dev)


def play(
    game: GameArgument,
    args: ArgsArgument = None,
    text: TextOption = False,
    load: LoadOption = None,
    saves: SavesOption = None,
    seed: SeedOption = None,
    lua: LuaOption = None,
    root: RootOption = None,
    stead: SteadOption = None,
    modules: ModulesOption = None,
    language: LanguageOption = None,
    dev: DevOption = False,
) -> None:
    """Play a game."""
    opened = open_game(game, Options(lua, root, args or (), stead, modules or ()))
    refuse_stray(args, opened)
    if dev and opened.unpacked and opened.kind.inspectable:
        raise typer.BadParameter("unpack the zip first, and play its folder.", param_hint="--dev")
    _run(opened, text, load, saves, seed, language, dev)


def _run(
    game: Game,
    text: bool,
    load: str | None,
    saves: Path | None,
    seed: int | None,
    language: str | None,
    dev: bool,
) -> None:
    problems = choose_language(game, language or Settings.read().language)
    if language and not is_offered(game, language):
        offered = ", ".join(code for code, _ in offered_languages(game))
        problems.append(
            tr('There is no language "{name}". There are: {list}.', name=language, list=offered)
        )
    with saves_of(game, saves) as store:
        store.notices += problems

        def make_playthrough(on_progress: Progress) -> Playthrough:
            return Playthrough(game, store, seed=seed, dev=dev, on_progress=on_progress)

        if not text:
            # The text front has no need of pygame, which is slow to import.
            from moonkeep.fronts.window.app import NoDisplayError, run_window

            add_tools = None
            if dev and game.kind.inspectable:
                from moonkeep.tools.dev import DevScreen

                add_tools = DevScreen
            try:
                raise typer.Exit(run_window(make_playthrough, game, load, dev, add_tools))
            except NoDisplayError as error:
                typer.echo(f"{error} {tr('Playing in the terminal instead.')}", err=True)
        raise typer.Exit(run_text(make_playthrough, load, dev))
