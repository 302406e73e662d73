"""The point-and-click screen of a game that was made with the kit."""
