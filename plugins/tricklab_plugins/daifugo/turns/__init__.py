"""Rules that change whose turn it is."""
