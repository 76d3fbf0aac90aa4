"""Further shapes of play."""
