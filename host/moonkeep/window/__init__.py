"""The window front: a shell and its menu, around one screen for each kind of game."""
