"""The text front: the game's words on standard output, and the host's on standard error."""
