"""Games that were written for INSTEAD."""
