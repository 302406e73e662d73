"""A game's words: where its files have them, and their translations and voice clips."""
