"""The window of an INSTEAD game."""

from moonkeep.window.page.screen import PageScreen

__all__ = ["PageScreen"]
