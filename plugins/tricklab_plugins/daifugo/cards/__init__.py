"""Rules that move or show cards."""
