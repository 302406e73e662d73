"""The store's failures. Each message can be shown to a player as it is."""


class StoreError(Exception):
    """A save could not be written, read or found."""


class UnknownSlotError(StoreError):
    """No slot has that id or title."""


class AmbiguousSlotError(StoreError):
    """A name is one slot's title, and also stands for another."""


class DamagedSlotError(StoreError):
    """A slot no longer matches its checksum."""


class ForeignFileError(StoreError):
    """A file belongs to another program, another game or a newer Moonkeep."""


class OtherGameError(ForeignFileError):
    """A file names another game."""

    game_id: str


class NewerFormatError(ForeignFileError):
    """A file is of a format that this Moonkeep does not know."""


class BadExportError(StoreError):
    """A file given to import is malformed or past a limit."""


class BadCopyError(StoreError):
    """A file given to merge is malformed or past a limit."""


class LimitError(StoreError):
    """A game has more to keep than it may."""
