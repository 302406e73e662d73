"""Lua programs that were written for a terminal."""
