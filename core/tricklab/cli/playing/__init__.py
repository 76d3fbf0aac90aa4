"""Playing in the terminal, and stepping through a saved game."""
