"""Moonkeep's save database: working rows, slots and export files. It knows no Lua and no pygame."""

from moonkeep_db.diff import Difference, differences
from moonkeep_db.errors import (
    AmbiguousSlotError,
    BadCopyError,
    BadExportError,
    DamagedSlotError,
    ForeignFileError,
    StoreError,
    UnknownSlotError,
)
from moonkeep_db.log import Log
from moonkeep_db.merging import Merge
from moonkeep_db.rows import Key, Row, WorkingRows
from moonkeep_db.run import Run
from moonkeep_db.slot import Details, Slot, SlotKind
from moonkeep_db.store import Store

__all__ = [
    "AmbiguousSlotError",
    "BadCopyError",
    "BadExportError",
    "DamagedSlotError",
    "Details",
    "Difference",
    "ForeignFileError",
    "Key",
    "Log",
    "Merge",
    "Row",
    "Run",
    "Slot",
    "SlotKind",
    "Store",
    "StoreError",
    "UnknownSlotError",
    "WorkingRows",
    "differences",
]
