"""Bots, and the tools that study a rule set by playing it."""
