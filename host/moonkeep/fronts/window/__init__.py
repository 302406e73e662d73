"""The window front: a shell and its menu, around one screen for each kind of game."""

import os

# pygame reads this when it is first imported. Standard output belongs to the game.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
