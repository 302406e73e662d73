"""The screen of an INSTEAD game."""
