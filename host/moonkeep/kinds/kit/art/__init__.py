"""Sprites, Aseprite exports and `visuals`: how each is read, and what it shows at a time."""
