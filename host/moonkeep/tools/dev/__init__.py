"""What `play --dev` adds to the window of a game that was made with the kit."""

from moonkeep.tools.dev.screen import DevScreen

__all__ = ["DevScreen"]
