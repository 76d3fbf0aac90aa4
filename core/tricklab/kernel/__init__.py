"""Runs a climbing game, and knows no game."""
