"""`moonkeep saves`: list, inspect, compare, send, merge and delete a game's saves."""

import json
import sys
from collections.abc import Iterable
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import typer

from moonkeep.cli.options import GameArgument, JsonOption, SavesOption, saves_of
from moonkeep.core.history import History
from moonkeep.core.printable import printable
from moonkeep.kinds.registry import open_game
from moonkeep_db import Difference, Row, Slot, Store, differences

app = typer.Typer(
    help="List, inspect, compare, send, merge and delete saves.", no_args_is_help=True
)

_SLOT_HELP = "A save's id, its title, or latest. id:2 or title:2 says which."
SlotArgument = Annotated[str, typer.Argument(metavar="SLOT", help=_SLOT_HELP)]

_TURNS_SHOWN = 10


@app.command("list")
def list_slots(game: GameArgument, saves: SavesOption = None, as_json: JsonOption = False) -> None:
    """List the saves, newest first."""
    with saves_of(open_game(game), saves) as store:
        slots = store.slots(verify_all=True)
        store.notices += (
            f"{copy} holds saves or a profile that this file lacks. "
            "`moonkeep saves merge` brings them in."
            for copy in store.conflicted_copies()
        )
    if as_json:
        _print_json([_summary(slot) for slot in slots])
    elif slots:
        _print_table(["Id", "Title", "Kind", "Saved", "Played", "Room"], map(_cells, slots))
    else:
        _print("This game has no saves yet.")


@app.command()
def show(
    game: GameArgument,
    slot: SlotArgument = "latest",
    saves: SavesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a save, its last turns and its rows."""
    with saves_of(open_game(game), saves) as store:
        found = store.find(slot)
        with closing(store.load(found)) as run:
            rows, turns = run.rows.all(), [turn.turn for turn, _ in History(run).turns()][::-1]
    if as_json:
        parsed = [{"kind": row.kind, "name": row.name, "data": row.value()} for row in rows]
        _print_json(_summary(found) | {"turns": turns, "rows": parsed})
        return
    _, _, kind, saved, played, _ = _cells(found)
    _print(f"Save {_name(found)} ({kind})")
    _print(f"Saved {saved} by version {found.details.game_version}, after {played} of play.")
    if found.details.error:
        _print("It holds a script error:")
        for line in found.details.error.splitlines():
            _print(f"  {line}")
    if turns:
        _print(f"Last turns: {'; '.join(turns[-_TURNS_SHOWN:])}")
    if rows:
        _print("")
        _print_table(["Kind", "Name", "Data"], rows)


@app.command()
def diff(
    game: GameArgument,
    before: Annotated[str, typer.Argument(metavar="BEFORE", help=_SLOT_HELP)],
    after: Annotated[str, typer.Argument(metavar="AFTER", help="Another save.")],
    saves: SavesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what changed from one save to another, field by field."""
    with saves_of(open_game(game), saves) as store:
        changes = differences(_rows(store, store.find(before)), _rows(store, store.find(after)))
    if as_json:
        _print_json([_change(change) for change in changes])
    elif changes:
        lines = ((*change[:3], change.before or "-", change.after or "-") for change in changes)
        _print_table(["Kind", "Name", "Field", "Before", "After"], lines)
    else:
        _print("The two saves have the same rows.")


@app.command()
def export(
    game: GameArgument,
    slot: SlotArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")],
    saves: SavesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a save and its recent turns to one file."""
    with saves_of(open_game(game), saves) as store:
        found = store.find(slot)
        store.export_slot(found.id, file)
    _report(found, f"Exported save {_name(found)} to {file}.", as_json)


@app.command("import")
def import_slot(
    game: GameArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that export wrote.")],
    saves: SavesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add an exported save as a new slot."""
    with saves_of(open_game(game), saves) as store:
        slot = store.import_slot(file)
    _report(slot, f"Imported as save {_name(slot)}.", as_json)


@app.command()
def merge(
    game: GameArgument,
    other: Annotated[
        Path,
        typer.Argument(metavar="OTHER", help="Another save file of the game. It is only read."),
    ],
    theirs: Annotated[
        bool, typer.Option("--theirs", help="Where profiles conflict, use the other file's value.")
    ] = False,
    saves: SavesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Bring in the saves and the profile of another save file."""
    with saves_of(open_game(game), saves) as store:
        merged = store.merge(other, theirs=theirs)
    if as_json:
        _print_json(
            {
                "added": [_summary(slot) for slot in merged.added],
                "values": [{"space": space, "key": key} for space, key in merged.values],
                "conflicts": [{"space": space, "key": key} for space, key in merged.conflicts],
                "left_out": merged.left_out,
            }
        )
    else:
        for line in merged.summary():
            _print(line)
    if merged.left_out:
        raise typer.Exit(1)


@app.command()
def delete(
    game: GameArgument,
    slots: Annotated[list[str], typer.Argument(metavar="SLOT", help=_SLOT_HELP)],
    saves: SavesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Delete saves. If one of them is not found, none is deleted."""
    with saves_of(open_game(game), saves) as store:
        found = dict.fromkeys(map(store.find, slots))
        for slot in found:
            store.delete(slot.id)
            if not as_json:
                _print(f"Deleted save {_name(slot)}.")
    if as_json:
        _print_json([_summary(slot) for slot in found])


def _rows(store: Store, slot: Slot) -> list[Row]:
    with closing(store.load(slot)) as run:
        return run.rows.all()


def _summary(slot: Slot) -> dict[str, Any]:
    return {
        "id": slot.id,
        "title": slot.title,
        "kind": slot.kind,
        "saved_at": slot.saved_at.isoformat(timespec="milliseconds"),
        "damaged": slot.damaged,
        "game_version": slot.details.game_version,
        "save_version": slot.details.save_version,
        "room": slot.details.room,
        "play_time": slot.details.play_time,
        "finished": slot.details.finished,
        "error": slot.details.error,
    }


def _report(slot: Slot, news: str, as_json: bool) -> None:
    if as_json:
        _print_json(_summary(slot))
    else:
        _print(news)


def _change(change: Difference) -> dict[str, Any]:
    """A side on which the field is absent is left out, because null is a value."""
    sides = {"before": change.before, "after": change.after}
    place = {"kind": change.kind, "name": change.name, "field": change.field}
    return place | {side: json.loads(text) for side, text in sides.items() if text is not None}


def _name(slot: Slot) -> str:
    return f'{slot.id}, "{slot.title}"'


def _cells(slot: Slot) -> list[str]:
    return [
        str(slot.id),
        slot.title,
        f"{slot.kind}, damaged" if slot.damaged else slot.kind,
        f"{slot.local_time:%Y-%m-%d %H:%M}",
        str(timedelta(seconds=int(slot.details.play_time))),
        slot.details.room,
    ]


def _print(line: str) -> None:
    typer.echo(printable(line))


def _print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2))


def _print_table(headings: list[str], lines: Iterable[Iterable[str]]) -> None:
    if not sys.stdout.isatty():
        # One record a line, for grep and cut.
        typer.echo("\n".join("\t".join(map(printable, cells)) for cells in (headings, *lines)))
        return
    # Imported here, because every command would otherwise wait for it at start-up.
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=None, pad_edge=False)
    for cells in lines:
        table.add_row(*(Text(printable(cell)) for cell in cells))
    Console().print(table)
