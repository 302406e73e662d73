"""Text and pictures, drawn with Pillow alone, since a screenshot needs no window."""
