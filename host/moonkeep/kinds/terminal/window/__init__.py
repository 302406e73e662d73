"""The text window of a terminal game."""
