"""What a terminal game's output looks like on a screen. Nothing here needs pygame."""
