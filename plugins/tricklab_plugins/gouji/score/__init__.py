"""The lines of a round's score."""
