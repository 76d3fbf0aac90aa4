"""Commands that test, check, compare and simulate."""
