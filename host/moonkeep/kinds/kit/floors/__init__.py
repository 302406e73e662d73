"""Where actors can walk, and by which way."""
