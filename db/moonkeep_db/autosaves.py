"""Writing autosaves, each as what changed since the last. The caller holds the transaction."""

from dataclasses import replace

import apsw

from moonkeep_db import reading, rotation, writing
from moonkeep_db.catalog import Catalog
from moonkeep_db.parts import Contents
from moonkeep_db.reading import Header, Save
from moonkeep_db.run import Base, Run

# The playthrough of a game that was left before its first turn.
_OPENING = "opening"


def run_from(header: Header, contents: Contents) -> Run:
    """A run whose autosaves go on from that slot."""
    playthrough = header.slot().details.playthrough
    if playthrough == _OPENING:
        return Run(contents)
    return Run(contents, Base(header.id, header.checksum, rolling=False), playthrough)


def write(
    db: apsw.Connection,
    catalog: Catalog,
    run: Run,
    save: Save,
    *,
    keep_previous: bool,
    verify: bool,
) -> Header:
    base = _base_of(db, run)
    rolling = base if run.base and run.base.rolling and not keep_previous else None
    if base and verify:
        catalog.verified(db, base)
    if base and (catalog.is_damaged(base) or not writing.ends_branch(db, base)):
        base = None
    header = writing.write_slot(
        db,
        replace(save, screenshot=None) if rolling and run.screenshot_is_saved else save,
        slot_id=rolling.id if rolling else None,
        after=base,
        generation=rolling.generation if rolling else 1,
    )
    if not (rolling and base):
        rotation.rotate_autosaves(db, kept_previous=keep_previous)
    return header


def write_opening(db: apsw.Connection, save: Save) -> None:
    for header in reading.headers(db):
        if header.kind == "auto" and header.slot().details.playthrough == _OPENING:
            writing.delete_slot(db, header.id)
    save = replace(save, details=replace(save.details, playthrough=_OPENING))
    writing.put_last(db, writing.write_slot(db, save).id)


def _base_of(db: apsw.Connection, run: Run) -> Header | None:
    """The autosave that the run wrote or loaded last, unless it has been changed or removed."""
    if run.base is None:
        return None
    header = reading.header(db, run.base.slot_id)
    unchanged = header and header.kind == "auto" and header.checksum == run.base.checksum
    return header if unchanged else None
