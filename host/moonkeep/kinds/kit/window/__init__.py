"""The point-and-click view of a game that was made with the kit."""

from moonkeep.kinds.kit.window.screen import SceneScreen

__all__ = ["SceneScreen"]
