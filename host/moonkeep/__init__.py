"""A host for Lua adventure games, with saves that work at any moment.

This file imports nothing, because every Lua worker loads it as it starts.
"""
