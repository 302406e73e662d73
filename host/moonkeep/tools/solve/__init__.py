"""Searches every state of a kit game. docs/solve.md tells how, and what that proves."""

from moonkeep.tools.solve.solver import prospects

__all__ = ["prospects"]
