"""What every screen is made of: widgets, input, sound and the game's thread."""
