"""`moonkeep translate` and `moonkeep script`."""

import io
from pathlib import Path
from typing import Annotated

import typer

from moonkeep.cli.options import GameArgument
from moonkeep.cli.reporting import count
from moonkeep.core import languages
from moonkeep.core.errors import GameError
from moonkeep.core.game import Game
from moonkeep.core.manifest import language_code
from moonkeep.core.printable import printable
from moonkeep.core.words import shipped_languages
from moonkeep.kinds.registry import open_game

LanguageArgument = Annotated[
    str, typer.Argument(metavar="LANG", help="The language's code, such as es or pt_BR.")
]
LanguageOption = Annotated[
    str | None, typer.Option(metavar="LANG", help="Give the lines in this translation.")
]
OutOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", dir_okay=False, help="Write to this file, not to the terminal."),
]


def translate(game: GameArgument, language: LanguageArgument) -> None:
    """Write or update lang/LANG.po, for a translator."""
    # Every other command starts sooner without them.
    from moonkeep.tools.translate.messages import Words
    from moonkeep.tools.translate.po import update_po

    code, opened = _code(language, "LANG"), _open(game)
    if opened.unpacked:
        raise typer.BadParameter("unpack the zip first, and give its folder.", param_hint="GAME")
    if code == opened.manifest.language and code in shipped_languages():
        problem = f'the game is written in "{code}". If it is not, set language in game.toml.'
        raise typer.BadParameter(problem, param_hint="LANG")
    usual = opened.folders["game"].root / languages.FOLDER / f"{code}.po"
    path, words = languages.catalogues_of(opened).get(code, usual), Words(opened)
    tally = update_po(path, code, opened.title, words.messages_for(code))
    _note(words.shown.problem)
    for place in words.wording.built:
        _note(f"{place}: this text is built up as the game runs. To translate it, use phrase.")
    typer.echo(printable(f"Wrote {path}: {tally}."))


def script(game: GameArgument, language: LanguageOption = None, out: OutOption = None) -> None:
    """Write every spoken line as CSV, for voice actors."""
    from moonkeep.tools.translate.messages import Words
    from moonkeep.tools.translate.script import cues_of, write_script

    opened = _open(game)
    source = opened.manifest.language
    code = _code(language, "--language") if language else source
    if code not in (source, *languages.catalogues_of(opened)):
        raise GameError(f"The game has no lang/{code}.po. `moonkeep translate` starts one.")
    words, table = Words(opened), io.StringIO()
    opened.translation.use(code, languages.catalogue_for(opened, code))
    write_script(opened, cues := cues_of(words), table)
    _note(words.shown.problem)
    if out is None:
        typer.echo(table.getvalue().encode(), nl=False)
    else:
        # Without the byte-order mark, Excel takes the file for a legacy code page.
        out.write_bytes(table.getvalue().encode("utf-8-sig"))
        typer.echo(printable(f"Wrote {out}: {count(len(cues), 'line')}."))


def _open(path: Path) -> Game:
    game = open_game(path)
    if not game.kind.inspectable:
        raise GameError("Only a game made with the kit can be translated or voiced this way.")
    return game


def _code(name: str, parameter: str) -> str:
    if code := language_code(name) or languages.named_in_english(name.lower()):
        return code
    raise typer.BadParameter("give a language's code, such as es or pt_BR.", param_hint=parameter)


def _note(text: str | None) -> None:
    if text:
        typer.echo(printable(text, keep="\n"), err=True)
