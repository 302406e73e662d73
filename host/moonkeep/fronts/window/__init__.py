"""The window front: a shell and its menu, around one screen for each kind of game."""

import moonkeep.ui  # noqa: F401 (before any module here imports pygame)
