"""One folder for each kind of game."""
