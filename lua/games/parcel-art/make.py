"""Makes the assets of Long & Short: all of them, or those of the modules named."""

import sys
from importlib import import_module

ROOMS = ("room_office", "room_beach", "room_island")
MODULES = ("props", "sprites", *ROOMS, "interface", "font", "audio")

if __name__ == "__main__":
    for name in sys.argv[1:] or MODULES:
        import_module(name).make()
