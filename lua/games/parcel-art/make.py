"""Makes the assets of Long & Short: all of them, or those of the modules named."""

import sys
from importlib import import_module

MODULES = ("props", "sprites", "room_office", "room_beach", "room_island", "interface", "audio")

if __name__ == "__main__":
    for name in sys.argv[1:] or MODULES:
        import_module(name).make()
