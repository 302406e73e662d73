"""The host menu: a stack of pages, each built afresh for the window's size."""
