"""The base game, and jokers."""
