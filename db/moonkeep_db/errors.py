"""The store's failures. Each message can be shown to a player as it is."""


class StoreError(Exception):
    """A save could not be written, read or found."""


class UnknownSlotError(StoreError):
    """No slot has that id or title."""


class DamagedSlotError(StoreError):
    """A slot no longer matches its checksum."""


class ForeignFileError(StoreError):
    """A file belongs to another program, another game or a newer Moonkeep."""


class BadExportError(StoreError):
    """A file given to import is malformed or past a limit."""
