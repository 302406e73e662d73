"""Games made with the adventure kit."""
