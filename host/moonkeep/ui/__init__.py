"""What every screen is made of: widgets, input, sound and the game's thread."""

import os

# pygame reads this when it is first imported. Standard output belongs to the game.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
