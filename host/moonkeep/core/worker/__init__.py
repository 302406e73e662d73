"""Lua in a child process, which exchanges only byte strings with the host."""
