"""An INSTEAD game's page: its formatted text as data, laid out and drawn with no window."""
