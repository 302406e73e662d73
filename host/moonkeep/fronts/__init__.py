"""The two ways to play: in a window, and in a terminal."""
