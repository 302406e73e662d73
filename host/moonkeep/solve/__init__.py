"""Searches every state of a kit game. docs/solve.md tells how, and what that proves."""

from moonkeep.solve.solver import can_be_won

__all__ = ["can_be_won"]
