"""Rules about going out, and about places."""
