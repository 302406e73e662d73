"""The window of an INSTEAD game."""

from moonkeep.kinds.instead.window.screen import PageScreen

__all__ = ["PageScreen"]
