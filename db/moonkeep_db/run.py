"""One game in play, from New Game or a load until the next."""

import secrets
from typing import NamedTuple

from moonkeep_db.log import Log
from moonkeep_db.parts import Contents
from moonkeep_db.rows import WorkingRows


class Base(NamedTuple):
    """The slot that a run's changes are counted from."""

    slot_id: int
    checksum: int
    rolling: bool  # the run wrote it, and may write over it; otherwise it was only loaded


class Run:
    """The working rows and the log. Its other members are for the Store."""

    def __init__(self, contents: Contents, base: Base | None = None, playthrough: str = "") -> None:
        self.rows = WorkingRows(contents)
        self.log = Log(contents)
        self.base = base
        self.playthrough = playthrough or secrets.token_hex(8)
        self.screenshot = b""
        self.screenshot_is_saved = True
        self._contents = contents

    def take_screenshot(self, png: bytes | None) -> None:
        """Hold a new picture, if there is one, until an autosave has succeeded with it."""
        if png is not None:
            self.screenshot, self.screenshot_is_saved = png, False

    def autosaved(self, base: Base) -> None:
        self.base, self.screenshot_is_saved = base, True
        self._contents.forget_changes()

    def packed(self) -> Contents:
        """The run's state now, ready to be written."""
        self.rows.pack()
        return self._contents

    def close(self) -> None:
        self.rows.close()
