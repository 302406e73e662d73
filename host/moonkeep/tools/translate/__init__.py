"""Gathers a game's words for its translators and its actors."""
