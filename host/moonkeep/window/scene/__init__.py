"""The point-and-click view of a game that was made with the kit."""

from moonkeep.window.scene.screen import SceneScreen

__all__ = ["SceneScreen"]
