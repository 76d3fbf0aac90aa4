"""Rules that serve any climbing game."""
