"""Finds rules, and reads, orders and writes the presets that compose them."""
