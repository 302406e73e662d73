"""What a kit game looks like at any instant, worked out with no window."""
